import { AcervoError } from "../../errors.js";
import { allMatches } from "./all-matches.js";
import { findAssignedSecrets } from "./assignments.js";
import { findNameEnds, kindOfName } from "./names.js";
import { findPlacedSecrets } from "./places.js";
import { findShapedSecrets } from "./shapes.js";
import { findTabledSecrets } from "./tables.js";
import { isSecretSetting, REDACTED, type Span } from "./values.js";

const MAX_PASSES = 5;
const MAX_DEPTH = 200;
const ESCAPE = /\\(?=_)/g;

export interface Secret {
  start: number;
  end: number;
  /** False for a key of a known shape. True for a value suspected from its form or context. */
  guess: boolean;
}

export interface Redaction {
  /** Leaves guesses as they are, as in what a person typed. */
  keepGuesses?: boolean;
  /** Keeps the line breaks inside a secret, so that line numbers hold. */
  keepLines?: boolean;
}

/** The secrets in a text, in order and each once. A guess may contain a known key. */
export function findSecrets(text: string): Secret[] {
  // Markdown that was made from a web page or a document has "\_" for each underscore.
  const escapes = Array.from(allMatches(text, ESCAPE), ({ index }, count) => index - count);
  if (escapes.length === 0) return findInPlainText(text);
  let passed = 0;
  return findInPlainText(text.replace(ESCAPE, "")).map(({ start, end, guess }) => {
    while ((escapes[passed] ?? Infinity) < start) passed++;
    let inside = passed;
    while ((escapes[inside] ?? Infinity) < end) inside++;
    return { start: start + passed, end: end + inside, guess };
  });
}

function findInPlainText(text: string): Secret[] {
  const nameEnds = findNameEnds(text);
  const guesses = [
    ...findAssignedSecrets(text, nameEnds),
    ...findTabledSecrets(text, nameEnds),
    ...findPlacedSecrets(text),
  ];
  const found = [...joined(findShapedSecrets(text), false), ...joined(guesses, true)];
  found.sort((a, b) => a.start - b.start || Number(a.guess) - Number(b.guess));
  let keysEnd = 0;
  return found.filter(({ end, guess }) => {
    if (!guess) keysEnd = end;
    return !guess || end > keysEnd;
  });
}

/** Makes one secret of the spans that overlap. */
function joined(spans: Span[], guess: boolean): Secret[] {
  const secrets: Secret[] = [];
  for (const [start, end] of spans.sort(([a], [b]) => a - b)) {
    const last = secrets.at(-1);
    if (last && start < last.end) last.end = Math.max(last.end, end);
    else secrets.push({ start, end, guess });
  }
  return secrets;
}

/** Replaces each secret value with "[redacted]", and leaves its name and all else as it is. */
export function redact(text: string, how: Redaction = {}): { text: string; count: number } {
  const result = { text, count: 0 };
  // Taking one secret out can expose the start or end of another that was written right against it.
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const next = redactOnce(result.text, how);
    if (next.count === 0) break;
    result.text = next.text;
    result.count += next.count;
  }
  return result;
}

/** Redacts every string and key in nested arrays and plain objects. The input is not changed. */
export function redactDeep<T>(value: T, how: Redaction = {}): { value: T; count: number } {
  let count = 0;

  function scalar(item: string | number, key: string): unknown {
    const kind = key && !how.keepGuesses ? kindOfName(key) : undefined;
    if (kind && isSecretSetting(String(item), kind)) {
      count++;
      return REDACTED;
    }
    if (typeof item === "number") return item;
    const header = /authori[sz]ation$|cookie$/i.exec(key.slice(-20))?.[0];
    const [before, after] = header ? [`${header}: "`, '"'] : ["", ""];
    const { text, count: found } = redact(before + item + after, how);
    count += found;
    return text.slice(before.length, text.length - after.length);
  }

  function walk(item: unknown, key: string, depth: number): unknown {
    if (depth > MAX_DEPTH) {
      const message = `A value is nested more than ${MAX_DEPTH} levels deep.`;
      throw new AcervoError("invalid_input", message, "Flatten it and try again.");
    }
    if (typeof item === "string" || typeof item === "number") return scalar(item, key);
    if (Array.isArray(item)) return item.map((element) => walk(element, key, depth + 1));
    if (!isPlainObject(item)) return item;
    const entries = new Map<unknown, unknown>();
    for (const [name, child] of Object.entries(item)) {
      const safe = scalar(name, "");
      // Two keys that were both secrets must stay two keys.
      const unique = entries.has(safe) ? `${safe} ${entries.size + 1}` : safe;
      // In { name: "DB_PASSWORD", value: "…" }, the value's name is beside it.
      const named = name === "value" && typeof item.name === "string" ? item.name : name;
      entries.set(unique, walk(child, named, depth + 1));
    }
    return Object.fromEntries(entries);
  }

  const redacted = walk(value, "", 0) as T;
  return { value: redacted, count };
}

function redactOnce(
  text: string,
  { keepGuesses, keepLines }: Redaction,
): { text: string; count: number } {
  const spans = findSecrets(text).filter(({ guess }) => !(guess && keepGuesses));
  let kept = "";
  let from = 0;
  let count = 0;
  for (const { start, end } of spans) {
    if (start >= from) {
      kept += text.slice(from, start) + REDACTED;
      count++;
    }
    if (keepLines) kept += text.slice(Math.max(from, start), end).replace(/[^\n]+/g, "");
    from = Math.max(from, end);
  }
  return { text: kept + text.slice(from), count };
}

function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || prototype === Object.prototype;
}
