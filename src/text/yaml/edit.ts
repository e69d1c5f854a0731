import { isDeepStrictEqual } from "node:util";
import { isMap, isScalar, isSeq, type YAMLMap } from "yaml";
import { blockList, replaceFlowList } from "./edit-list.js";
import { type Entry, entryEnd, indentAt, indented, lineEnd, lineStart, splice } from "./source.js";
import { asRead, isAbsent, writeYaml } from "./write.js";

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
