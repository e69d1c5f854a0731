import { type RawBuilder, sql } from "kysely";
import { rising } from "../../scoring/id-list.js";
import { type KeptList, KeptLists } from "../../scoring/kept-lists.js";
import type { UsesOf } from "../../scoring/keyword-scores.js";
import { termKey } from "../../scoring/term-key.js";
import type { Database } from "../../tables.js";
import { type Mirror, STATE, type State } from "./mirror.js";
import { oneRow } from "./statements.js";

/** The highest position that a tsvector holds. */
const MOST_USES = 16_383;
/** Keeps a tsvector under its limit of 1 MB. */
const MOST_TERMS = 50_000;
const ENTRY = /#(\d+)|'(\w+)':(\d+)/g;

/** Each term has one position, which is how often the passage uses it. */
export function toTsvector(keys: string): string {
  const counts = new Map<string, number>();
  for (const key of keys.match(/\w+/g) ?? []) counts.set(key, (counts.get(key) ?? 0) + 1);
  return [...counts]
    .slice(0, MOST_TERMS)
    .map(([key, count]) => `${key}:${Math.min(count, MOST_USES)}`)
    .join(" ");
}

/** A passage's `terms` as " 'key':count 'key':count", with these keys alone. */
export const termsAmong = (keys: string[]): RawBuilder<string> =>
  sql`ts_filter(setweight(terms, 'A', ${keys}::text[]), '{a}')::text`;

/** Reads "#id" before each passage's terms, into a passage's id for each use of a key. */
export function parseUses(text: string | null): (key: string) => Int32Array {
  const lists = new Map<string, number[]>();
  let id = 0;
  for (const [, passage, key, count] of (text ?? "").matchAll(ENTRY)) {
    if (key === undefined) id = Number(passage);
    else {
      const uses = lists.get(key) ?? [];
      for (let left = Number(count); left > 0; left--) uses.push(id);
      lists.set(key, uses);
    }
  }
  return (key) => rising(Int32Array.from(lists.get(key) ?? []));
}

type Lists = Map<string, KeptList<string>>;

async function readLists(db: Database, keys: string[], lists: Lists): Promise<void> {
  if (keys.length === 0) return;
  const { epoch, sequence, found } = await oneRow<State & { found: string | null }>(
    db,
    sql`SELECT *, (SELECT string_agg('#' || id || ${termsAmong(keys)}, '') FROM passage_terms
                   WHERE terms @@ ${keys.join(" | ")}::tsquery) AS found
        FROM (${STATE}) AS state`,
  );
  const usesOf = parseUses(found);
  for (const key of keys) lists.set(key, { uses: usesOf(key), epoch, sequence });
}

/** Where terms are used. A term is read through the GIN index once, and then patched. */
export class Postings {
  readonly #kept = new KeptLists<string>();

  /** Reads the lists that it lacks while the mirror catches up. */
  async read(db: Database, terms: string[], coming: Promise<Mirror>): Promise<UsesOf> {
    const keys = [...new Set(terms.map(termKey))];
    const lists: Lists = new Map();
    for (const key of keys) {
      const list = this.#kept.get(key);
      if (list) lists.set(key, list);
    }
    const missing = keys.filter((key) => !lists.has(key));
    const [{ state, recent }] = await Promise.all([coming, readLists(db, missing, lists)]);
    const outdated = [...lists].filter(
      ([, { epoch, sequence }]) => epoch !== state.epoch || sequence < recent.since,
    );
    await readLists(
      db,
      outdated.map(([key]) => key),
      lists,
    );
    for (const [key, list] of lists) {
      const { sequence } = state;
      const isBehind = list.sequence < sequence && list.sequence >= recent.since;
      const current = isBehind
        ? { ...list, sequence, uses: recent.patch(key, list.uses, list.sequence) }
        : list;
      lists.set(key, current);
      this.#kept.keep(key, current);
    }
    return (term) => lists.get(termKey(term))?.uses ?? new Int32Array(0);
  }
}
