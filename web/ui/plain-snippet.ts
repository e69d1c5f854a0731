import type { Hit } from "../../src/index.js";

const PROSE_FILE = /\.(mdx?|txt|rst|pdf|docx|html?)$/i;
const MARKS = /(?<=^| )(#{1,6}|- \[[ x]\]) |(?<!\\)(\*\*|\[\[|\]\]|`)/g;
const ESCAPED = /\\([!-/:-@[-`{-~])/g;

export const isCode = ({ type, path }: Hit) => type === "file" && !PROSE_FILE.test(path);

/** A snippet is cut from Markdown as it is written. One of code stays whole. */
export function plainSnippet(hit: Hit): string {
  if (isCode(hit)) return hit.snippet;
  return hit.snippet.replace(MARKS, "").replace(ESCAPED, "$1");
}
