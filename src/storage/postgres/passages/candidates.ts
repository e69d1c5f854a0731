import { sql } from "kysely";
import type { Candidates, PassageQuery } from "../../passage-index.js";
import {
  type Fetched,
  gatherCandidates,
  type View,
  type Wanted,
} from "../../scoring/candidates.js";
import type { Database } from "../../tables.js";
import { integers, oneRow } from "./statements.js";
import { vectorText } from "./vector-sql.js";

/** Cosines travel as whole numbers, which are quicker to write. */
const COSINE_UNIT = 1e7;

interface Row {
  ids: number[] | null;
  cosines: number[] | null;
  /** The last two are of its item, if that is an indexed file. */
  details:
    | [
        id: number,
        speaker: string | null,
        lead: string,
        title: string | null,
        data: string | null,
      ][]
    | null;
}

async function fetch(
  db: Database,
  query: string | undefined,
  { vectors, passages }: Wanted,
): Promise<Fetched> {
  // Vectors have unit length, so their product is their cosine.
  const row = await oneRow<Row>(
    db,
    sql`SELECT json_agg(id) AS ids,
          json_agg((inner_product(embedding, ${query ?? null}::halfvec) * ${sql.lit(COSINE_UNIT)})::bigint) AS cosines,
          (SELECT json_agg(json_build_array(id, speaker, lead, title, data))
           FROM passages LEFT JOIN LATERAL (
             SELECT title, data FROM items WHERE message IS NULL AND items.id = item OFFSET 0) AS file ON true
           WHERE id = ANY (${integers(passages)})) AS details
        FROM passage_vectors
        WHERE id = ANY (${integers(vectors)})`,
  );
  const byId = new Map(row.ids?.map((id, at) => [id, (row.cosines?.[at] ?? 0) / COSINE_UNIT]));
  const details: Fetched["details"] = {};
  for (const [id, speaker, lead, path, data] of row.details ?? []) {
    if (speaker !== null) details[id] = { speaker };
    else if (path !== null && data !== null)
      details[id] = { file: { folder: JSON.parse(data).folder, path, lead } };
  }
  return { cosines: vectors.map((id) => byId.get(id) ?? Number.NaN), details };
}

export async function readCandidates(
  db: Database,
  view: View,
  query: PassageQuery,
): Promise<Candidates> {
  const vector = view.sketches && query.meaning && vectorText(query.meaning.vector);
  const gathering = gatherCandidates(view, query);
  for (let step = gathering.next(); ; ) {
    if (step.done) return step.value;
    step = gathering.next(await fetch(db, vector, step.value));
  }
}
