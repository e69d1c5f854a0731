import { scanLines } from "./markdown-lines.js";

const OPENING = "<<<<<<< ";
const CLOSING = "\n>>>>>>> ";

/** Whether git left a conflict in a markdown text. One that a code block shows is an example. */
export function hasConflictMarkers(text: string): boolean {
  if (!text.includes(CLOSING)) return false;
  return scanLines(text).some(
    ({ kind, start }) => kind !== "code" && text.startsWith(OPENING, start),
  );
}
