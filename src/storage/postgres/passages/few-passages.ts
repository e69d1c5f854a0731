import { sql } from "kysely";
import type { PassageFilter, PassageQuery } from "../../passage-index.js";
import { type FewView, MOST_FEW, viewOfFew } from "../../scoring/few-passages.js";
import { parseIds } from "../../scoring/id-list.js";
import { termKey } from "../../scoring/term-key.js";
import type { Database } from "../../tables.js";
import { STATE, type State } from "./mirror.js";
import { parseUses, termsAmong } from "./postings.js";
import { oneRow } from "./statements.js";

export const isComparable = ({ model, width }: State, meaning: PassageQuery["meaning"]) =>
  meaning?.model === model && meaning.vector.length === width;

interface Row extends State {
  isFew: boolean;
  slots: Uint8Array | null;
  vectors: string | null;
  uses: string | null;
}

/** A view of the passages of the items that a filter admits, if they are at most `share` of all. */
export async function readFew(
  db: Database,
  filter: PassageFilter,
  share: number,
  { words = [], meaning }: Partial<PassageQuery>,
): Promise<FewView | undefined> {
  const keys = words.flat().map(termKey);
  const given = filter.items ? sql`UNION ALL SELECT id FROM (${filter.items}) AS given` : sql``;
  const uses = sql`'#' || place || (SELECT ${termsAmong(keys)} FROM passage_terms WHERE id = few.id)`;
  // OFFSET 0 keeps the joins on their indexes, however old the tables' statistics are.
  const row = await oneRow<Row>(
    db,
    sql`WITH most AS (
          SELECT least(${MOST_FEW}::integer, floor(coalesce(max(id), 0) * ${share}::float8))::integer AS most FROM passages),
        own AS (
          SELECT found.* FROM (
            SELECT id FROM items WHERE brain = ANY (${filter.inForceIn}::text[]) AND "inForce" = 1 ${given}
          ) AS admitted, LATERAL (SELECT id, slot, vector FROM passages WHERE item = admitted.id OFFSET 0) AS found
          LIMIT (SELECT most + 1 FROM most)),
        whole AS (
          TABLE own UNION
          SELECT found.* FROM own,
            LATERAL (SELECT id, slot, vector FROM passages WHERE item = 0 AND position = own.id OFFSET 0) AS found),
        few AS (SELECT *, row_number() OVER (ORDER BY id) AS place FROM whole),
        count AS (SELECT greatest((SELECT count(*) FROM own), (SELECT count(*) FROM few)) <= most AS "isFew" FROM most)
        SELECT state.*, "isFew", listed.* FROM (${STATE}) AS state, count, LATERAL (
          SELECT string_agg(slot, '' ORDER BY place) AS slots,
            string_agg(coalesce(vector, 0)::text, ',' ORDER BY place) AS vectors,
            ${keys.length > 0 ? sql`string_agg(${uses}, '')` : sql`NULL`} AS uses
          FROM few WHERE "isFew") AS listed`,
  );
  if (!row.isFew) return undefined;
  const usesOf = parseUses(row.uses);
  return viewOfFew(
    {
      slots: row.slots ?? new Uint8Array(0),
      vectors: parseIds(row.vectors),
      usesOf: (term) => usesOf(termKey(term)),
    },
    filter,
    isComparable(row, meaning),
  );
}
