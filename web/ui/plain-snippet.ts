import type { Hit } from "../../src/index.js";

const MARKS = /(?<=^| )(#{1,6}|- \[[ x]\]|\|[-:|]*) |\*\*|\[\[|\]\]|`/g;

/** A snippet is cut from Markdown as it is written. Those of files may be code, and stay whole. */
export const plainSnippet = ({ type, snippet }: Hit) =>
  type === "file" ? snippet : snippet.replace(MARKS, "");
