import { scanLines } from "./markdown-lines.js";

const OPENING = "<<<<<<< ";

/** Whether git left a conflict in a markdown text. One that a code block shows is an example. */
export function hasConflictMarkers(text: string): boolean {
  if (!text.includes(OPENING)) return false;
  return scanLines(text).some(
    ({ kind, start }) => kind !== "code" && text.startsWith(OPENING, start),
  );
}

/** The text as each side of its conflicts has it: ours, then theirs. */
export function conflictSides(text: string): [string, string] {
  const ours: string[] = [];
  const theirs: string[] = [];
  let part: "both" | "ours" | "base" | "theirs" = "both";
  for (const line of text.split("\n")) {
    if (line.startsWith(OPENING)) part = "ours";
    else if (part === "ours" && line.startsWith("|||||||")) part = "base";
    else if ((part === "ours" || part === "base") && line.trimEnd() === "=======") part = "theirs";
    else if (part !== "both" && line.startsWith(">>>>>>> ")) part = "both";
    else {
      if (part === "both" || part === "ours") ours.push(line);
      if (part === "both" || part === "theirs") theirs.push(line);
    }
  }
  return [ours.join("\n"), theirs.join("\n")];
}

/** The lines that two texts begin and end with, and between them the rest of each. */
export function bothSides(ours: string, theirs: string): string {
  const [a, b] = [ours.split("\n"), theirs.split("\n")];
  const shortest = Math.min(a.length, b.length);
  let start = 0;
  while (start < shortest && a[start] === b[start]) start++;
  let end = 0;
  while (start + end < shortest && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [...a.slice(0, a.length - end), "", ...b.slice(start)].join("\n");
}
