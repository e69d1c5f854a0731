import { type RawBuilder, sql } from "kysely";
import { CLAIM_MS } from "../../passage-identity.js";
import type { Unembedded, VectorModel } from "../../passage-index.js";
import { SETTLED_CENTRE } from "../../scoring/sketches.js";
import type { Database } from "../../tables.js";
import { allRows, integers, oneRow, takeIds } from "./statements.js";
import { SKETCH_OF_EMBEDDING, sketchOfVector, vectorText } from "./vector-sql.js";

/** By the database's clock, which every server shares. */
const NOW = sql`(extract(epoch FROM statement_timestamp()) * 1000)::float8`;

export async function storedModel(db: Database): Promise<VectorModel | undefined> {
  const query = sql`SELECT model AS id, width FROM passage_state WHERE model IS NOT NULL`;
  return (await allRows<VectorModel>(db, query))[0];
}

export async function isInUse(db: Database, { id, width }: VectorModel): Promise<boolean> {
  const stored = await storedModel(db);
  return stored?.id === id && stored.width === width;
}

/** Drops every vector, and makes the column fit the model. */
export async function changeModel(db: Database, { id, width }: VectorModel): Promise<void> {
  const statements = [
    sql`UPDATE passage_state
        SET epoch = epoch + 1, rebuilding = model IS NOT NULL, model = ${id}, width = ${width},
          centred_on = 0, centre = ${vectorText(new Float32Array(width))}::halfvec`,
    sql`UPDATE passages SET vector = NULL, sketch = NULL, claimed = 0 WHERE vector IS NOT NULL OR claimed > 0`,
    sql`TRUNCATE passage_vectors, free_vector_ids`,
    sql`ALTER TABLE passage_vectors ALTER embedding TYPE halfvec(${sql.lit(width)})`,
  ];
  for (const statement of statements) await statement.execute(db);
}

async function recentre(db: Database): Promise<void> {
  await sql`UPDATE passage_state SET epoch = epoch + 1,
              (centred_on, centre) = (SELECT count(*), avg(embedding) FROM passage_vectors)`.execute(
    db,
  );
  await sql`UPDATE passages SET sketch = ${sketchOfVector(sql`vector`)} WHERE vector IS NOT NULL`.execute(
    db,
  );
}

export async function claim(
  db: Database,
  limit: number,
  among: number[] | undefined,
): Promise<Unembedded[]> {
  const choice = among ? sql`id = ANY (${integers(among)})` : sql`claimed < ${NOW} - ${CLAIM_MS}`;
  return allRows<Unembedded>(
    db,
    sql`WITH claimed AS (
          UPDATE passages SET claimed = ${NOW} WHERE id = ANY (ARRAY(
            SELECT id FROM passages WHERE vector IS NULL AND ${choice}
            ORDER BY item = 0, at DESC LIMIT ${limit} FOR UPDATE SKIP LOCKED))
          RETURNING CASE item WHEN 0 THEN position ELSE id END AS owner,
            json_build_array(content, CASE item WHEN 0 THEN reach END) AS part)
        SELECT passage.*, parts
        FROM (SELECT owner, json_agg(part) AS parts FROM claimed GROUP BY owner) AS wanted,
          LATERAL (SELECT item, lead, text, reach FROM passages WHERE id = owner LIMIT 1) AS passage`,
  );
}

/** Returns how many passages gained a vector. */
export async function storeVectors(
  db: Database,
  vectors: Map<string, Float32Array>,
  sequence: number,
): Promise<number> {
  // Looked up by content alone, as the backlog's own index may be far longer than its statistics say.
  const waiting = await allRows<{ content: string; ids: number[] }>(
    db,
    sql`SELECT content, ids FROM unnest(${[...vectors.keys()]}::text[]) AS wanted (content),
          LATERAL (SELECT array_agg(id) FILTER (WHERE vector IS NULL) AS ids FROM passages
                   WHERE passages.content = wanted.content) AS holders
        WHERE ids IS NOT NULL`,
  );
  if (waiting.length === 0) return 0;
  const ids = await takeIds(db, "passage_vectors", "free_vector_ids", waiting.length);
  const texts = waiting.map(({ content }) => vectorText(vectors.get(content) ?? Float32Array.of()));
  const passages = integers(waiting.flatMap((one) => one.ids));
  const theirVectors = integers(waiting.flatMap((one, at) => one.ids.map(() => ids[at] ?? 0)));
  const { stored, isOffCentre } = await oneRow<{ stored: number; isOffCentre: boolean }>(
    db,
    sql`WITH added AS (
          INSERT INTO passage_vectors SELECT id, content, embedding::halfvec
          FROM unnest(${integers(ids)}, ${waiting.map((one) => one.content)}::text[], ${texts}::text[])
            AS made (id, content, embedding)
          RETURNING id AS vector, ${sql.raw(SKETCH_OF_EMBEDDING)} AS sketch),
        attached AS (
          UPDATE passages SET vector = made.vector, sketch = added.sketch, sequence = ${sequence}
          FROM unnest(${passages}, ${theirVectors}) AS made (id, vector) JOIN added USING (vector)
          WHERE passages.id = made.id AND passages.id = ANY (${passages}) RETURNING 1),
        finished AS (
          UPDATE passage_state SET rebuilding = false
          WHERE rebuilding AND NOT EXISTS (SELECT FROM passages WHERE vector IS NULL AND id <> ALL (${passages})))
        SELECT (SELECT count(*)::integer FROM attached) AS stored,
          CASE WHEN centred_on < ${SETTLED_CENTRE}
            THEN (SELECT count(*) FROM passage_vectors) + ${ids.length} > 2 * centred_on END AS "isOffCentre"
        FROM passage_state`,
  );
  if (isOffCentre) await recentre(db);
  return stored;
}

/** Drops those of the chosen vectors that no passage uses. */
export async function dropUnused(db: Database, chosen: RawBuilder<unknown>): Promise<void> {
  await sql`WITH gone AS (
              DELETE FROM passage_vectors WHERE ${chosen} AND NOT EXISTS (
                SELECT FROM passages WHERE passages.content = passage_vectors.content)
              RETURNING id)
            INSERT INTO free_vector_ids SELECT id FROM gone`.execute(db);
}
