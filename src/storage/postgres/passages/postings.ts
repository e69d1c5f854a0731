import { type RawBuilder, sql } from "kysely";
import { KeptLists } from "../../scoring/kept-lists.js";
import type { UsesOf } from "../../scoring/keyword-scores.js";
import { termKey } from "../../scoring/term-key.js";
import type { Database } from "../../tables.js";
import type { Mirror } from "./mirror.js";
import { integers, oneRow } from "./statements.js";

/** The highest position that a tsvector holds. */
const MOST_USES = 16_383;
/** Keeps a tsvector under its limit of 1 MB. */
const MOST_TERMS = 50_000;
/** With more changed passages than this, a list is read anew. */
const MOST_PATCHED = 3000;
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

/** Gives "#id 'key':count 'key':count" for the passages chosen, with these keys alone. */
const entries = (keys: string[], chosen: RawBuilder<unknown>) =>
  keys.length === 0
    ? sql`''`
    : sql`(SELECT string_agg('#' || id || ts_filter(setweight(terms, 'A', ${keys}::text[]), '{a}')::text, '')
           FROM passage_terms WHERE ${chosen})`;

function parseEntries(text: string): Map<string, number[]> {
  const lists = new Map<string, number[]>();
  let id = 0;
  for (const [, passage, key, count] of text.matchAll(ENTRY)) {
    if (key === undefined) id = Number(passage);
    else {
      const uses = lists.get(key) ?? [];
      for (let left = Number(count); left > 0; left--) uses.push(id);
      lists.set(key, uses);
    }
  }
  return lists;
}

function changedSince({ stamps }: Mirror, sequence: number): number[] {
  const changed: number[] = [];
  for (let id = 1; id < stamps.length; id++) if ((stamps[id] ?? 0) > sequence) changed.push(id);
  return changed;
}

function patch(kept: Int32Array, fresh: number[], { stamps }: Mirror, since: number): Int32Array {
  const uses = new Int32Array(kept.length + fresh.length);
  uses.set(fresh);
  let count = fresh.length;
  for (let at = 0; at < kept.length; at++) {
    const id = kept[at] ?? 0;
    if ((stamps[id] ?? 0) <= since) uses[count++] = id;
  }
  return uses.subarray(0, count);
}

/** Where terms are used. A common term is read through the GIN index once, and then patched. */
export class Postings {
  readonly #kept = new KeptLists<string>();

  /** Call it before the snapshot begins, so that no list is newer than the snapshot. */
  prepare(terms: string[]): (db: Database, mirror: Mirror) => Promise<UsesOf> {
    const keys = [...new Set(terms.map(termKey))];
    const earlier = keys.map((key) => ({ key, list: this.#kept.get(key) }));
    return async (db, mirror) => {
      const { epoch, sequence } = mirror;
      const usable = earlier
        .flatMap(({ key, list }) =>
          list?.epoch === epoch && list.sequence <= sequence ? { key, ...list } : [],
        )
        .sort((a, b) => a.sequence - b.sequence);
      let changed: number[] = [];
      for (let oldest = usable[0]; oldest; oldest = usable[0]) {
        changed = oldest.sequence === sequence ? [] : changedSince(mirror, oldest.sequence);
        if (changed.length <= MOST_PATCHED) break;
        usable.shift();
      }
      const kept = new Map(usable.map((list) => [list.key, list]));
      const missing = keys.filter((key) => !kept.has(key));
      const stale = usable.filter((list) => list.sequence < sequence).map(({ key }) => key);
      const fresh = await this.#read(db, missing, stale, stale.length > 0 ? changed : []);

      const lists = new Map<string, Int32Array>();
      for (const key of keys) {
        const [list, found = []] = [kept.get(key), fresh.get(key)];
        let uses = list?.uses ?? Int32Array.from(found);
        if (list && list.sequence < sequence) {
          uses = patch(uses, found, mirror, usable[0]?.sequence ?? 0);
        }
        lists.set(key, uses);
        this.#kept.keep(key, { uses, epoch, sequence });
      }
      return (term) => lists.get(termKey(term)) ?? new Int32Array(0);
    };
  }

  async #read(db: Database, missing: string[], stale: string[], changed: number[]) {
    if (missing.length + stale.length === 0) return new Map<string, number[]>();
    const whole = entries(missing, sql`terms @@ ${missing.join(" | ")}::tsquery`);
    const patches = entries(stale, sql`id = ANY (${integers(changed)})`);
    const query = sql`SELECT concat(${whole}, ${patches}) AS found`;
    return parseEntries((await oneRow<{ found: string }>(db, query)).found);
  }
}
