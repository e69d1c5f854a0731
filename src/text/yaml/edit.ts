import { isDeepStrictEqual } from "node:util";
import {
  isCollection,
  isMap,
  isScalar,
  isSeq,
  type Pair,
  type ParsedNode,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { asRead, isAbsent, writeYaml } from "./write.js";

type Entry = Pair<ParsedNode, ParsedNode | null>;

/** A parsed map, with the source that its ranges point into. The source ends in a newline. */
interface Parsed {
  source: string;
  map: YAMLMap.Parsed | undefined;
  data: Record<string, unknown>;
}

/**
 * Sets or deletes one top-level key by splicing the source. The library's document API would
 * respace comments, reindent lists and refold long lines all through the file.
 */
export function setKey({ source, map, data }: Parsed, key: string, value: unknown): string {
  const entry = map?.items.find((item) => isScalar(item.key) && item.key.value === key);
  if (!entry && isAbsent(value)) return source;
  if (entry && value !== undefined && isDeepStrictEqual(data[key], asRead(value))) return source;
  if (map?.flow) return setInFlowMap(source, map, entry, key, value);
  const indent = map ? indentAt(source, map.range[0]) : "";
  if (!entry) return `${source}${indented(writeYaml({ [key]: value }), indent)}\n`;
  if (!isAbsent(value)) return replaceValue(source, entry, data[key], value, indent);
  const end = lineEnd(source, entryEnd(source, entry)) + 1;
  return splice(source, lineStart(source, entry.key.range[0]), end, "");
}

function replaceValue(source: string, entry: Entry, old: unknown, value: unknown, indent: string) {
  const node = entry.value;
  const afterColon = source.indexOf(":", entry.key.range[1]) + 1;
  const keyLineEnd = lineEnd(source, afterColon);
  const end = entryEnd(source, entry);
  const lastLineEnd = lineEnd(source, end);

  if (isSeq(node) && node.items.length > 0 && Array.isArray(value) && Array.isArray(old)) {
    if (node.flow) return replaceFlowList(source, node, old, value);
    return splice(source, keyLineEnd, lastLineEnd, blockList(source, node, keyLineEnd, old, value));
  }
  const keepsFlow = isMap(node) ? node.flow : isSeq(node) && node.flow && isFlatList(value);
  const yaml = writeYaml(value, keepsFlow ? "flow" : "block");
  const keyLine = source.slice(afterColon, keyLineEnd);
  const opensBlock = /^\s*(?:[|>][-+\d]*)?(\s+#.*|\s*)$/.exec(keyLine.slice(0, 1000));
  const comment = opensBlock ? (opensBlock[1] ?? "").trimEnd() : source.slice(end, lastLineEnd);
  if (typeof asRead(value) === "object" && !keepsFlow && yaml !== "{}") {
    return splice(source, afterColon, lastLineEnd, `${comment}\n${indented(yaml, `${indent}  `)}`);
  }
  const gap = opensBlock ? " " : (/^[ \t]+/.exec(keyLine)?.[0] ?? " ");
  return splice(source, afterColon, lastLineEnd, gap + yaml + comment);
}

function setInFlowMap(
  source: string,
  map: YAMLMap.Parsed,
  entry: Entry | undefined,
  key: string,
  value: unknown,
) {
  const index = entry ? map.items.indexOf(entry) : map.items.length;
  const previous = map.items[index - 1];
  const previousEnd = previous ? entryEnd(source, previous) : map.range[0] + 1;
  if (!entry) {
    const added = `${previous ? ", " : ""}${writeYaml({ [key]: value }, "flow").slice(1, -1)}`;
    return splice(source, previousEnd, previousEnd, added);
  }
  const end = entryEnd(source, entry);
  if (!isAbsent(value)) {
    return splice(source, entry.key.range[1], end, `: ${writeYaml(value, "flow")}`);
  }
  const next = map.items[index + 1];
  if (next) return splice(source, entry.key.range[0], next.key.range[0], "");
  return splice(source, previousEnd, previous ? end : map.range[1] - 1, "");
}

function isFlatList(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => typeof item !== "object");
}

/** Items that stay keep their own lines, and the comments above them. */
function blockList(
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

function replaceFlowList(source: string, list: YAMLSeq.Parsed, old: unknown[], items: unknown[]) {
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

function entryEnd(source: string, entry: Entry): number {
  return valueEnd(source, entry.value ?? entry.key);
}

/** Where a value's last character is. A node's own range runs on over comments and blank lines. */
function valueEnd(source: string, node: ParsedNode): number {
  if (isCollection(node) && !node.flow) {
    const last = node.items.at(-1);
    if (last) return "key" in last ? entryEnd(source, last) : valueEnd(source, last);
  }
  let end = node.range[1];
  while (/[ \t\r\n]/.test(source.charAt(end - 1))) end--;
  return end;
}

function lineStart(source: string, offset: number): number {
  return offset === 0 ? 0 : source.lastIndexOf("\n", offset - 1) + 1;
}

function lineEnd(source: string, offset: number): number {
  return source.indexOf("\n", offset);
}

function indentAt(source: string, offset: number): string {
  return /^ */.exec(source.slice(lineStart(source, offset), offset))?.[0] ?? "";
}

function indented(yaml: string, indent: string): string {
  return indent + yaml.replaceAll("\n", `\n${indent}`);
}

function splice(source: string, start: number, end: number, text: string): string {
  return source.slice(0, start) + text + source.slice(end);
}
