import { CsvError, parse } from "csv-parse/sync";
import { refusal } from "./refusal.js";
import { Sheet } from "./sheet.js";

/** In a tie the rarer one wins: commas also occur in decimals and prose. */
const DELIMITERS = ["\t", ";", ",", "|"];
const SAMPLE_ROWS = 50;
const SAMPLE_CHARACTERS = 100_000;
const DECIMAL = /^[-+−]?\d[\d.\s]{0,20}(,\d{1,20})?\s?[\p{Sc}%]?$/u;

const isFilled = (cell: string) => cell.trim() !== "";

const dialect = (delimiter: string) => ({
  delimiter,
  ltrim: delimiter !== "\t",
  relax_quotes: true,
  relax_column_count: true,
  skip_empty_lines: true,
});

/** The share of the first rows that a delimiter cuts into the same number of cells. */
function fit(text: string, delimiter: string): number {
  const rows = parse(text.slice(0, SAMPLE_CHARACTERS), {
    ...dialect(delimiter),
    skip_records_with_error: true,
  })
    .filter((row) => row.some(isFilled))
    .slice(0, SAMPLE_ROWS);
  const widths = rows.map((row) => row.length).filter((width) => width > 1);
  const counts = widths.map((width) => widths.filter((other) => other === width).length);
  return Math.max(0, ...counts) / Math.max(1, rows.length);
}

/** Where cells are separated by semicolons, a lone column of amounts has its commas unquoted. */
function isColumnOfDecimals(text: string): boolean {
  const [header = "", ...values] = text.slice(0, SAMPLE_CHARACTERS).trim().split("\n", SAMPLE_ROWS);
  return !header.includes(",") && values.filter(isFilled).every((value) => DECIMAL.test(value));
}

function guessDelimiter(text: string): string {
  const fits = DELIMITERS.map((delimiter) => fit(text, delimiter));
  const best = Math.max(...fits);
  const guessed = (best > 0 && DELIMITERS[fits.indexOf(best)]) || ",";
  return guessed === "," && isColumnOfDecimals(text) ? ";" : guessed;
}

const withoutEmptyEnd = (row: string[]) => row.slice(0, row.findLastIndex(isFilled) + 1);

/** A quote that ends in the middle of a cell, lines after it opened, was not meant to close it. */
function mergesRows(raw: string, delimiter: string): boolean {
  const cells = new RegExp(`(?:^|[\\${delimiter}\\n]) *"([^"]*(?:""[^"]*)*)"(?!")(?= *(.?))`, "g");
  return [...raw.matchAll(cells)].some(
    ([, inside = "", after]) => inside.includes("\n") && after !== "" && after !== delimiter,
  );
}

function readRows(text: string, take: (row: string[]) => void): void {
  const declared = /^"?sep=([^\w\n])"?\n/i.exec(text);
  const body = text.slice(declared?.[0].length ?? 0);
  const delimiter = declared?.[1] ?? guessDelimiter(body);
  let lines: string[] | undefined;
  /** The lines before the next row, or the blank lines above it. */
  let passed = 0;
  function strayQuote(fault: string) {
    lines ??= body.split("\n");
    const line = lines.findIndex((one, at) => at >= passed && one.includes('"')) + 1;
    const where = `A quote on line ${line + (declared ? 1 : 0)}`;
    return refusal(`${where} ${fault}. Close it, or remove it.`);
  }
  try {
    parse(body, {
      ...dialect(delimiter),
      on_record(row, { lines: last }) {
        if (row.some((cell) => cell.includes("\n"))) {
          lines ??= body.split("\n");
          if (mergesRows(lines.slice(passed, last).join("\n"), delimiter)) {
            throw strayQuote(
              `is not closed, and would join the rows down to line ${last + (declared ? 1 : 0)}`,
            );
          }
        }
        passed = last;
        if (row.some(isFilled)) take(withoutEmptyEnd(row));
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code === "CSV_QUOTE_NOT_CLOSED") throw strayQuote("is never closed");
    throw refusal(`It is not valid CSV: ${error.message}`);
  }
}

/** A table, whatever the delimiter. */
export function csvToMarkdown(text: string): string {
  const sheet = new Sheet();
  readRows(text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n"), (row) => sheet.add(row));
  return String(sheet);
}
