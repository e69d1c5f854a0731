/** Markdown that shows this text as it is, and in which it cannot become a link or a tag. */
export const escapeText = (text: string) =>
  text.replace(
    /[`*]|\\(?=[!-/:-@[-`{-~]|$)|<(?=[a-z/!?])|(?<=\])[(:]|(?<=\[)\[|(?<!\S)[#_]|^>|^~(?=~~)/gi,
    "\\$&",
  );

/** Plain text, with its lines and paragraphs. */
export const escapeLines = (text: string) =>
  text
    .split(/\r\n?|\n/)
    .map((line) =>
      /^>+ /.test(line) ? `> ${escapeText(line.slice(1).trim())}` : escapeText(line.trim()),
    )
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();

export function codeFence(code: string, language = ""): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${code.trimEnd()}\n${fence}`;
}

const cell = (text: string) =>
  escapeText(text.trim()).replaceAll("|", "\\|").replaceAll("\n", "<br>");

const line = (row: string[]) => ["|", row.map(cell).join(" | "), "|"].join(" ");

/** Gathers a table row by row, and keeps no cell, as a large sheet has millions. */
export class MarkdownTable {
  #header: string[] | undefined;
  #width = 0;
  readonly #lines: string[] = [];

  /** The first row is the header. Only it is padded, since a table's other rows may be short. */
  add(row: string[]): void {
    this.#width = Math.max(this.#width, row.length);
    if (this.#header) this.#lines.push(line(row));
    else this.#header = row;
  }

  toString(): string {
    const padded = Array.from({ length: this.#width }, (_, column) => this.#header?.[column] ?? "");
    return [line(padded), line(padded.map(() => "---")), ...this.#lines].join("\n");
  }
}

export function markdownTable(rows: string[][]): string {
  const table = new MarkdownTable();
  for (const row of rows) table.add(row);
  return String(table);
}
