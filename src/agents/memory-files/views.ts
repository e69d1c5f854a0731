import { AcervoError } from "../../errors.js";
import { isWithin } from "./command.js";

// Claude was trained on the wording of these replies, so it follows Anthropic's documentation.

const LISTED_LEVELS = 2;

function size(bytes: number): string {
  const units = ["B", "K", "M", "G"];
  const power = Math.floor(Math.log2(Math.max(bytes, 1)) / 10);
  return `${Number((bytes / 1024 ** power).toFixed(1))}${units[power]}`;
}

const isHidden = (name: string) => name.startsWith(".") || name === "node_modules";

/** A folder's size is that of all the files below it. */
export function listing(folder: string, files: { path: string; bytes: number }[]): string {
  const sizes = new Map([[folder, 0]]);
  const add = (path: string, bytes: number) => sizes.set(path, (sizes.get(path) ?? 0) + bytes);
  for (const { path, bytes } of files.filter((file) => isWithin(file.path, folder))) {
    add(folder, bytes);
    const names = path.slice(folder.length + 1).split("/");
    let entry = `${folder}/`;
    for (const [level, name] of names.slice(0, LISTED_LEVELS).entries()) {
      if (isHidden(name)) break;
      entry += level < names.length - 1 ? `${name}/` : name;
      add(entry, bytes);
    }
  }
  return [
    `Here're the files and directories up to ${LISTED_LEVELS} levels deep in ${folder}, excluding hidden items and node_modules:`,
    ...[...sizes.keys()].sort().map((path) => `${size(sizes.get(path) ?? 0)}\t${path}`),
  ].join("\n");
}

/** Lines `first` to `last`, counted from 1. */
export const numbered = (text: string, first: number, last: number) =>
  text
    .split("\n")
    .slice(first - 1, last)
    .map((line, index) => `${String(first + index).padStart(6)}\t${line}`)
    .join("\n");

export function fileView(path: string, text: string, range?: number[] | null): string {
  const lines = text.split("\n").length;
  const [start = 1, end = -1] = range ?? [];
  const first = Math.max(start, 1);
  const last = end === -1 ? lines : end;
  if (first > lines || last < first) {
    throw new AcervoError(
      "invalid_input",
      `Invalid \`view_range\` parameter: [${start}, ${end}]. It should be within the range of lines of the file: [1, ${lines}]`,
      "Leave it out to view the whole file.",
    );
  }
  return `Here's the content of ${path} with line numbers:\n${numbered(text, first, last)}`;
}
