import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";

/** Why a file cannot be converted, in words that can follow its name. */
export const refusal = (reason: string, hint = "Save or export it again, then retry.") =>
  new AcervoError("invalid_input", reason, hint);

export const lockedFile = () =>
  refusal("It is protected by a password.", "Save a copy without the password.");

export const detailOf = (error: unknown) =>
  (error instanceof Error ? error.message : String(error)).split(/\.?(?:\n|\. |$)/, 1).join("");

export function refuseOver(limit: number, size: number, verb = "is"): void {
  if (size <= limit) return;
  const most = limit >= 1e9 ? `${limit / 1e9} GB` : `${limit / 1e6} MB`;
  const megabytes = Math.ceil(size / 1e6).toLocaleString("en");
  const reason = `It ${verb} ${megabytes} MB, over the limit of ${most}.`;
  throw refusal(reason, "Split it into smaller files.");
}

/** Each tag costs kilobytes while it is converted, so a file's size alone does not bound memory. */
export function refuseManyTags(count: number): void {
  if (count <= limits.markupTags) return;
  const most = limits.markupTags.toLocaleString("en");
  throw refusal(`It has more than ${most} tags.`, "Split it into several files.");
}
