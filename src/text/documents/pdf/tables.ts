// Finds tables by where their cells are. Distances are in multiples of the font size.
import { codeFence } from "../plain-markdown.js";
import { type Cell, type Line, overlap } from "./lines.js";

interface Column {
  x: number;
  end: number;
  cells: Cell[];
}

export interface Grid {
  columns: Column[];
  rows: string[][];
}

/** Lines that have cells are a table, or else are kept as they are laid out. */
export type Block = ({ line: Line } | { grid: Grid } | { laidOut: string }) & { takesAbove?: true };

const ROW_GAP = 3.4;
const WRAP_GAP = 1.45;
/** Lines with one cell, in a row, that a table may hold. */
const MOST_LONE = 4;

const isRow = (line: Line | undefined) => (line?.cells.length ?? 0) > 1;
export const isFigure = (text: string) => /\d/.test(text) && !/\p{L}{4}/u.test(text);
const drop = (above: Line, line: Line) => (above.y - line.y) / line.size;

/** The columns of these lines, unless a cell reaches into two of them or two cells share one. */
function columnsOf(lines: Line[]): Column[] | undefined {
  const columns: Column[] = [];
  for (const cell of lines.flatMap(({ cells }) => cells).sort((a, b) => a.x - b.x)) {
    const last = columns.at(-1);
    if (last && overlap(last, cell)) {
      last.end = Math.max(last.end, cell.end);
      last.cells.push(cell);
    } else columns.push({ ...cell, cells: [cell] });
  }
  const isParted = ({ cells }: Line) =>
    new Set(cells.map((cell) => columns.findIndex((one) => overlap(one, cell)))).size ===
    cells.length;
  return lines.every(isParted) ? columns : undefined;
}

const edgesOf = ({ x, end }: Cell) => [x, end, (x + end) / 2];
const linesUp = (a: Cell, b: Cell, size: number) =>
  edgesOf(a).some((edge, at) => Math.abs(edge - (edgesOf(b)[at] ?? 0)) < 0.5 * size);

/** Most cells line up with another, and no heading stands beside its values instead of above them. */
function areClear(columns: Column[], lines: Line[]): boolean {
  const [{ cells: head = [], size = 0 } = {}] = lines;
  const shared = columns.filter(({ cells }) => cells.length > 1);
  const aligned = shared.flatMap(({ cells }) =>
    cells.filter((cell) => cells.some((other) => other !== cell && linesUp(cell, other, size))),
  );
  const isHeaded = ({ cells }: Column) => cells.some((cell) => head.includes(cell));
  const isBare = (column?: Column) => column?.cells.length === 1 && isHeaded(column);
  const strays = columns.some(
    (column, at) => !isHeaded(column) && (isBare(columns[at - 1]) || isBare(columns[at + 1])),
  );
  return (
    !strays &&
    aligned.length >= 0.5 * shared.flatMap(({ cells }) => cells).length &&
    shared.length > 0
  );
}

const cellsIn = (columns: Column[], { cells }: Line) =>
  columns.map((column) => cells.find((cell) => overlap(column, cell))?.text ?? "");

/** Whether a line carries on the cells of the row above it. */
function wraps(row: string[], cells: string[], gap: number): boolean {
  if (gap > WRAP_GAP || (row.some(isFigure) && cells.some(isFigure))) return false;
  const carried = cells.flatMap((text, at) => (text && row[at] ? [[row[at], text]] : []));
  const isPartial =
    cells.some((text, at) => !text !== !row[at]) || cells.filter(Boolean).length === 1;
  const runOn = carried.every(
    ([above = "", text = ""]) => /\s/.test(above) && /^\p{Ll}/u.test(text),
  );
  return gap < 0.9 || (isPartial && carried.length > 0 && runOn);
}

function gridOf(lines: Line[]): Grid | undefined {
  const columns = columnsOf(lines);
  if (!columns || !areClear(columns, lines)) return undefined;
  const rows: string[][] = [];
  for (const [at, line] of lines.entries()) {
    const [cells, row, above] = [cellsIn(columns, line), rows.at(-1), lines[at - 1]];
    if (row && above && wraps(row, cells, drop(above, line))) {
      rows[rows.length - 1] = row.map((text, column) => `${text} ${cells[column]}`.trim());
    } else rows.push(cells);
  }
  return { columns, rows };
}

function laidOut(lines: Line[]): string {
  const left = Math.min(...lines.map(({ x }) => x));
  const cells = lines.flatMap((line) => line.cells);
  const letter = Math.min(
    ...cells.map(({ x, end, text }) => (end - x) / text.length).filter((width) => width > 0),
  );
  const unit = Math.max(letter, 0.4 * (lines[0]?.size ?? 1));
  const written = lines.map(({ cells }) =>
    cells.reduce((text, cell) => {
      const column = Math.min(400, Math.round((cell.x - left) / unit));
      return (text && `${text}  `).padEnd(column) + cell.text;
    }, ""),
  );
  return codeFence(written.join("\n"));
}

/** Where the lines that belong with the row at `from` end. */
function stretchEnd(lines: Line[], from: number): number {
  let end = from + 1;
  for (let at = end; at < lines.length && at - end < MOST_LONE; at++) {
    const [above, line, next] = [lines[at - 1], lines[at], lines[at + 1]];
    if (!above || !line || drop(above, line) > ROW_GAP) break;
    if (isRow(line)) {
      end = at + 1;
      continue;
    }
    const rows = lines.slice(Math.max(from, end - 10), end).filter(isRow);
    const isTitle = next && drop(above, line) > Math.max(2, 1.4 * drop(line, next));
    const spans = rows.some(({ cells }) => cells.filter((cell) => overlap(cell, line)).length > 1);
    if (isTitle || spans || Math.abs(line.size - above.size) > 0.15 * line.size) break;
    const isUnder = above.cells.some((cell) => linesUp(cell, line, line.size));
    const isWrapped =
      drop(above, line) < 0.9 ||
      (drop(above, line) < WRAP_GAP && isUnder && /^\p{Ll}/u.test(line.text));
    if (at === end && isWrapped) end = at + 1;
  }
  return end;
}

const asLines = (lines: Line[]): Block[] => lines.map((line) => ({ line }));

const narrowly = (lines: Line[]) => lines.map((line) => ({ ...line, cells: line.narrow }));

/** With empty cells and figures in its first row, a table does not say what its columns are. */
const isHeadless = ({ rows }: Grid) =>
  rows[0]?.some(isFigure) && rows.some((row) => row.includes(""));

/** A caption above a table, or a remark below it, may have a wide gap and reach across columns. */
function stretchBlocks(lines: Line[], above: Line | undefined): Block[] {
  const widest = Math.max(...lines.map(({ cells }) => cells.length));
  if (lines.filter(isRow).length < (widest > 2 ? 2 : 3)) return asLines(lines);
  const whole = gridOf(lines);
  const [first] = lines;
  // Its header may be set so tightly that it passed for a sentence.
  const isClose = above && first && above.size === first.size && drop(above, first) < 2;
  if (
    isClose &&
    first.cells.every((cell) => overlap(cell, above)) &&
    (!whole || isHeadless(whole))
  ) {
    const grid = above.narrow.length > 1 && gridOf(narrowly([above, ...lines]));
    if (grid || whole)
      return [
        grid
          ? { grid, takesAbove: true }
          : { laidOut: laidOut([above, ...lines]), takesAbove: true },
      ];
  }
  const grid = whole ?? gridOf(narrowly(lines));
  if (grid) return [{ grid }];
  const isSlight = (line?: Line) => (line?.cells.length ?? 0) <= Math.max(1, widest / 2);
  for (const [top, bottom] of [
    [1, 0],
    [0, 1],
    [1, 1],
  ] as const) {
    if ((top && !isSlight(first)) || (bottom && !isSlight(lines.at(-1)))) continue;
    const end = lines.length - bottom;
    const grid = end - top > 1 ? gridOf(lines.slice(top, end)) : undefined;
    if (!grid || (top && isHeadless(grid) && !grid.rows[0]?.every(Boolean))) continue;
    return [...asLines(lines.slice(0, top)), { grid }, ...asLines(lines.slice(end))];
  }
  return widest > 2 ? [{ laidOut: laidOut(lines) }] : asLines(lines);
}

/** These lines under the header of an earlier table, if they carry it on. */
function continued({ columns, rows }: Grid, lines: Line[], opensPage: boolean): Grid | undefined {
  const [header = [], ...body] = rows;
  const fits = ({ cells, size }: Line) => {
    const homes = cells.map((cell) => columns.filter((column) => overlap(column, cell)));
    const isHome = ([home, other]: Column[], at: number) =>
      !other && home?.cells.some((own) => linesUp(own, cells[at] ?? own, size));
    return homes.every(isHome) && new Set(homes.flat()).size === cells.length;
  };
  if (!lines.every(fits) || (header.length < 3 && header.some(isFigure))) return undefined;
  const more = lines.map((line) => cellsIn(columns, line));
  const [first = []] = more;
  if (first.join("\t") === header.join("\t")) return undefined;
  const isBody = first.some(isFigure) || (opensPage && !body.flat().some(isFigure));
  return isBody ? { columns, rows: [header, ...more] } : undefined;
}

/** Lines between two parts of a table: a page's foot and the next one's head, or a label. */
const MOST_BETWEEN = { pages: 4, parts: 1 };

/** Reads page after page, since a table may run on from one to the next. */
export class TableFinder {
  #last: Grid | undefined;
  #between = 0;
  #isNewPage = false;

  turnPage(): void {
    this.#isNewPage = true;
  }

  blocks(lines: Line[]): Block[] {
    const blocks: Block[] = [];
    for (let from = 0; from < lines.length; ) {
      const end = isRow(lines[from]) ? stretchEnd(lines, from) : from + 1;
      const last = blocks.at(-1);
      const above = last && "line" in last ? last.line : undefined;
      for (const block of this.#read(lines.slice(from, end), above)) {
        if (block.takesAbove) blocks.pop();
        blocks.push(block);
        if ("line" in block) this.#between++;
        else this.#passed("grid" in block ? block.grid : undefined);
      }
      from = end;
    }
    return blocks;
  }

  #passed(grid: Grid | undefined): void {
    this.#last = grid;
    this.#between = 0;
    this.#isNewPage = false;
  }

  #read(lines: Line[], above: Line | undefined): Block[] {
    if (!isRow(lines[0])) return asLines(lines);
    const isNear = this.#between <= MOST_BETWEEN[this.#isNewPage ? "pages" : "parts"];
    const grid = isNear && this.#last && continued(this.#last, lines, this.#isNewPage);
    return grid ? [{ grid }] : stretchBlocks(lines, above);
  }
}
