import { isDeepStrictEqual } from "node:util";
import {
  createScanner,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import {
  type Blanks,
  ConfigFault,
  type ConfigFormat,
  isObject,
  type KeyPath,
  splice,
} from "./config-format.js";

// The library's own `modify` reformats neighbouring lines and drops the comments beside a removal.

const endOf = (node: Node) => node.offset + node.length;
const inside = (text: string, node: Node) => text.slice(node.offset + 1, endOf(node) - 1);
const indentAt = (text: string, offset: number) =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";

function parse(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split("\n").length;
    const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&");
    throw new ConfigFault(`is not valid JSON: ${cause.toLowerCase()} on line ${line}`);
  }
  if (root && root.type !== "object") throw new ConfigFault("does not hold a JSON object");
  return root;
}

/** Of two equal keys the last counts, as it does for the clients. */
function childOf(node: Node | undefined, key: string | number): Node | undefined {
  if (typeof key === "number") return node?.type === "array" ? node.children?.[key] : undefined;
  if (node?.type !== "object") return undefined;
  return node.children?.findLast((member) => member.children?.[0]?.value === key)?.children?.[1];
}

const nodeAt = (text: string, path: KeyPath) => path.reduce(childOf, parse(text));

/** The commas and comments between two values. */
function tokensIn(text: string, from: number, to: number): { text: string; at: number }[] {
  const gap = text.slice(from, to);
  const scanner = createScanner(gap);
  const tokens = [];
  while (scanner.getPosition() < gap.length) {
    scanner.scan();
    const token = gap.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (token.trim()) tokens.push({ text: token, at: from + scanner.getTokenOffset() });
  }
  return tokens;
}

const commaIn = (text: string, from: number, to: number) =>
  tokensIn(text, from, to).find((token) => token.text === ",")?.at;

function append(text: string, holder: Node, key: string | number, value: unknown): string {
  const label = typeof key === "string" ? `${JSON.stringify(key)}: ` : "";
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = indentAt(text, holder.offset);
  const last = holder.children?.at(-1);
  const indent = last ? indentAt(text, last.offset) : outer + step;
  const block = `\n${label}${JSON.stringify(value, null, step)}`.replaceAll("\n", `\n${indent}`);
  const content = inside(text, holder);
  const close = endOf(holder) - 1;
  if (!content.trim()) return splice(text, holder.offset + 1, close, `${block}\n${outer}`);
  const member = content.includes("\n") ? block : ` ${label}${JSON.stringify(value)}`;
  const at = holder.offset + 1 + content.trimEnd().length;
  if (!last) return splice(text, at, at, member);
  if (commaIn(text, endOf(last), close) !== undefined) return splice(text, at, at, `${member},`);
  return splice(splice(text, at, at, member), endOf(last), endOf(last), ",");
}

const nested = (path: KeyPath, value: unknown) =>
  path.reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value);

function put(text: string, path: KeyPath, value: unknown, blanks: Blanks): string {
  let node = parse(text);
  if (!node) return `${JSON.stringify(nested(path, value), null, 2)}\n${text}`;
  for (const [depth, key] of path.entries()) {
    const above = path.slice(0, depth);
    if (node.type !== (typeof key === "number" ? "array" : "object")) {
      const kind = typeof key === "number" ? "a list" : "an object";
      throw new ConfigFault(`has a "${above.join(".")}" that is not ${kind}`);
    }
    const child = childOf(node, key);
    if (!child) {
      if (!inside(text, node).trim()) blanks.keep(above, inside(text, node));
      return append(text, node, key, nested(path.slice(depth + 1), value));
    }
    node = child;
  }
  if (isObject(value) && node.type === "object") {
    return Object.entries(value).reduce(
      (edited, [key, inner]) => put(edited, [...path, key], inner, blanks),
      text,
    );
  }
  if (isDeepStrictEqual(getNodeValue(node), value)) return text;
  return splice(text, node.offset, endOf(node), JSON.stringify(value));
}

function cut(text: string, member: Node, holder: Node): string {
  const siblings = holder.children ?? [];
  const index = siblings.indexOf(member);
  const previous = siblings[index - 1];
  const gapStart = previous ? endOf(previous) : holder.offset + 1;
  const after = commaIn(text, endOf(member), siblings[index + 1]?.offset ?? endOf(holder) - 1);
  const before = after === undefined ? commaIn(text, gapStart, member.offset) : undefined;
  let edited = after === undefined ? text : splice(text, after, after + 1);
  // The line end that closes a comment has to stay, unless another follows.
  const closesComment =
    tokensIn(text, gapStart, member.offset).at(-1)?.text.startsWith("//") &&
    !/^[ \t]*[\r\n]/.test(edited.slice(endOf(member)));
  const from = closesComment ? member.offset : text.slice(0, member.offset).trimEnd().length;
  edited = splice(edited, from, endOf(member));
  return before === undefined ? edited : splice(edited, before, before + 1);
}

function remove(text: string, path: KeyPath, blanks: Blanks): string {
  const node = nodeAt(text, path);
  if (!node) return text;
  const member = node.parent?.type === "property" ? node.parent : node;
  if (!member.parent) {
    return text.slice(0, node.offset) + text.slice(endOf(node)).replace(/^\n/, "");
  }
  const edited = cut(text, member, member.parent);
  const above = path.slice(0, -1);
  const holder = nodeAt(edited, above);
  if (!holder || inside(edited, holder).trim()) return edited;
  const space = blanks.take(above);
  if (space === undefined) return remove(edited, above, blanks);
  return splice(edited, holder.offset + 1, endOf(holder) - 1, space);
}

export const jsonc: ConfigFormat = {
  read(text) {
    const root = parse(text);
    return root ? getNodeValue(root) : {};
  },
  put,
  remove,
};
