import { AcervoError } from "../../errors.js";
import type { Command } from "./command.js";

const LISTED_LINES = 100;

const refusal = (message: string) =>
  new AcervoError("invalid_input", message, "View the file and try again. Nothing was changed.");

/** The lines on which the first matches start. Matches may overlap, as "aa" does in "aaa". */
function matchLines(text: string, sought: string): number[] {
  const lines: number[] = [];
  let line = 1;
  let from = 0;
  for (let at = text.indexOf(sought); at >= 0; at = text.indexOf(sought, at + 1)) {
    line += text.slice(from, at).split("\n").length - 1;
    from = at;
    if (lines.push(line) === LISTED_LINES || at === text.length) break;
  }
  return lines;
}

export function replaced(text: string, { path, old_str, new_str }: Command<"str_replace">) {
  const lines = matchLines(text, old_str);
  const [line] = lines;
  if (line === undefined) {
    throw refusal(
      `No replacement was performed, old_str \`${old_str}\` did not appear verbatim in ${path}.`,
    );
  }
  if (lines.length > 1) {
    throw refusal(
      `No replacement was performed. Multiple occurrences of old_str \`${old_str}\` in lines: ${[...new Set(lines)].join(", ")}. Please ensure it is unique`,
    );
  }
  return { text: text.replace(old_str, () => new_str ?? ""), line };
}

export function inserted(text: string, { insert_line, insert_text }: Command<"insert">): string {
  const lines = text.split("\n");
  if (insert_line < 0 || insert_line > lines.length) {
    throw refusal(
      `Invalid \`insert_line\` parameter: ${insert_line}. It should be within the range of lines of the file: [0, ${lines.length}]`,
    );
  }
  return lines.toSpliced(insert_line, 0, insert_text.replace(/\n$/, "")).join("\n");
}
