import { type Hint, inEnglish, type NextStep } from "./next-step.js";

export type ErrorCode =
  "unexpected" | "invalid_input" | "configuration" | "conflict" | "not_permitted" | "not_found";

/** The one exception that Acervo throws. `message` names the cause and `hint` the next step. */
export class AcervoError extends Error {
  override readonly name = "AcervoError";
  readonly code: ErrorCode;
  readonly hint: string;
  /** The next step as data, where it differs from door to door. */
  readonly next?: NextStep;

  constructor(code: ErrorCode, message: string, hint: Hint, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.hint = typeof hint === "string" ? hint : inEnglish(hint);
    if (typeof hint !== "string") this.next = hint;
  }
}

const systemFaults: Record<string, [cause: string, hint: Hint]> = {
  ENOSPC: ["The disk is full", "Free some space and try again."],
  EDQUOT: ["The disk quota is used up", "Free some space and try again."],
  EROFS: [
    "The file system is read-only",
    { step: "option", subject: "--dir", advice: "Use a folder that you can write to." },
  ],
  EACCES: ["Permission was denied", "Check the owner and permissions of that path."],
  EPERM: ["Permission was denied", "Check the owner and permissions of that path."],
  ENOTDIR: ["A file stands where a folder is needed", "Move that file, or use another path."],
  ENAMETOOLONG: ["A path is too long", "Use a shorter name or a shallower folder."],
};

/** The `code` of a Node.js system error, such as "ENOENT". */
export function systemCode(error: unknown): string | undefined {
  const code = error instanceof Error && "code" in error ? error.code : undefined;
  return typeof code === "string" ? code : undefined;
}

export function toAcervoError(error: unknown): AcervoError {
  if (error instanceof AcervoError) return error;
  const detail = error instanceof Error ? error.message : String(error);
  const fault = systemFaults[systemCode(error) ?? ""];
  if (fault) {
    return new AcervoError("configuration", `${fault[0]} (${detail}).`, fault[1], { cause: error });
  }
  return new AcervoError("unexpected", detail, { step: "report" }, { cause: error });
}

/** An error as data, to cross a process or the network. */
export type Failure = Pick<AcervoError, "code" | "message" | "hint" | "next">;

export function failureOf(error: unknown): Failure {
  const { code, message, hint, next } = toAcervoError(error);
  return { code, message, hint, ...(next && { next }) };
}

export const errorOf = ({ code, message, hint, next }: Failure) =>
  new AcervoError(code, message, next ?? hint);

/** A warning is plain text that every door shows, so it names no command. */
export const asWarning = ({ message, hint, next }: Failure) =>
  `${message} ${next ? (next.advice ?? "") : hint}`.trim();
