// From runs of text to lines in reading order. Distances are in multiples of the font size.
import { RAISED } from "../html-clean.js";
import { RIGHT_TO_LEFT } from "./ligatures.js";

/** Its place is in points from the bottom left of the page, along the text's own direction. */
export interface Run {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  /** In whole degrees. */
  angle: number;
}

/** Text with no wide gap in it. */
export interface Cell {
  text: string;
  x: number;
  end: number;
}

export interface Line extends Cell {
  cells: Cell[];
  /** Its cells if narrower gaps part them too, as in a table with little padding. */
  narrow: Cell[];
  y: number;
  size: number;
}

interface Piece {
  runs: Run[];
  x: number;
  end: number;
  y: number;
  size: number;
  angle: number;
}

const WORD_GAP = 0.15;
const CELL_GAP = 1.1;
const NARROW_GAP = 0.55;
const SAME_LINE = 0.6;
/** In characters, the mean length from which lines are prose and not a table's column. */
const PROSE_LENGTH = 20;
/** Fewer lines side by side than this may be the cells of one row. */
const COLUMN_LINES = 8;

const MARKER = /^([•◦▪‣\uf0b7o–-]|\(?(\d{1,2}(\.\d{1,2})+\.?|(\d{1,2}|[a-z]|[ivx]+)[.)]))$/;

const gapOf = (a: Pick<Cell, "x" | "end">, b: Pick<Cell, "x" | "end">) =>
  Math.max(a.x - b.end, b.x - a.end);
export const overlap = (a: Pick<Cell, "x" | "end">, b: Pick<Cell, "x" | "end">) => gapOf(a, b) < 0;
const lengthOf = ({ runs }: Piece) => runs.reduce((sum, { text }) => sum + text.length, 0);

function absorb(piece: Piece, other: Piece): void {
  for (const run of other.runs) piece.runs.push(run);
  piece.x = Math.min(piece.x, other.x);
  piece.end = Math.max(piece.end, other.end);
  const leads = other.size > piece.size && (lengthOf(other) > 2 || piece.runs.length === 2);
  if (leads) Object.assign(piece, { size: other.size, y: other.y });
}

/** Joins runs that were drawn one after the other, with no wide gap. */
function piecesOf(runs: Run[], gap = CELL_GAP): Piece[] {
  const pieces: Piece[] = [];
  for (const run of runs.filter(({ text }) => text.trim() !== "")) {
    const piece = { ...run, runs: [run], end: run.x + run.width };
    const last = pieces.at(-1);
    const size = Math.max(run.size, last?.size ?? 0);
    const isBeside = last?.angle === run.angle && Math.abs(last.y - run.y) < SAME_LINE * size;
    if (last && isBeside && gapOf(last, piece) < gap * size) absorb(last, piece);
    else pieces.push(piece);
  }
  return pieces;
}

const isProse = (pieces: Piece[]) =>
  pieces.reduce((sum, piece) => sum + lengthOf(piece), 0) >= PROSE_LENGTH * pieces.length;
const isLevel = (a: Piece, b: Piece) => Math.abs(a.y - b.y) < 0.4 * Math.min(a.size, b.size);

/** Whether text that was drawn after going back up the page is a column beside that before it. */
function startsColumn(before: Piece[], after: Piece[]): boolean {
  const [first, last] = [after[0], before.at(-1)];
  if (!first || !last || first.angle !== last.angle) return true;
  const left = before.filter(({ y }) => y <= first.y + first.size);
  const right = after.filter(({ y }) => y >= last.y - last.size);
  const clear = left.filter((piece) => !overlap(piece, first));
  if (left.length < 2 || clear.length < 0.8 * left.length) return false;
  const areProse = isProse(left) && isProse(right);
  if (left.length >= COLUMN_LINES) {
    const level = right.slice(0, 20).filter((piece) => left.some((one) => isLevel(one, piece)));
    return areProse || (right.length >= 3 && level.length < 0.4 * Math.min(20, right.length));
  }
  const hasRows = (pieces: Piece[]) =>
    pieces.some((one, at) => at > 0 && isLevel(one, pieces[at - 1] ?? one));
  return areProse && !hasRows(before) && !hasRows(after);
}

/** The order of drawing keeps columns of prose apart. Within each, only places count. */
function columnsOf(pieces: Piece[]): Piece[][] {
  const streams: Piece[][] = [];
  for (const [at, piece] of pieces.entries()) {
    const last = pieces[at - 1];
    const goesOn = last?.angle === piece.angle && piece.y - last.y < SAME_LINE * piece.size;
    if (goesOn) streams.at(-1)?.push(piece);
    else streams.push([piece]);
  }
  const columns: Piece[][][] = [];
  for (const [at, stream] of streams.entries()) {
    if (startsColumn(streams[at - 1] ?? [], stream)) columns.push([stream]);
    else columns.at(-1)?.push(stream);
  }
  return columns.map((column) => column.flat());
}

const isBackward = ({ text }: Run) => RIGHT_TO_LEFT.test(text);

/** Reverses each stretch from a run that `opens` to the last such run before one that `ends` it. */
function turned(runs: Run[], opens: (run: Run) => boolean, ends: (run: Run) => boolean): Run[] {
  const result = [...runs];
  for (let from = 0; from < runs.length; from++) {
    if (!runs.slice(from, from + 1).some(opens)) continue;
    const end = runs.findIndex((run, at) => at > from && ends(run));
    const to = runs.slice(0, end < 0 ? undefined : end).findLastIndex(opens);
    result.splice(from, to - from + 1, ...runs.slice(from, to + 1).reverse());
    from = to;
  }
  return result;
}

/** Right-to-left text is read from the right, and the Latin words and numbers in it from the left. */
function inReadingOrder({ runs }: Piece): Run[] {
  if (!runs.some(isBackward)) return runs;
  const placed = runs.toSorted((a, b) => a.x - b.x);
  const isLatin = (run: Run) => !isBackward(run) && /\p{L}/u.test(run.text);
  const letters = (some: Run[]) => some.reduce((sum, { text }) => sum + text.length, 0);
  if (letters(runs.filter(isLatin)) > letters(runs.filter(isBackward))) {
    return turned(placed, isBackward, isLatin);
  }
  return turned(
    placed.reverse(),
    (run) => !isBackward(run) && /[\p{L}\d]/u.test(run.text),
    isBackward,
  );
}

/** Without a mark, ten to the sixth would read as 106. */
function joint(last: Run, run: Run): string {
  const size = Math.max(last.size, run.size);
  const span = (one: Run) => ({ x: one.x, end: one.x + one.width });
  if (gapOf(span(last), span(run)) > WORD_GAP * size) return " ";
  const rise = (run.y - last.y) / size;
  const endsInDigit = /\d$/.test(last.text);
  if (Math.abs(rise) < 0.1 || !(RAISED.test(run.text) || /^[-−]$/.test(run.text))) return "";
  if (run.size > last.size || (rise < 0 && run.size === last.size))
    return endsInDigit && /^\d/.test(run.text) ? " " : "";
  return rise > 0 ? "^" : endsInDigit ? "_" : "";
}

function cellOf(piece: Piece): Cell {
  const text = inReadingOrder(piece)
    .map((run, at, runs) => (at > 0 ? joint(runs[at - 1] ?? run, run) : "") + run.text)
    .join("");
  return { text: text.replace(/\s+/g, " ").trim(), x: piece.x, end: piece.end };
}

function lineOf(level: Piece[]): Line {
  const pieces: Piece[] = [];
  for (const piece of level.sort((a, b) => a.x - b.x)) {
    const last = pieces.at(-1);
    if (last && gapOf(last, piece) < 0.5 * piece.size) absorb(last, piece);
    else pieces.push(piece);
  }
  const cells = pieces.map(cellOf);
  const { y, size } = pieces.reduce((a, b) => (lengthOf(b) > lengthOf(a) ? b : a));
  const isAllBackward = pieces.every(({ runs }) => runs.some(isBackward));
  const whole = {
    text: (isAllBackward ? cells.toReversed() : cells).map(({ text }) => text).join(" "),
    x: cells[0]?.x ?? 0,
    end: cells.at(-1)?.end ?? 0,
  };
  const isItem = cells.length === 2 && MARKER.test(cells[0]?.text ?? "");
  const narrow = pieces.flatMap(({ runs }) => piecesOf(runs, NARROW_GAP)).map(cellOf);
  return {
    ...whole,
    cells: isItem ? [whole] : cells,
    narrow: narrow.sort((a, b) => a.x - b.x),
    y,
    size,
  };
}

/** The lines of each column of a page. */
export function linesOf(runs: Run[]): Line[][] {
  return columnsOf(piecesOf(runs)).map((column) => {
    const levels: Piece[][] = [];
    for (const piece of column.sort((a, b) => b.y - a.y)) {
      const level = levels.at(-1);
      if (level?.[0] && isLevel(level[0], piece)) level.push(piece);
      else levels.push([piece]);
    }
    return levels.map(lineOf);
  });
}
