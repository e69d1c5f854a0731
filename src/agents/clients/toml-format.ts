import { isDeepStrictEqual } from "node:util";
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import {
  ConfigFault,
  type ConfigFormat,
  isObject,
  type KeyPath,
  splice,
  valueAt,
} from "./config-format.js";

interface Statement {
  path: KeyPath;
  node: AST.TOMLTable | AST.TOMLKeyValue;
}

function parse(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new ConfigFault(`is not valid TOML: ${error.message} on line ${error.lineNumber}`);
  }
}

const read = (text: string): unknown => getStaticTOMLValue(parse(text));
const startsWith = (path: KeyPath, start: KeyPath) => start.every((key, at) => path[at] === key);

/** Every table and every `key = value` line, in the order of the file. */
function statementsOf(text: string): Statement[] {
  const line = (above: KeyPath, node: AST.TOMLKeyValue): Statement => ({
    path: [...above, ...getStaticTOMLValue(node.key)],
    node,
  });
  return parse(text).body[0].body.flatMap((node) =>
    node.type === "TOMLTable"
      ? [{ path: node.resolvedKey, node }, ...node.body.map((one) => line(node.resolvedKey, one))]
      : [line([], node)],
  );
}

/** Strings and lists of them are written as in JSON. */
const written = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map(written).join(", ")}]` : JSON.stringify(value);

function refuseInline(statements: Statement[], path: KeyPath): void {
  const holder = statements.find(
    (one) =>
      one.node.type === "TOMLKeyValue" &&
      one.path.length < path.length &&
      startsWith(path, one.path),
  );
  if (!holder) return;
  const name = holder.path.join(".");
  throw new ConfigFault(`sets ${name} with "=", and Acervo edits only [${name}] tables`);
}

function addTable(text: string, path: KeyPath, fields: [string, unknown][]): string {
  refuseInline(statementsOf(text), path);
  const lines = fields.map(([key, value]) => `${key} = ${written(value)}`);
  const table = [`[${path.join(".")}]`, ...lines].join("\n");
  const end = text.trimEnd().length;
  return end === 0 ? `${table}\n${text}` : splice(text, end, end, `\n\n${table}`);
}

function setKey(text: string, table: KeyPath, key: string, value: unknown): string {
  const path = [...table, key];
  if (isDeepStrictEqual(valueAt(read(text), path), value)) return text;
  const statements = statementsOf(text);
  refuseInline(statements, path);
  const at = (wanted: KeyPath) => statements.find((one) => isDeepStrictEqual(one.path, wanted));
  const line = at(path)?.node;
  if (line?.type === "TOMLKeyValue") return splice(text, ...line.value.range, written(value));
  const end = at(table)?.node.range[1];
  if (end === undefined) throw new ConfigFault(`has no [${table.join(".")}] table to edit`);
  return splice(text, end, end, `\n${key} = ${written(value)}`);
}

function remove(text: string, path: KeyPath): string {
  if (valueAt(read(text), path) === undefined) return text;
  const statements = statementsOf(text);
  refuseInline(statements, path);
  const own = statements.filter((one) => startsWith(one.path, path)).map((one) => one.node);
  const outermost = own.filter((node) => !own.some((other) => other === node.parent));
  return outermost.reduceRight((edited, { range: [from, to] }) => {
    const before = edited.slice(0, from);
    const after = edited.slice(to);
    return from === 0 ? after.replace(/^\n/, "") : before.replace(/\n\n?$/, "") + after;
  }, text);
}

export const toml: ConfigFormat = {
  read,
  put(text, path, value) {
    const fields = Object.entries(isObject(value) ? value : {});
    if (valueAt(read(text), path) === undefined) return addTable(text, path, fields);
    return fields.reduce((edited, [key, inner]) => setKey(edited, path, key, inner), text);
  },
  remove,
};
