import { slugify } from "../file-names.js";
import { findSecrets, redact, redactDeep, type Secret } from "./secrets.js";
import { REDACTED } from "./values.js";

// A person's text is stored as typed, suspected secrets included. These are masked whenever an agent
// or a model reads it.

/** Identifiers and dates. Callers pass them to later calls, so they are never masked. */
const NAMING = new Set(
  "ref path folder cursor version brain type status author at created updated".split(" "),
);

export const mask = (text: string) => redact(text, { keepLines: true }).text;

/** The stem of a file that is named after a title. Agents read paths, so it holds no secret. */
export const titleSlug = (title: string) => slugify(mask(title));

/** Masks all the prose in a result, however deep. */
export function maskAll<T>(value: T): T {
  if (typeof value === "string") return mask(value) as T;
  if (Array.isArray(value)) return value.map(maskAll) as T;
  if (value === null || value === undefined) return value;
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  const fields = Object.entries(value).map(([key, field]) => {
    // Its keys are the writer's own, and one may say that its value is a secret.
    if (key === "payload") return [key, redactDeep(field).value];
    return [key, NAMING.has(key) && typeof field === "string" ? field : maskAll(field)];
  });
  return Object.fromEntries(fields);
}

/** Finds a text's secrets in its pieces. What gives one away, such as a table's head, may be outside them. */
export function partScanner(whole: string): (part: string) => Secret[] {
  const secrets = findSecrets(whole);
  return (part) => {
    const from = secrets.length > 0 ? whole.indexOf(part) : -1;
    const found = secrets.map(({ start, end, guess }) => {
      // A quote may be spaced otherwise than its source, and then each value is looked for.
      const at = from < 0 ? part.indexOf(whole.slice(start, end)) : start - from;
      const to = from < 0 && at < 0 ? 0 : at + end - start;
      return { start: Math.max(0, at), end: Math.min(part.length, to), guess };
    });
    return found.filter(({ start, end }) => start < end).sort((a, b) => a.start - b.start);
  };
}

/** Masks pieces of one text as the whole would be. */
export function partMasker(whole: string): (part: string) => string {
  const secretsIn = partScanner(whole);
  return (part) => {
    let [masked, at] = ["", 0];
    for (const { start, end } of secretsIn(part)) {
      if (start >= at) masked += part.slice(at, start) + REDACTED;
      at = Math.max(at, end);
    }
    return mask(masked + part.slice(at));
  };
}

/** The word before a position, such as `DB_PASSWORD=`. */
const wordBefore = (text: string, at: number) =>
  /\S*\p{L}\S*[ \t]*$/u.exec(text.slice(Math.max(0, at - 60), at))?.[0];

/** Puts back each secret that still follows its word, unless that word is before two of them. */
function unmaskByWord(edited: string, original: string): string {
  const values = new Map<string | undefined, string>();
  for (const { start, end } of findSecrets(original)) {
    const [word, value] = [wordBefore(original, start), original.slice(start, end)];
    if (word) values.set(word, (values.get(word) ?? value) === value ? value : REDACTED);
  }
  return edited.replaceAll(REDACTED, (_, at) => values.get(wordBefore(edited, at)) ?? REDACTED);
}

/**
 * An edit that was made on masked text, with the original of each secret that it kept. Those that
 * cannot be told apart stay masked, and so does all of it if the edit would expose a secret.
 */
export function unmask(edited: string, original: string): string {
  if (!edited.includes(REDACTED)) return edited;
  const typed = original.split("\n");
  const originals = new Map<string, string[]>();
  for (const [at, line] of mask(original).split("\n").entries()) {
    if (!line.includes(REDACTED)) continue;
    if (!originals.get(line)?.push(typed[at] ?? line)) originals.set(line, [typed[at] ?? line]);
  }
  const lines = edited.split("\n");
  const kept = new Map<string, number>();
  for (const line of lines) kept.set(line, (kept.get(line) ?? 0) + 1);
  for (const [line, all] of originals) if (kept.get(line) !== all.length) originals.delete(line);
  const restored = lines.map((line) => originals.get(line)?.shift() ?? line).join("\n");
  const masked = mask(edited);
  return [unmaskByWord(restored, original), restored].find((one) => mask(one) === masked) ?? edited;
}
