/** Markdown that shows this text as it is, and in which it cannot become a link or a tag. */
export const escapeText = (text: string) =>
  text.replace(
    /[`*]|\\(?=[!-/:-@[-`{-~]|$)|<(?=[a-z/!?])|(?<=\])[(:]|(?<=\[)\[|(?<!\S)[#_]|^>|^~(?=~~)/gi,
    "\\$&",
  );

const cell = (text: string) =>
  escapeText(text.trim()).replaceAll("|", "\\|").replaceAll("\n", "<br>");

/** The first row is the header. Only it is padded, since a table's other rows may be short. */
export function markdownTable([header = [], ...rows]: string[][]): string {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), header.length);
  const padded = Array.from({ length: width }, (_, column) => header[column] ?? "");
  return [padded, padded.map(() => "---"), ...rows]
    .map((row) => `| ${row.map(cell).join(" | ")} |`)
    .join("\n");
}
