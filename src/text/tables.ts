const RULE = /^[\s|:]*-[-\s|:]*$/;
const BAR = /(?<!\\)\|/;

export interface Table {
  /** The header and the rule under it, without padding. */
  head: string;
  columns: string[];
  /** The indexes of the lines of its first row, and past its last. */
  rows: [first: number, end: number];
}

export const cellsOf = (row: string) =>
  row
    .trim()
    .replace(/^\||(?<!\\)\|$/g, "")
    .split(BAR)
    .map((cell) => cell.trim());

/** The markdown tables among these lines, in order. */
export function tablesIn(lines: string[]): Table[] {
  const tables: Table[] = [];
  const isRow = (at: number) => BAR.test(lines[at] ?? "");
  for (let at = 1; at < lines.length; at++) {
    if (!isRow(at) || !isRow(at - 1) || !RULE.test(lines[at] ?? "")) continue;
    const columns = cellsOf(lines[at - 1] ?? "");
    const first = at + 1;
    while (isRow(at + 1)) at++;
    const head = `| ${columns.join(" | ")} |\n|${" --- |".repeat(columns.length)}`;
    tables.push({ head, columns, rows: [first, at + 1] });
  }
  return tables;
}
