import { isDeepStrictEqual } from "node:util";
import type { YAMLSeq } from "yaml";
import { indentAt, indented, lineEnd, splice, valueEnd } from "./source.js";
import { asRead, writeYaml } from "./write.js";

/** Items that stay keep their own lines, and the comments above them. */
export function blockList(
  source: string,
  list: YAMLSeq.Parsed,
  from: number,
  old: unknown[],
  items: unknown[],
) {
  const ends = list.items.map((item) => lineEnd(source, valueEnd(source, item)));
  const lines = ends.map((end, index) => source.slice(ends[index - 1] ?? from, end));
  const indent = indentAt(source, list.range[0]);
  const write = (item: unknown) => `\n${indented(writeYaml([item]), indent)}`;
  return reusing(lines, old, items, write).join("");
}

export function replaceFlowList(
  source: string,
  list: YAMLSeq.Parsed,
  old: unknown[],
  items: unknown[],
) {
  const write = (item: unknown) => writeYaml(item, "flow");
  const last = list.items.at(-1);
  if (last && startsWith(items, old)) {
    const added = items.slice(old.length).map(write).join(", ");
    const end = lineEnd(source, last.range[1]);
    if (end > list.range[1] - 1) return splice(source, last.range[1], last.range[1], `, ${added}`);
    const hasComma = /^\s*,/.test(source.slice(last.range[1], end));
    const line = `\n${indentAt(source, last.range[0]) || "  "}${hasComma ? `${added},` : `, ${added}`}`;
    return splice(source, end, end, line);
  }
  const written = list.items.map((item) => source.slice(item.range[0], item.range[1]));
  const text = `[${reusing(written, old, items, write).join(", ")}]`;
  return splice(source, list.range[0], list.range[1], text);
}

/** The source of each item: as it was `written` if it is among the `old` ones, else new. */
function reusing(
  written: string[],
  old: unknown[],
  items: unknown[],
  write: (item: unknown) => string,
) {
  if (startsWith(items, old)) return [...written, ...items.slice(old.length).map(write)];
  // Null items are not read, and would put the two lists out of step.
  if (written.length !== old.length) return items.map(write);
  const known = new Map(old.map((item, index) => [JSON.stringify(item), written[index]]));
  return items.map((item) => known.get(JSON.stringify(asRead(item))) ?? write(item));
}

function startsWith(items: unknown[], old: unknown[]): boolean {
  return isDeepStrictEqual(asRead(items.slice(0, old.length)), old);
}
