import { safeFolder } from "../text/file-names.js";
import { redact } from "../text/secrets.js";

/** A name or path without secrets. The usual mark has brackets, which a category may not. */
export function redactName(name: string): { text: string; count: number } {
  const { text, count } = redact(name);
  return { text: count > 0 ? text.replaceAll("[redacted]", "redacted") : text, count };
}

/** A folder below notes/ that the caller named. `what` names it in errors. */
export function noteFolder(written: string, what: string): { folder: string; count: number } {
  const { text, count } = redactName(written);
  return { folder: safeFolder(text, what), count };
}
