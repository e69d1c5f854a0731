// A "#" starts a heading, but for that of "C# migration" or "Issue #42".
import { fold } from "./fold.js";

const AFTER_NAME = /\\?\||\^|(?!(?<=\b[A-Za-z])#(?:[\s|#]|$)|(?<=\s)#\d)#/;

/** The name in `Name#heading|label`, as written. */
export const wikilinkName = (inside: string) => inside.split(AFTER_NAME, 1)[0] ?? "";

/** The form in which a wikilink's target and the names of an item are compared. */
export function linkName(name: string): string {
  return fold(
    name
      .replace(/\.(md|markdown)$/i, "")
      .replace(/^(\.{0,2}\/)+/, "")
      .trim(),
  );
}
