import type { Line } from "../markdown-lines.js";
import { queryTerms } from "../words/terms.js";

// TextTiling (Hearst, 1997): a topic ends where the words before a gap and those after it have
// least in common. It needs no model, so it can run on the write path.

/** How many sentences on each side of a gap are compared. */
const WINDOW = 4;
/** A dip in cohesion that is shallower than this is noise. */
const LEAST_DEPTH = 0.1;
/** In characters. The start of a sentence this long says enough of its topic. */
const LONGEST_SENTENCE = 2000;
const SENTENCE_END = /[.!?…।؟]["'”’)\]]{0,3} +(?=[^\s\p{Ll}])|[。！？](?=[^\s。！？」』”）])/gu;

/** Where sentences, list items and blocks start. A heading stays with what follows it. */
function sentenceStarts(text: string, lines: Line[]): number[] {
  return lines.flatMap((line, index) => {
    const before = lines[index - 1];
    const continues =
      line.kind === "code" || /[^.!?。！？]/.test(text.charAt((before?.end ?? 0) - 1));
    const opens = line.opensBlock || line.kind === "heading" || line.kind === "item" || !continues;
    const own = !before || (opens && !before.heading) ? [line.start] : [];
    if (line.kind !== "prose") return own;
    const ends = [...text.slice(line.start, line.end).matchAll(SENTENCE_END)];
    return [...own, ...ends.map((end) => line.start + end.index + end[0].length)];
  });
}

function tally(sentences: string[][]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const word of sentences.flat()) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

function cosine(left: Map<string, number>, right: Map<string, number>): number {
  let shared = 0;
  for (const [word, count] of left) shared += count * (right.get(word) ?? 0);
  return shared && shared / (Math.hypot(...left.values()) * Math.hypot(...right.values()));
}

/** How far each dip lies below the peaks on both sides of it. Other gaps have a depth of 0. */
function depths(cohesion: number[]): number[] {
  return cohesion.map((own, gap) => {
    const before = cohesion.slice(Math.max(0, gap - WINDOW), gap);
    const after = cohesion.slice(gap + 1, gap + 1 + WINDOW);
    if (before.length === 0 || after.length === 0) return 0;
    if (before.some((other) => other <= own) || after.some((other) => other < own)) return 0;
    return Math.max(...before) + Math.max(...after) - 2 * own;
  });
}

/** The offsets at which the topic changes, at least `apart` from each other and from the ends. */
export function topicStarts(text: string, lines: Line[], apart: number): number[] {
  const starts = sentenceStarts(text, lines);
  const words = starts.map((start, index) => {
    const end = Math.min(starts[index + 1] ?? text.length, start + LONGEST_SENTENCE);
    return queryTerms(text.slice(start, end)).flatMap((word) => word.forms.slice(-1));
  });
  const gaps = starts.slice(1);
  const cohesion = gaps.map((_, gap) =>
    cosine(
      tally(words.slice(Math.max(0, gap + 1 - WINDOW), gap + 1)),
      tally(words.slice(gap + 1, gap + 1 + WINDOW)),
    ),
  );
  const depth = depths(cohesion);
  const dips = depth.filter((value) => value > 0);
  const mean = dips.reduce((sum, value) => sum + value, 0) / dips.length;
  const cutOff = Math.max(LEAST_DEPTH, mean / 2);
  const chosen: number[] = [];
  for (const [gap, start] of gaps.entries()) {
    const hasRoom = start - (chosen.at(-1) ?? 0) >= apart && text.length - start >= apart;
    if (hasRoom && (depth[gap] ?? 0) >= cutOff) chosen.push(start);
  }
  return chosen;
}
