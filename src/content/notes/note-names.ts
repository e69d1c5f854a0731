import type { Session } from "../../core/access/session.js";
import { keepsGuesses } from "../../core/workspace/redact-input.js";
import { safeFolder } from "../../text/file-names.js";
import { type Redaction, redact } from "../../text/secrets/secrets.js";

/** A name or path without secrets. The usual mark has brackets, which a wikilink cannot hold. */
export function redactName(name: string, how: Redaction = {}): { text: string; count: number } {
  const { text, count } = redact(name, how);
  return { text: count > 0 ? text.replaceAll("[redacted]", "redacted") : text, count };
}

/** A folder below notes/ that the caller named. `what` names it in errors. */
export function noteFolder(session: Session, written: string, what: string) {
  const { text, count } = redactName(written, { keepGuesses: keepsGuesses(session) });
  return { folder: safeFolder(text, what), count };
}
