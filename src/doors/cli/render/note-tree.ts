import type { NoteFolder, NoteTree } from "../../../index.js";
import { oneLine } from "./layout.js";
import { style } from "./style.js";

function renderFolder({ name, total, folders, notes }: NoteFolder): string[] {
  const entries = [
    ...folders.map(renderFolder),
    ...notes.map(({ title, ref, status }) => [
      `${oneLine(title)}  ${style.cyan(ref)}${status === "proposed" ? style.yellow("  proposed") : ""}`,
    ]),
  ];
  const branches = entries.flatMap((rows, index) => {
    const [first, rest] = index === entries.length - 1 ? ["└─ ", "   "] : ["├─ ", "│  "];
    return rows.map((row, line) => style.dim(line === 0 ? first : rest) + row);
  });
  return [`${style.bold(`${oneLine(name)}/`)}  ${style.dim(String(total))}`, ...branches];
}

export const renderNoteTree = ({ items }: NoteTree) =>
  items.flatMap(renderFolder).join("\n") ||
  "No notes found. Bring yours in with `acervo import PATH`.";
