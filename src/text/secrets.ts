import { AcervoError } from "../errors.js";
import { findAssignedSecrets } from "./secret-assignments.js";
import { findShapedSecrets } from "./secret-shapes.js";
import { isSecretValue, kindOfName, REDACTED } from "./secret-values.js";

const MAX_PASSES = 5;
const MAX_DEPTH = 200;

/** Replaces each secret value with "[redacted]", and leaves its name and all else as it is. */
export function redact(text: string, { keepLines = false } = {}): { text: string; count: number } {
  const result = { text, count: 0 };
  // Taking one secret out can bare the edge of another that was written right against it.
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const next = redactOnce(result.text, keepLines);
    if (next.count === 0) break;
    result.text = next.text;
    result.count += next.count;
  }
  return result;
}

/** Redacts every string and key in nested arrays and plain objects. The input is not changed. */
export function redactDeep<T>(value: T): { value: T; count: number } {
  let count = 0;

  function scalar(item: string | number, key: string): unknown {
    const kind = kindOfName(key);
    if (kind && isSecretValue(String(item), kind)) {
      count++;
      return REDACTED;
    }
    if (typeof item === "number") return item;
    const header = /authori[sz]ation$|cookie$/i.exec(key.slice(-20))?.[0];
    const prefix = header ? `${header}: ` : "";
    const result = redact(prefix + item);
    count += result.count;
    return result.text.slice(prefix.length);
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
      entries.set(unique, walk(child, name, depth + 1));
    }
    return Object.fromEntries(entries);
  }

  const redacted = walk(value, "", 0) as T;
  return { value: redacted, count };
}

function redactOnce(text: string, keepLines: boolean): { text: string; count: number } {
  const spans = [...findShapedSecrets(text), ...findAssignedSecrets(text)];
  let kept = "";
  let from = 0;
  let count = 0;
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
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
