import { allMatches } from "./all-matches.js";
import { kindOfName, type NameKind } from "./names.js";
import { isSecretSetting, isSecretWord, type Span } from "./values.js";

interface Cell {
  value: string;
  span: Span;
}

interface Table {
  separator: string;
  /** The kind of each column's heading. */
  kinds: (NameKind | undefined)[];
}

const CELL_END = /["*`]{0,2} {0,60}(?:[|\t]|[,;](?! )|\r?\n)/y;
const LONGEST_ROW = 10_000;
const RULE = /^[ |:]*-[\s|:+-]*$/;

/** The cells of a password column, in a table of markdown, CSV or tabs, or in SQL's INSERT. */
export function findTabledSecrets(text: string, nameEnds: Span[]): Span[] {
  if (nameEnds.length === 0) return [];
  const spans = findInsertedSecrets(text);
  let done = 0;
  for (const [index, end] of nameEnds) {
    CELL_END.lastIndex = end;
    if (index < done || !CELL_END.test(text)) continue;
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

const INSERT = /\bINSERT INTO \S{1,100} ?\(([^()]{1,1000})\)\s{0,20}VALUES/gi;
const ROW = /[\s,]{0,40}\(((?:'[^'\n]{0,1000}'|\(\)|[^'()]){1,1000})\)/y;
const FIELD = /(?:'[^']*'|[^,'])+/g;

function findInsertedSecrets(text: string): Span[] {
  const spans: Span[] = [];
  for (const { 0: whole, 1: columns = "", index } of allMatches(text, INSERT)) {
    const kinds = columns.split(",").map((column) => kindOfName(column.replace(/\W/g, "")));
    if (!kinds.some(Boolean)) continue;
    ROW.lastIndex = index + whole.length;
    for (let row = ROW.exec(text)?.[1]; row; row = ROW.exec(text)?.[1]) {
      for (const [column, { 0: field, index: at }] of [...allMatches(row, FIELD)].entries()) {
        const kind = kinds[column];
        const value = /^\s*'([^']+)'\s*$/.exec(field)?.[1];
        const start = ROW.lastIndex - 1 - row.length + at + field.indexOf("'") + 1;
        if (kind && value && isSecretSetting(value, kind))
          spans.push([start, start + value.length]);
      }
    }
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
  if (/^(?:pwd?|clave|mdp)$/i.test(heading)) return "password";
  return heading.length <= 40 && heading.split(" ").length <= 3 ? kindOfName(heading) : undefined;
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
