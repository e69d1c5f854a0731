import { type Cut, definitionCuts, withTree } from "./definition-cuts.js";
import { grammarOf } from "./languages.js";

/** In characters. */
const LARGEST_CHUNK = 1600;
/** A smaller chunk, such as a signature or a closing brace, joins the next even at a firm cut. */
const SMALL_CHUNK = 300;
/** A larger file is data or generated, and its tree would take memory that WASM never returns. */
const LARGEST_PARSED = 1_000_000;

interface CodeChunk {
  text: string;
  lines: [first: number, last: number];
}

/** Counted from 0, the end excluded. */
type Rows = [from: number, to: number];
type Size = (from: number, to: number) => number;

function sizer(lines: string[]): Size {
  const offsets = [0];
  for (const line of lines) offsets.push((offsets.at(-1) ?? 0) + line.length + 1);
  return (from, to) => (offsets[to] ?? 0) - (offsets[from] ?? 0);
}

/** Fills each chunk with the stretches between cuts, and with single lines of one that is too long. */
function pack(cuts: Cut[], rows: number, size: Size): Rows[] {
  const packed: Rows[] = [];
  let start = 0;
  let end = 0;
  const close = () => {
    if (end > start) packed.push([start, end]);
    start = end;
  };
  const extendTo = (row: number) => {
    if (size(start, row) > LARGEST_CHUNK) close();
    end = row;
  };
  for (const { row, firm } of [...cuts, { row: rows, firm: false }]) {
    if (size(end, row) > LARGEST_CHUNK) while (end < row) extendTo(end + 1);
    else if (row > end) extendTo(row);
    if (firm && size(start, end) >= SMALL_CHUNK) close();
  }
  close();
  return packed;
}

function paragraphCuts(lines: string[]): Cut[] {
  return lines.flatMap((line, row) => (line.trim() ? [] : [{ row: row + 1, firm: false }]));
}

/** Only a single line can be too long. It is cut at a space if it has one, and never in a character. */
function slices(text: string): string[] {
  const parts: string[] = [];
  let rest = text;
  while (rest.length > LARGEST_CHUNK) {
    const head = rest.slice(0, LARGEST_CHUNK).replace(/[\ud800-\udbff]$/, "");
    const space = head.lastIndexOf(" ");
    const length = space > SMALL_CHUNK ? space + 1 : head.length;
    parts.push(rest.slice(0, length));
    rest = rest.slice(length);
  }
  return [...parts, rest].filter((part) => part.trim());
}

function toChunks(lines: string[], [from, to]: Rows): CodeChunk[] {
  const own = lines.slice(from, to);
  const first = own.findIndex((line) => line.trim());
  const last = own.findLastIndex((line) => line.trim());
  return slices(own.slice(first, last + 1).join("\n")).map((text) => ({
    text,
    lines: [from + first + 1, from + last + 1],
  }));
}

/** Cuts along definitions, or at blank lines without a grammar. Leaves out only blank lines. */
export async function chunkCode(path: string, text: string): Promise<CodeChunk[]> {
  const lines = text.split(/\r\n?|\n/);
  const size = sizer(lines);
  const fits = (from: number, to: number) => size(from, to) <= LARGEST_CHUNK;
  if (fits(0, lines.length)) return toChunks(lines, [0, lines.length]);
  const grammar = text.length <= LARGEST_PARSED ? grammarOf(path) : undefined;
  const cuts =
    grammar === undefined
      ? undefined
      : await withTree(grammar, lines.join("\n"), (root) =>
          root.isError ? undefined : definitionCuts(root, lines.length, fits),
        );
  return pack(cuts ?? paragraphCuts(lines), lines.length, size).flatMap((rows) =>
    toChunks(lines, rows),
  );
}
