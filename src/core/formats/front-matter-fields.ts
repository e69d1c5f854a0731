import { parseStoredDate } from "../../text/dates/dates.js";
import { type Decision, type ItemType, type Status, statuses } from "../items/item.js";
import { lifeCycles, statusesOf } from "../items/life-cycles.js";

export const iso = (time: number) => new Date(time).toISOString();

/** The author of a file that names none: someone wrote it by hand. */
const UNKNOWN_AUTHOR = "person:unknown";

const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Reads front matter as people write it, and notes each value that it had to pass over. */
export class Fields {
  readonly problems: string[];
  readonly #values = new Map<string, unknown>();

  constructor(data: unknown, problems: string[] = []) {
    this.problems = problems;
    for (const [key, value] of Object.entries(isMap(data) ? data : {})) {
      this.#values.set(key.toLowerCase(), value);
    }
  }

  raw(key: string): unknown {
    return this.#values.get(key.toLowerCase());
  }

  text(key: string): string | undefined {
    const value = this.raw(key);
    return (typeof value === "string" && value.trim()) || undefined;
  }

  texts(...keys: string[]): (string | undefined)[] {
    return keys.map((key) => this.text(key));
  }

  /** A list, or one value, or values with commas between them. */
  list(key: string): string[] {
    const value = this.raw(key);
    const values = Array.isArray(value) ? value.flat(2) : (this.text(key)?.split(",") ?? []);
    return values.flatMap((entry) => (typeof entry === "string" && entry.trim()) || []);
  }

  /** A list of maps. A bare value stands for a map that holds it under `shortKey`. */
  maps(key: string, shortKey: string): Fields[] {
    const entries: unknown[] = [this.raw(key) ?? []].flat();
    return entries.map(
      (entry) => new Fields(isMap(entry) ? entry : { [shortKey]: entry }, this.problems),
    );
  }

  date(key: string): string | undefined {
    return this.#convert(key, "a date such as 2026-03-16", (text) => {
      const time = parseStoredDate(text);
      return time === undefined ? undefined : iso(time);
    });
  }

  /** A number from 0 to `most`. */
  number(key: string, most = Number.MAX_VALUE): number | undefined {
    const range = most === Number.MAX_VALUE ? "of 0 or more" : `from 0 to ${most}`;
    return this.#convert(key, `a number ${range}`, (text) => {
      const value = Number(text.replace(",", ".").replace(/\s?%$/, "e-2"));
      return value >= 0 && value <= most ? value : undefined;
    });
  }

  flag(key: string): boolean {
    return /^(true|yes|on|y|1)$/i.test(this.text(key) ?? "");
  }

  choice<Choice extends string>(key: string, choices: readonly Choice[]): Choice | undefined {
    return this.#convert(key, `one of ${choices.join(", ")}`, (text) =>
      choices.find((choice) => choice === text.toLowerCase()),
    );
  }

  tags(): string[] {
    return [...new Set(this.list("tags").map((tag) => tag.replace(/^#(?=.)/, "")))];
  }

  /** Who wrote it and where it stands. A status that makes no sense sends it to review. */
  standing(type: ItemType): { author: string; status: Status; decisions: Decision[] } {
    const name = this.text("author") ?? UNKNOWN_AUTHOR;
    const author = /^(person|agent):/.test(name) ? name : `person:${name}`;
    const { start } = lifeCycles[type];
    const choices = statusesOf(type);
    const written = this.choice("status", choices);
    const decisions = this.maps("decisions", "status").flatMap(readDecision);
    const decided = choices.find((status) => status === decisions.at(-1)?.status);
    const implied = decided ?? (author.startsWith("person:") ? start.person : start.agent);
    const status = written ?? (this.raw("status") === undefined ? implied : start.agent);
    return { author, status, decisions };
  }

  #convert<T>(key: string, expected: string, convert: (text: string) => T | undefined) {
    const text = this.text(key);
    const value = text === undefined ? undefined : convert(text);
    if (text !== undefined && value === undefined) {
      this.problems.push(`\`${key}: ${text.slice(0, 60)}\` is not ${expected}.`);
    }
    return value;
  }
}

function readDecision(fields: Fields): Decision[] {
  const status = fields.choice("status", statuses);
  const at = fields.date("at");
  if (!status || !at) return [];
  return [{ status, by: fields.text("by") ?? UNKNOWN_AUTHOR, at, reason: fields.text("reason") }];
}
