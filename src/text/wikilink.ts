// A "#" starts a heading only where it joins two words, and not in "C# migration" or "Issue #42".
import { fold } from "./fold.js";

const AFTER_NAME = /\\?\||\^|(?<!\s)#(?=[\p{L}\p{N}^])|^#/u;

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
