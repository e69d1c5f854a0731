export type ErrorCode =
  "unexpected" | "invalid_input" | "configuration" | "conflict" | "not_permitted" | "not_found";

/** The one exception that Acervo throws. `message` names the cause and `hint` the next step. */
export class AcervoError extends Error {
  override readonly name = "AcervoError";
  readonly code: ErrorCode;
  readonly hint: string;

  constructor(code: ErrorCode, message: string, hint: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.hint = hint;
  }
}

const systemFaults: Record<string, [cause: string, hint: string]> = {
  ENOSPC: ["The disk is full", "Free some space and try again."],
  EDQUOT: ["The disk quota is used up", "Free some space and try again."],
  EROFS: ["The file system is read-only", "Use a folder that you can write to, with --dir."],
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
  const hint = "Run `acervo doctor`. If it finds nothing, please report this as a bug.";
  return new AcervoError("unexpected", detail, hint, { cause: error });
}
