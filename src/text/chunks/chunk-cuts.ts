import type { Line } from "../markdown-lines.js";

// Within a paragraph, from the best place to cut to the worst. Each cuts where its match ends.
const inlineCuts = [
  /(?<!\b(?:e\.g|i\.e|vs|Mr|Mrs|Ms|Dr|St|[A-Z]))[.!?…।؟]["'”’)\]*_]{0,3}\s|[。！？]+[」』”）]?/g,
  /\n/g,
  /\s|[，、；：]/g,
  /[,;/]/g,
];

/** The best place to end a chunk, from `floor` up to `limit`. `lines` are those in that range. */
export function bestCut(text: string, lines: Line[], floor: number, limit: number): number {
  let best: Line | undefined;
  for (const [index, line] of lines.entries()) {
    const followsHeading = lines[index - 1]?.kind === "heading";
    if (line.start < floor || followsHeading || rank(line) === 0) continue;
    if (!best || rank(line) >= rank(best)) best = line;
  }
  if (best) return best.start;

  // One character more shows whether a word or sentence ends right at the limit.
  const window = text.slice(floor, /\s/.test(text.charAt(limit)) ? limit + 1 : limit);
  for (const pattern of inlineCuts) {
    let end = 0;
    while (pattern.test(window)) end = pattern.lastIndex;
    if (end > 0) return Math.min(floor + end, limit);
  }
  return limit;
}

function rank(line: Line): number {
  if (line.kind === "heading") return 3;
  if (line.opensBlock) return 2;
  // A line of prose may be wrapped in the middle of a sentence.
  return line.kind === "prose" ? 0 : 1;
}
