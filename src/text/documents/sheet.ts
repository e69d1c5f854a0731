import { escapeText, MarkdownTable } from "./plain-markdown.js";

/** Rows of cells as markdown. Title lines above the header become paragraphs. */
export class Sheet {
  static readonly MOST_TITLES = 4;
  /** The first rows, while each has one cell. */
  #titles: string[][] = [];
  #table: MarkdownTable | undefined;

  add(row: string[]): void {
    if (this.#table) this.#table.add(row);
    else if (row.length > 1) this.#begin([row]);
    else if (this.#titles.push(row) > Sheet.MOST_TITLES) this.#begin(this.#titles.splice(0));
  }

  toString(): string {
    if (!this.#table && this.#titles.length === 0) return "";
    if (!this.#table) this.#begin(this.#titles.splice(0));
    const titles = this.#titles.map((row) => escapeText(row.join("").trim()));
    return `${[...titles, this.#table].join("\n\n")}\n`;
  }

  #begin(rows: string[][]): void {
    this.#table = new MarkdownTable();
    for (const row of rows) this.#table.add(row);
  }
}
