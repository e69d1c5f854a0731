import { allMatches } from "./all-matches.js";
import { FOREIGN_PASSWORD, kindOfName, type NameKind } from "./secret-names.js";
import { isSecretSetting, isSecretWord, type Span } from "./secret-values.js";

interface Cell {
  value: string;
  span: Span;
}

interface Table {
  separator: string;
  /** The kind of each column's heading. */
  kinds: (NameKind | undefined)[];
}

// A likely heading, at the end of a cell or of a row.
const HEADING = new RegExp(
  `(?:pass(?:word|wd|phrase|code)?|pwd|secret|token|key|${FOREIGN_PASSWORD})["*\`]{0,2} {0,60}(?:[|\\t]|[,;](?! )|\\r?\\n)`,
  "gi",
);
const LONGEST_ROW = 10_000;
const RULE = /^[\s|:+-]+$/;

/** The cells of a password column, in a table of markdown, CSV or tabs. */
export function findTabledSecrets(text: string): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const { index } of allMatches(text, HEADING)) {
    if (index < done) continue;
    const start = text.lastIndexOf("\n", index) + 1;
    done = lineEnd(text, index);
    const separator = ["|", "\t", ";", ","].find((one) => text.slice(start, done).includes(one));
    if (!separator || done - start > LONGEST_ROW) continue;
    const cells = cellsOf(text, start, done, separator);
    const kinds = cells.map(({ value }) => kindOfHeading(value));
    const isHeader =
      separator === "|"
        ? RULE.test(text.slice(done + 1, lineEnd(text, done + 1)))
        : cells.every(({ value }) => /^[\p{L}_][\p{L}\d_ .-]{0,40}$/u.test(value));
    if (isHeader && kinds.some(Boolean)) done = readRows(text, done, { separator, kinds }, spans);
    else if (separator === "|") addNamedCells(cells, spans);
  }
  return spans;
}

/** Adds the secrets in the rows below a header, and returns where the table ends. */
function readRows(text: string, from: number, { separator, kinds }: Table, spans: Span[]): number {
  let end = from;
  while (end < text.length) {
    const next = lineEnd(text, end + 1);
    const cells = next - end > LONGEST_ROW ? [] : cellsOf(text, end + 1, next, separator);
    if (cells.length !== kinds.length) break;
    // Prose and code have commas too, but with a space after them or an indent before.
    if (separator === "," && /^[ \t]|^[^"]*, /.test(text.slice(end + 1, next))) break;
    for (const [column, { value, span }] of cells.entries()) {
      const kind = kinds[column];
      if (kind && isSecretCell(value, kind)) spans.push(span);
    }
    if (separator === "|") addNamedCells(cells, spans);
    end = next;
  }
  return end;
}

/** A row that gives a name and then its value: `| Password | hunter2 |`. */
function addNamedCells(cells: Cell[], spans: Span[]): void {
  for (const [column, { value, span }] of cells.entries()) {
    const kind = kindOfHeading(cells[column - 1]?.value ?? "");
    if (kind && !/[\s(]/.test(value) && isSecretWord(value, kind)) spans.push(span);
  }
}

function isSecretCell(value: string, kind: NameKind): boolean {
  if (/\s/.test(value) || /^[A-Z]?[a-z]+ed$|^[A-Z][a-z]+$/.test(value)) return false;
  return kind === "password" ? isSecretSetting(value, kind) : isSecretWord(value, kind);
}

function kindOfHeading(heading: string): NameKind | undefined {
  return heading.length <= 40 && heading.split(" ").length <= 3
    ? kindOfName(heading.replaceAll("\\", ""))
    : undefined;
}

function lineEnd(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

function cellsOf(text: string, start: number, end: number, separator: string): Cell[] {
  const cells: Cell[] = [];
  let from = start;
  let inQuotes = false;
  for (let at = start; at <= end; at++) {
    if (text[at] === '"' && separator !== "|") inQuotes = !inQuotes;
    if (at < end && (inQuotes || text[at] !== separator || text[at - 1] === "\\")) continue;
    const written = text.slice(from, at);
    const trimmed = written.trim();
    const value = /^("|`|\*\*)(.+)\1$/.exec(trimmed)?.[2] ?? trimmed;
    const first = from + written.length - written.trimStart().length;
    const inner = first + (trimmed.length - value.length) / 2;
    cells.push({ value, span: [inner, inner + value.length] });
    from = at + 1;
  }
  return cells;
}
