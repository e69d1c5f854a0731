import { isCollection, type Pair, type ParsedNode } from "yaml";

export type Entry = Pair<ParsedNode, ParsedNode | null>;

export function entryEnd(source: string, entry: Entry): number {
  return valueEnd(source, entry.value ?? entry.key);
}

/** Where a value's last character is. A node's own range runs on over comments and blank lines. */
export function valueEnd(source: string, node: ParsedNode): number {
  if (isCollection(node) && !node.flow) {
    const last = node.items.at(-1);
    if (last) return "key" in last ? entryEnd(source, last) : valueEnd(source, last);
  }
  let end = node.range[1];
  while (/[ \t\r\n]/.test(source.charAt(end - 1))) end--;
  return end;
}

export function lineStart(source: string, offset: number): number {
  return offset === 0 ? 0 : source.lastIndexOf("\n", offset - 1) + 1;
}

export function lineEnd(source: string, offset: number): number {
  return source.indexOf("\n", offset);
}

export function indentAt(source: string, offset: number): string {
  return /^ */.exec(source.slice(lineStart(source, offset), offset))?.[0] ?? "";
}

export function indented(yaml: string, indent: string): string {
  return indent + yaml.replaceAll("\n", `\n${indent}`);
}

export function splice(source: string, start: number, end: number, text: string): string {
  return source.slice(0, start) + text + source.slice(end);
}
