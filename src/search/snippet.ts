import { WINDOW } from "../text/chunks/windows.js";
import { cellsOf, tablesIn } from "../text/tables.js";
import { isOtherStem } from "../text/words/other-languages.js";
import { indexTerms, languagesOf } from "../text/words/terms.js";

const LENGTH = 240;
/** How much of what leads up to the first matching word is shown. */
const RUN_UP = 50;
/** Text without spaces is looked at in pieces. */
const PIECE = /\S{1,40}/gu;
const MOST_MARKS = 200;

type Marks = { at: number; word: number }[];

const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();
const differentWords = (marks: Marks) => new Set(marks.map(({ word }) => word)).size;

/** Finds where the query's words are in the lines of `text`. */
function marker(text: string, words: string[][]): (line: string) => Marks {
  if (words.length === 0) return () => [];
  const wordOf = new Map(
    words.flatMap((forms, word) => forms.map((form) => [form, word] as const)),
  );
  const languages = words.flat().some(isOtherStem) ? languagesOf(text) : [];
  return (line) => {
    const marks: Marks = [];
    for (const piece of line.matchAll(PIECE)) {
      for (const term of indexTerms(piece[0], languages).terms) {
        const word = wordOf.get(term);
        if (word !== undefined) marks.push({ at: piece.index, word });
      }
      if (marks.length >= MOST_MARKS) break;
    }
    return marks;
  };
}

/** Gives each cell its column's name. Where rows match best, they stand alone. */
function withNamedCells(text: string, marksIn: (line: string) => Marks): string {
  const lines = text.split("\n");
  const rows = new Set<number>();
  for (const {
    columns,
    rows: [first, end],
  } of tablesIn(lines)) {
    lines.splice(first - 2, 2, end > first ? "" : columns.join(" · "), "");
    for (let at = first; at < end; at++) {
      const named = cellsOf(lines[at] ?? "").map(
        (cell, column) => cell && (columns[column] ? `${columns[column]}: ${cell}` : cell),
      );
      lines[at] = named.filter(Boolean).join(" · ") + (at + 1 < end ? ";" : "");
      rows.add(at);
    }
  }
  if (rows.size === 0) return lines.join("\n");
  const counts = lines.map((line) => differentWords(marksIn(line)));
  const most = counts.reduce((a, b) => Math.max(a, b));
  const best = lines.filter((_, at) => counts[at] === most);
  const isRow = most > 0 && rows.has(counts.indexOf(most));
  return (isRow ? best : lines).join("\n").replace(/;$/, "");
}

/** Where the stretch with the most different query words begins. Being closest by meaning counts as one. */
function bestStart(marks: Marks, closestAt: number): number {
  const isClosest = (at: number) => closestAt > 0 && at >= closestAt && at < closestAt + WINDOW;
  let best = { start: closestAt, worth: Number(closestAt > 0) };
  for (const { at } of marks) {
    const within = marks.filter((mark) => mark.at >= at && mark.at < at + LENGTH - RUN_UP);
    const worth = differentWords(within) + Number(isClosest(at));
    if (worth > best.worth) best = { start: at - RUN_UP, worth };
  }
  return best.start;
}

/** The part of a passage around its match, on one line and cut between words. */
export function snippetOf(text: string, words: string[][], closestAt = 0): string {
  const mayHoldTable = text.includes("|");
  if (!mayHoldTable && text.length <= LENGTH) return oneLine(text);
  const marksIn = marker(text, words);
  const shownText = mayHoldTable ? withNamedCells(text, marksIn) : text;
  const line = oneLine(shownText);
  if (line.length <= LENGTH) return line;
  const closest = shownText === text ? oneLine(text.slice(0, closestAt)).length : 0;
  const start = Math.max(0, Math.min(bestStart(marksIn(line), closest), line.length - LENGTH));
  const [before, after] = [start > 0, start + LENGTH < line.length];
  let shown = line.slice(start, start + LENGTH);
  if (before) shown = shown.replace(/^\S{0,30} |^\p{Cs}/u, "");
  if (after) shown = shown.replace(/ \S{0,30}$|\p{Cs}$/u, "");
  return `${before ? "…" : ""}${shown}${after ? "…" : ""}`;
}
