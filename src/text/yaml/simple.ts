import type { Fields } from "./read.js";

const LINE = /^( {2}- | {4}|)(?:([A-Za-z][\w-]{0,99}):(?: |$))?(.*)$/;
const NOT_PLAIN = /^[\s\-?:,[\]{}#&*!|>'"%@`]|:\s|\s#|[\s:]$|[\p{Cc}\ufeff]/u;

/**
 * Reads the shapes that Acervo itself writes: scalars, lists of scalars and lists of flat maps, one
 * to a line. Gives undefined for anything else. With the `yaml` library alone, indexing 2,000
 * memories takes a third more CPU time (5.1 s against 3.8 s, `acervo sync` without vectors).
 */
export function readSimpleYaml(source: string): Fields | undefined {
  const fields: Fields = {};
  let list: unknown[] | undefined;
  let item: Fields | undefined;
  for (const line of source.split("\n")) {
    if (line === "") continue;
    const [, indent, key, written] = LINE.exec(line) ?? [];
    if (written === undefined) return undefined;
    const isTop = indent === "";
    if (isTop && (key === undefined || key in fields || list?.length === 0)) return undefined;
    const value = simpleScalar(written);
    if (isTop && key !== undefined) {
      list = written === "" ? [] : undefined;
      item = undefined;
      fields[key] = list ?? value;
      if (list) continue;
    } else if (indent === "  - " && list) {
      item = key === undefined ? undefined : { [key]: value };
      list.push(item ?? value);
    } else if (indent === "    " && item && key !== undefined && !(key in item)) {
      item[key] = value;
    } else {
      return undefined;
    }
    if (value === undefined) return undefined;
  }
  return list?.length === 0 ? undefined : fields;
}

export function isNull(plainScalar: string): boolean {
  return plainScalar === "" || plainScalar === "~" || plainScalar === "null";
}

function simpleScalar(written: string): string | undefined {
  if (/^"[^"\\\p{Cc}]*"$/u.test(written)) return written.slice(1, -1);
  return isNull(written) || NOT_PLAIN.test(written) ? undefined : written;
}
