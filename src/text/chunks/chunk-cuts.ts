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

/** A CJK character says about as much, and costs a model about as much, as three Latin ones. */
function widthOf(unit: number): number {
  if (unit < 0x1100) return 1;
  // With its low surrogate, an ideograph beyond the basic plane also comes to 3.
  if (unit >= 0xd840 && unit <= 0xd8bf) return 2;
  const isWide =
    unit <= 0x11ff ||
    (unit >= 0x2e80 && unit <= 0x9fff) ||
    (unit >= 0xac00 && unit <= 0xd7ff) ||
    (unit >= 0xf900 && unit <= 0xfaff) ||
    (unit >= 0xff00 && unit <= 0xffef);
  return isWide ? 3 : 1;
}

/** The furthest offset from `from` towards `to`, either way, with at most `width` between. */
export function reach(text: string, from: number, to: number, width: number): number {
  if (Math.abs(to - from) * 3 <= width) return to;
  const step = to < from ? -1 : 1;
  const behind = to < from ? 1 : 0;
  let at = from;
  for (let left = width; at !== to; at += step) {
    left -= widthOf(text.charCodeAt(at - behind));
    if (left < 0) break;
  }
  const splitsPair = at !== to && (text.codePointAt(at - 1) ?? 0) > 0xffff;
  return splitsPair ? at - step : at;
}
