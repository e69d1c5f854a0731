import { type CustomTypesConfig, types } from "pg";

// PostgreSQL's text cannot hold NUL, so it is stored behind a character that Unicode never assigns.
// A lone surrogate becomes U+FFFD on its way into UTF-8, as it does in SQLite.
const ESCAPE = "\uFDD0";

export function toStored(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(toStored);
  if (typeof value !== "string") return value;
  return value.replaceAll(ESCAPE, ESCAPE + ESCAPE).replaceAll("\0", `${ESCAPE}0`);
}

const fromStored = (text: string) =>
  text.replace(/\uFDD0([\uFDD00])/g, (_pair, second) => (second === "0" ? "\0" : ESCAPE));

const parsers = new Map<number, (text: string) => unknown>([
  [types.builtins.INT8, Number],
  [types.builtins.NUMERIC, Number],
  [types.builtins.TEXT, fromStored],
]);

/** Given to each connection, since the driver's global parsers belong to the host program. */
export const storedTypes: CustomTypesConfig = {
  getTypeParser: (id, format) => parsers.get(id) ?? types.getTypeParser(id, format),
};
