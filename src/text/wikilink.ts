// A "#" starts a heading only where it joins two words, and not in "C# migration" or "Issue #42".
const AFTER_NAME = /\\?\||\^|(?<!\s)#(?=[\p{L}\p{N}^])|^#/u;

/** The name in `Name#heading|label`, as written. */
export const wikilinkName = (inside: string) => inside.split(AFTER_NAME, 1)[0] ?? "";
