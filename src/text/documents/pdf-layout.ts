import { RIGHT_TO_LEFT } from "./pdf-ligatures.js";
import { escapeText, markdownTable } from "./plain-markdown.js";

/** A run of text. Its place is in points from the bottom left of the page. */
export interface Run {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
}

interface Line {
  /** Its text, parted wherever there is a wide gap. */
  cells: string[];
  x: number;
  y: number;
  end: number;
  size: number;
}

// Distances, in multiples of the font size.
const WORD_GAP = 0.15;
const CELL_GAP = 1.1;
const SAME_LINE = 0.6;
const PARAGRAPH_GAP = 1.6;
const HEADING_SIZE = 1.18;

const BULLET = /^[•◦▪‣\uf0b7] ?/;

/** Runs come in the order they were drawn, which keeps columns apart where positions would not. */
function linesOf(runs: Run[]): Line[] {
  const lines: Line[] = [];
  let last: Run | undefined;
  for (const run of runs) {
    if (run.text.trim() === "") continue;
    const { text, x, y, size } = run;
    const end = x + run.width;
    const line = lines.at(-1);
    if (line && last && Math.abs(line.y - y) < SAME_LINE * Math.max(size, line.size)) {
      const gap = Math.max(x - last.x - last.width, last.x - end) / Math.max(size, last.size);
      const cell = gap > CELL_GAP ? "" : (line.cells.pop() ?? "");
      const space = cell && gap > WORD_GAP ? " " : "";
      const isDrawnBackwards =
        x > last.x && RIGHT_TO_LEFT.test(text) && RIGHT_TO_LEFT.test(last.text);
      line.cells.push(isDrawnBackwards ? text + space + cell : cell + space + text);
      line.end = Math.max(line.end, end);
      if (size > line.size && text.length > 2) Object.assign(line, { size, y });
    } else {
      lines.push({ cells: [text], x, y, end, size });
    }
    last = run;
  }
  return lines;
}

/** The size in which most of the text is set. */
export function bodySize(runs: Run[]): number {
  const letters = new Map<number, number>();
  for (const { size, text } of runs) letters.set(size, (letters.get(size) ?? 0) + text.length);
  return [...letters].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

const textOf = (line: Line) => line.cells.join(" ").trim();
const isRow = (line: Line) => line.cells.length > 2;

/** A justified line can have gaps as wide as a table's, but a table has several such rows. */
function withoutLoneRows(lines: Line[]): Line[] {
  return lines.map((line, index) => {
    const neighbours = [lines[index - 1], lines[index + 1]];
    const inTable = neighbours.some((other) => other?.cells.length === line.cells.length);
    return inTable ? line : { ...line, cells: [textOf(line)] };
  });
}

function continues(above: Line, line: Line): boolean {
  if (isRow(above) && isRow(line)) return above.cells.length === line.cells.length;
  if (isRow(above) !== isRow(line) || BULLET.test(textOf(line))) return false;
  if (Math.abs(above.size - line.size) > 0.1 * line.size) return false;
  if (/\p{Ll}-$/u.test(textOf(above))) return true;
  const drop = (above.y - line.y) / line.size;
  const endsSentence = /[.!?:]$/.test(textOf(above));
  if (drop < 0) return !endsSentence && /^\p{Ll}/u.test(textOf(line));
  const isIndented = line.x - above.x > 0.8 * line.size;
  const endsShort = line.end - above.end > 4 * line.size;
  return drop < PARAGRAPH_GAP && !endsShort && !(endsSentence && isIndented);
}

function render(block: Line[], body: number): string {
  if (block.length > 1 && block.every(isRow)) return markdownTable(block.map(({ cells }) => cells));
  const joined = block
    .map(textOf)
    .join("\n")
    .replace(/(?<=\p{Ll})[-\u00ad]\n(?=\p{Ll})/gu, "");
  const text = escapeText(joined.replace(/(?<=\p{L}-)\n/gu, "").replace(/\s+/g, " "));
  const scale = (block[0]?.size ?? 0) / body;
  const isHeading = scale > HEADING_SIZE && text.length < 150 && /\p{L}{3}/u.test(text);
  return isHeading ? `${scale > 1.6 ? "#" : "##"} ${text}` : text.replace(BULLET, "- ");
}

/** One page's paragraphs, headings and tables. */
export function pageMarkdown(runs: Run[], body: number): string {
  const blocks: Line[][] = [];
  for (const line of withoutLoneRows(linesOf(runs))) {
    const block = blocks.at(-1);
    const above = block?.at(-1);
    if (block && above && continues(above, line)) block.push(line);
    else blocks.push([line]);
  }
  return blocks.map((block) => render(block, body)).join("\n\n");
}

/** Drops the page's own number where it stands alone, first or last. */
export function withoutPageNumber(markdown: string, number: number): string {
  const blocks = markdown.split("\n\n");
  if (blocks.length < 2) return markdown;
  if (blocks.at(-1) === String(number)) blocks.pop();
  else if (blocks[0] === String(number)) blocks.shift();
  return blocks.join("\n\n");
}

/** A sentence that runs on to the next page stays in one paragraph. */
export function joinPages(pages: string[]): string {
  const parts = pages.filter(Boolean).map((page, index, all) => {
    const end = all[index - 1]?.slice(-2);
    if (end === undefined) return page;
    const runsOn = /[\p{Ll},]$/u.test(end) && /^\p{Ll}{2}/u.test(page);
    return (runsOn ? " " : "\n\n") + page;
  });
  return parts.join("");
}
