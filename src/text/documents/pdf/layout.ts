import { escapeText, markdownTable } from "../plain-markdown.js";
import { type Line, linesOf, type Run } from "./lines.js";
import { type Block, TableFinder } from "./tables.js";

// In multiples of the font size.
const PARAGRAPH_GAP = 1.6;
const HEADING_SIZE = 1.18;

const BULLET = /^[•◦▪‣\uf0b7] ?/;
/** Lines that both start in one of these ways are entries of a list. */
const ITEM = /^(\d{1,2}[.)]|[*«»+-]) /;
const LABEL = /^\p{Lu}[\p{L} ]{1,24}: /u;

/** The size in which most of the text is set. */
export function bodySize(runs: Run[]): number {
  const letters = new Map<number, number>();
  for (const { size, text } of runs) letters.set(size, (letters.get(size) ?? 0) + text.length);
  return [...letters].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

function continues(above: Line, line: Line): boolean {
  if (BULLET.test(line.text) || Math.abs(above.size - line.size) > 0.1 * line.size) return false;
  if (/\p{Ll}-$/u.test(above.text)) return true;
  if ([ITEM, LABEL].some((start) => start.test(above.text) && start.test(line.text))) return false;
  if (above.cells.length > 1 && line.cells.length > 1) return /^\p{Ll}/u.test(line.text);
  const drop = (above.y - line.y) / line.size;
  const endsSentence = /[.!?:]$/.test(above.text);
  if (drop < 0) return !endsSentence && /^\p{Ll}/u.test(line.text);
  const isIndented = line.x - above.x > 0.8 * line.size;
  const endsShort = line.end - above.end > 4 * line.size;
  return drop < PARAGRAPH_GAP && !endsShort && !(endsSentence && isIndented);
}

function paragraph(lines: Line[], body: number): string {
  const joined = lines
    .map(({ text }) => text)
    .join("\n")
    .replace(/(?<=\p{Ll})[-\u00ad]\n(?=\p{Ll})/gu, "");
  const text = escapeText(joined.replace(/(?<=\p{L}-)\n/gu, "").replace(/\s+/g, " "));
  const scale = (lines[0]?.size ?? 0) / body;
  const isShort = text.length < 150 && lines.every(({ cells }) => cells.length < 3);
  const isHeading = scale > HEADING_SIZE && isShort && /\p{L}{3}/u.test(text);
  return isHeading ? `${scale > 1.6 ? "#" : "##"} ${text}` : text.replace(BULLET, "- ");
}

function written(blocks: Block[], body: number): string[] {
  const parts: (Line[] | string)[] = [];
  for (const block of blocks) {
    const last = parts.at(-1);
    const above = Array.isArray(last) && last.at(-1);
    if ("grid" in block) parts.push(markdownTable(block.grid.rows));
    else if ("laidOut" in block) parts.push(block.laidOut);
    else if (above && continues(above, block.line)) last.push(block.line);
    else parts.push([block.line]);
  }
  return parts.map((part) => (typeof part === "string" ? part : paragraph(part, body)));
}

/** Writes the pages of one document, in order, as paragraphs, headings and tables. */
export class PageWriter {
  readonly #tables = new TableFinder();

  /** The page's own number is dropped where it stands alone, first or last. */
  page(runs: Run[], body: number, number: number): string {
    const columns = linesOf(runs);
    const [first, last] = [columns[0], columns.at(-1)];
    if (columns.flat().length > 1) {
      if (last?.at(-1)?.text === String(number)) last.pop();
      else if (first?.[0]?.text === String(number)) first.shift();
    }
    this.#tables.turnPage();
    return written(
      columns.flatMap((lines) => this.#tables.blocks(lines)),
      body,
    ).join("\n\n");
  }
}

/** A sentence that runs on to the next page is finished on the page where it starts. */
export function withWholeSentences(pages: string[]): string[] {
  const result = [...pages];
  let above = -1;
  for (const [at, page] of pages.entries()) {
    const runsOn = /[\p{Ll},]$/u.test(result[above]?.slice(-2) ?? "") && /^\p{Ll}{2}/u.test(page);
    const rest = runsOn ? /^.*?(?:[.!?](?= )|$)/m.exec(page)?.[0] : undefined;
    if (rest) {
      result[above] += ` ${rest}`;
      result[at] = page.slice(rest.length).trimStart();
    }
    if (result[at]) above = at;
  }
  return result;
}
