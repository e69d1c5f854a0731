import { isDeepStrictEqual } from "node:util";
import { AcervoError } from "../../errors.js";
import { countLines } from "../line-count.js";
import { setKey } from "./edit.js";
import { type Fields, readYaml } from "./read.js";
import { readSimpleYaml } from "./simple.js";
import { asRead, isAbsent, writeYaml } from "./write.js";

export interface ParsedMarkdown {
  /** Every scalar is the string that was written. Nulls are left out, in lists too. */
  data: Record<string, unknown>;
  body: string;
  /** The body's first line in the file, from 1. */
  bodyLine: number;
  /** Why the front matter is broken. `data` then holds what its simple lines say. */
  problem?: string;
}

// After blank lines, "---" is more likely a rule than a fence, unless a key follows.
const OPENING = /^\ufeff?(?:---[ \t]*\r?\n|\s{1,20}(?<=\n)---[ \t]*\r?\n(?=[\w-]+:))/;
const MAX_RESCUED_LINES = 200;

/** Splits a markdown file into its front matter and its body. Never throws. */
export function parseMarkdown(text: string): ParsedMarkdown {
  const parts = split(text);
  if (!parts) return { data: {}, body: text, bodyLine: 1 };
  const { source, body } = parts;
  const bodyLine = countLines(text, 0, text.length - body.length - 1) + 2;
  const simple = readSimpleYaml(source);
  if (simple) return { data: simple, body, bodyLine };
  const reading = readYaml(source);
  if (reading.fault === undefined) return { data: reading.data, body, bodyLine };
  return { data: rescue(source), body, bodyLine, problem: describe(parts, reading) };
}

/** A whole file. Undefined values and empty lists are left out. */
export function renderMarkdown(data: Record<string, unknown>, body: string): string {
  const entries = Object.entries(data).filter(([, value]) => !isAbsent(value));
  const source = entries.length > 0 ? `${writeYaml(Object.fromEntries(entries))}\n` : "";
  return `---\n${source}---\n${endingInNewline(body)}`;
}

/**
 * Sets top-level keys, and the body if one is given, in text with LF line ends. Undefined or an
 * empty list deletes a key. Every byte outside the lines of the changed keys stays as it is.
 */
export function editMarkdown(
  text: string,
  changes: Record<string, unknown>,
  body?: string,
): string {
  const existing = split(text);
  const parts = existing ?? { opening: "---\n", source: "", closing: "---\n", body: text };
  let { source } = parts;
  let reading = readYaml(source);
  if (reading.fault !== undefined) {
    throw new AcervoError("conflict", describe(parts, reading), "Mend that line, then try again.");
  }
  for (const [key, value] of Object.entries(changes)) {
    const edited = setKey({ ...reading, source }, key, value);
    if (edited === source) continue;
    const expected = asRead({ ...reading.data, [key]: isAbsent(value) ? undefined : value });
    source = edited;
    reading = readYaml(source);
    if (reading.fault !== undefined || !isDeepStrictEqual(reading.data, expected)) {
      throw new AcervoError(
        "conflict",
        `"${key}" cannot be changed without harm to the rest of the front matter.`,
        'Write it as a plain "key: value" line, with no YAML anchor, then try again.',
      );
    }
  }
  const newBody = body === undefined ? parts.body : endingInNewline(body);
  if (!existing && source === "" && !split(newBody)) return newBody;
  const closing = newBody === "" ? parts.closing : endingInNewline(parts.closing);
  return parts.opening + source + closing + newBody;
}

interface Parts {
  opening: string;
  source: string;
  closing: string;
  body: string;
}

function split(text: string): Parts | undefined {
  const opening = OPENING.exec(text)?.[0];
  if (opening === undefined) return undefined;
  const fence = /\n((?:---|\.\.\.)[ \t]*(?:\r?\n|$))/g;
  fence.lastIndex = opening.length - 1;
  const match = fence.exec(text);
  if (!match) return undefined;
  const source = text.slice(opening.length, match.index + 1);
  return { opening, source, closing: match[1] ?? "", body: text.slice(fence.lastIndex) };
}

function describe({ opening, source }: Parts, reading: { fault: string; offset: number }): string {
  const offset = opening.length + Math.min(reading.offset, source.length - 1);
  const line = countLines(opening + source, 0, offset) + 1;
  return `The front matter is broken at line ${line}: ${reading.fault}.`;
}

/** Reads each `key: value` line alone. The first of a repeated key wins, as "ours" does in git. */
function rescue(source: string): Fields {
  const fields: Fields = {};
  for (const line of source.split("\n", MAX_RESCUED_LINES)) {
    const [, key, written] = /^([\p{L}\p{N}][\p{L}\p{N}_ -]{0,99}):[ \t](.*)/u.exec(line) ?? [];
    if (key === undefined || written === undefined || Object.hasOwn(fields, key)) continue;
    const reading = line.length > 4000 ? undefined : readYaml(`value: ${written}`);
    const value = reading && reading.fault === undefined ? reading.data.value : written.trim();
    if (value !== undefined && value !== "") fields[key] = value;
  }
  return fields;
}

function endingInNewline(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n") end--;
  return end === 0 ? "" : `${text.slice(0, end)}\n`;
}
