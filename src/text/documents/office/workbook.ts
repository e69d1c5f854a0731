import { type CellObject, read, set_cptable, type WorkBook, type WorkSheet } from "@e965/xlsx";
import * as codePages from "@e965/xlsx/dist/cpexcel.full.mjs";
import { limits } from "../../../limits.js";
import { atPlace } from "../../places.js";
import { csvToMarkdown } from "../csv.js";
import { type ConvertedDocument, type ReadJob, readText } from "../documents.js";
import { convertHtml } from "../html.js";
import { escapeText } from "../plain-markdown.js";
import { lockedFile, refuseOver } from "../refusal.js";
import { Sheet } from "../sheet.js";
import { expandedSize, readZip, type ZipEntry } from "../zip.js";
import { leftOutWarnings } from "./mending.js";

set_cptable(codePages);

const DRAWINGS = /^(xl\/(media|charts|drawings\/drawing)|Pictures\/.|Object )/;
const UNCALCULATED =
  "Some formulas have no saved value, and are shown as formulas. Open it and save it again to calculate them.";

const isUncalculated = ({ f, v, t }: CellObject) =>
  f !== undefined && (t === "z" || v === undefined);

/** As the sheet shows it, except that a number with no format of its own keeps all its digits. */
function shown(cell: CellObject): string {
  const { t: type, v, w, z, f, c: comments = [] } = cell;
  const isPlain = type === "n" && typeof v === "number" && (z === "General" || w === undefined);
  const value = isPlain ? String(Number(v.toPrecision(15))) : (w ?? String(v ?? ""));
  const notes = comments.map(({ t }) => ` (Comment: ${t.replace(/\s+/g, " ").trim()})`);
  return `${isUncalculated(cell) ? `=${f}` : value.replace(/\r\n?/g, "\n")}${notes.join("")}`.trim();
}

/** Its rows by their numbers, with no entry for an empty one. */
function rowsOf(sheet: WorkSheet, warnings: Set<string>): Map<number, Map<number, string>> {
  const rows = new Map<number, Map<number, string>>();
  const data: CellObject[][] = sheet["!data"] ?? [];
  data.forEach((cells, row) => {
    cells?.forEach((cell, column) => {
      const text = cell && shown(cell);
      if (text) rows.set(row, (rows.get(row) ?? new Map()).set(column, text));
      if (cell && isUncalculated(cell)) warnings.add(UNCALCULATED);
    });
  });
  for (const { s: start, e: end } of sheet["!merges"] ?? []) {
    const text = rows.get(start.r)?.get(start.c);
    const last = Math.min(end.r, data.length);
    for (let row = start.r + 1; text && row <= last; row++) rows.get(row)?.set(start.c, text);
  }
  return rows;
}

const hasDigit = (cells: Map<number, string>) =>
  [...cells.values()].some((text) => /\d/.test(text));

/** Below an empty row, a row of words among rows of figures starts another table. */
function tablesOf(rows: Map<number, Map<number, string>>): Map<number, string>[][] {
  const tables: Map<number, string>[][] = [[]];
  for (const [number, cells] of rows) {
    const table = tables.at(-1) ?? [];
    const [last, next] = [table.at(-1), rows.get(number + 1)];
    const isParted = last !== undefined && !rows.has(number - 1) && table.length > 1;
    const isHeader = next !== undefined && !hasDigit(cells) && (cells.size > 1 || !hasDigit(next));
    if (isParted && isHeader && last.size > 1 && hasDigit(last)) tables.push([cells]);
    else table.push(cells);
  }
  return tables;
}

function tableMarkdown(rows: Map<number, string>[]): string {
  const header = rows.findIndex(({ size }) => size > 1);
  const isTitle = (at: number) => at < header && header <= Sheet.MOST_TITLES;
  const used = new Set(rows.flatMap((cells, at) => (isTitle(at) ? [] : [...cells.keys()])));
  const columns = [...used].sort((a, b) => a - b);
  const sheet = new Sheet();
  for (const [at, cells] of rows.entries()) {
    const row = isTitle(at) ? [...cells.values()] : columns.map((one) => cells.get(one) ?? "");
    sheet.add(row.slice(0, row.findLastIndex(Boolean) + 1));
  }
  return String(sheet);
}

function parse(bytes: Uint8Array): WorkBook {
  try {
    // The short date follows each reader's own region, so it is written in the form that all share.
    const options = { dateNF: "yyyy-mm-dd", cellNF: true, cellHTML: false, sheetStubs: true };
    return read(bytes, { ...options, dense: true });
  } catch (error) {
    throw /password|encrypt/i.test(String(error)) ? lockedFile() : error;
  }
}

/** Many systems export a web page or delimited text under the name .xls. */
function convertText({ name, bytes, encoding }: ReadJob): ConvertedDocument | undefined {
  if (!/\.xls$/i.test(name)) throw new Error("it does not start as one does");
  const { text, warnings } = readText(bytes, encoding);
  if (/<(ss:)?Workbook\b/.test(text.slice(0, 2000))) return undefined;
  if (text.trimStart().startsWith("<")) return { ...convertHtml(text), warnings };
  return { markdown: csvToMarkdown(text), attachments: [], warnings };
}

/** The library does not say which sheets of an OpenDocument file are hidden. */
async function hiddenInOpenDocument(entries: ZipEntry[]): Promise<boolean[]> {
  const xml = (await entries.find(({ name }) => name === "content.xml")?.read())?.toString() ?? "";
  const styles = xml.matchAll(
    /<style:style [^>]*style:name="([^"]*)"[^>]*>\s*<[^>]*table:display="false"/g,
  );
  const hidden = [...styles].map(([, name]) => `table:style-name="${name}"`);
  return (xml.match(/<table:table [^>]*>/g) ?? []).map((tag) =>
    hidden.some((one) => tag.includes(one)),
  );
}

export async function convertWorkbook(job: ReadJob): Promise<ConvertedDocument> {
  const start = Buffer.from(job.bytes.subarray(0, 2)).toString("hex");
  const asText = start === "504b" || start === "d0cf" ? undefined : convertText(job);
  if (asText) return asText;
  const entries = start === "504b" ? await readZip(job.bytes) : [];
  refuseOver(limits.expandedDocumentBytes, expandedSize(entries), "expands to");
  const { SheetNames, Sheets, Workbook, Props } = parse(job.bytes);
  const leftOut = entries.some(({ name }) => DRAWINGS.test(name))
    ? ["charts, pictures and text boxes"]
    : [];
  const hidden = await hiddenInOpenDocument(entries);
  const warnings = new Set<string>();
  const sheets = SheetNames.flatMap((name, at) => {
    const rows = rowsOf(Sheets[name] ?? {}, warnings);
    if (rows.size === 0) return [];
    if (hidden[at] || Workbook?.Sheets?.[at]?.Hidden) {
      leftOut.push(`the hidden sheet ${name}`);
      return [];
    }
    const tables = tablesOf(rows).map(tableMarkdown).join("\n");
    return atPlace({ sheet: name }, `## ${escapeText(name)}\n\n${tables}`);
  });
  const created = Props?.CreatedDate && new Date(Props.CreatedDate).getTime();
  return {
    ...(Props?.Title?.trim() && { title: Props.Title.trim() }),
    ...(created && { created }),
    markdown: sheets.join("\n"),
    attachments: [],
    warnings: [...leftOutWarnings(leftOut), ...warnings],
  };
}
