import { AcervoError } from "../errors.js";

/** Why a file cannot be converted, in words that can follow its name. */
export const refusal = (reason: string, hint = "Save or export it again, then retry.") =>
  new AcervoError("invalid_input", reason, hint);

export const detailOf = (error: unknown) =>
  (error instanceof Error ? error.message : String(error)).split(/\.?(?:\n|\. |$)/, 1).join("");

export function refuseOver(limit: number, size: number, verb = "is"): void {
  if (size <= limit) return;
  const reason = `It ${verb} ${Math.ceil(size / 1e6)} MB, over the limit of ${limit / 1e6} MB.`;
  throw refusal(reason, "Split it into smaller files.");
}
