import { textTerms } from "../text/words/terms.js";

const LENGTH = 240;
/** How much of what leads up to the first matching word is shown. */
const RUN_UP = 50;
/** Text without spaces is looked at in pieces. */
const PIECE = /\S{1,40}/gu;
const MOST_MARKS = 200;

/** Where the stretch with the most different query words begins. */
function bestStart(line: string, words: string[][]): number {
  if (words.length === 0) return 0;
  const wordOf = new Map(
    words.flatMap((forms, word) => forms.map((form) => [form, word] as const)),
  );
  const marks: { at: number; word: number }[] = [];
  for (const piece of line.matchAll(PIECE)) {
    for (const term of textTerms(piece[0]).terms) {
      const word = wordOf.get(term);
      if (word !== undefined) marks.push({ at: piece.index, word });
    }
    if (marks.length >= MOST_MARKS) break;
  }
  let best = { at: 0, words: 0 };
  for (const { at } of marks) {
    const within = marks.filter((mark) => mark.at >= at && mark.at < at + LENGTH - RUN_UP);
    const count = new Set(within.map((mark) => mark.word)).size;
    if (count > best.words) best = { at, words: count };
  }
  return Math.max(0, Math.min(best.at - RUN_UP, line.length - LENGTH));
}

/** The part of a passage around its match, on one line and cut between words. */
export function snippetOf(text: string, words: string[][]): string {
  const line = text.replace(/\s+/g, " ").trim();
  if (line.length <= LENGTH) return line;
  const start = bestStart(line, words);
  const [before, after] = [start > 0, start + LENGTH < line.length];
  let shown = line.slice(start, start + LENGTH);
  if (before) shown = shown.replace(/^\S{0,30} |^\p{Cs}/u, "");
  if (after) shown = shown.replace(/ \S{0,30}$|\p{Cs}$/u, "");
  return `${before ? "…" : ""}${shown}${after ? "…" : ""}`;
}
