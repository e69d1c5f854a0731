import { sql } from "kysely";
import type { Candidates, PassageQuery } from "../../passage-index.js";
import { scoreKeywords, type UsesOf } from "../../scoring/keyword-scores.js";
import { medianCosine, medianSample } from "../../scoring/median-cosine.js";
import { type Span, shortlist, toCandidate, within, withWindows } from "../../scoring/shortlist.js";
import type { Database } from "../../tables.js";
import type { View } from "./mirror.js";
import { allRows, columnOf, integers } from "./statements.js";
import { VectorSearch } from "./vector-search.js";

interface Details {
  id: number;
  speaker: string | null;
  lead: string;
  /** The title and data of its item, if that is an indexed file. */
  title: string | null;
  data: string | null;
}

function readDetails(db: Database, ids: number[], spans: Span[]) {
  const column = columnOf(spans);
  const bounds = [0, 1, 2].map((at) => column("integer", (span) => span[at]));
  // OFFSET 0 keeps the joins on their indexes, however old the tables' statistics are.
  return allRows<Details>(
    db,
    sql`SELECT id, speaker, lead, title, data
        FROM passages LEFT JOIN LATERAL (
          SELECT title, data FROM items
          WHERE message IS NULL AND items.id = item AND type = 'file' OFFSET 0) AS file ON true
        WHERE id = ANY (${integers(ids)} || ARRAY(
          SELECT id FROM unnest(${sql.join(bounds)}) AS span (owner, low, high),
            LATERAL (SELECT id FROM passages
                     WHERE item = owner AND position BETWEEN low AND high OFFSET 0) AS around))`,
  );
}

function fileOf({ title, data, lead }: Details) {
  if (title === null || data === null) return undefined;
  const { folder }: { folder: string } = JSON.parse(data);
  return { folder, path: title, lead };
}

/** Gathers the best passages by words, by meaning and by date, and scores each in every way. */
export async function gatherCandidates(
  db: Database,
  { mirror, scope }: View,
  usesOf: UsesOf,
  query: PassageQuery,
): Promise<Candidates> {
  const { slots } = mirror;
  const { meaning, depth } = query;
  const isComparable = meaning?.model === mirror.model && meaning.vector.length === mirror.width;
  const search = isComparable ? new VectorSearch(db, mirror, meaning.vector) : undefined;
  const keywords = scoreKeywords(usesOf, slots, scope, query.words);
  const scores = { slots, keywords, cosines: search?.cosines, closestAt: new Map() };
  const nearest = async (ids: ArrayLike<number>) => (await search?.nearest(ids, depth)) ?? [];
  const closest = withWindows(
    scores,
    await nearest(scope.ids),
    await nearest(scope.windows),
    depth,
  );
  const dated = within(query.periods, slots, scope.ids);
  const near = new Set([...closest, ...(await nearest(dated))]);
  const { ids, spans } = shortlist(scores, { near: closest, dated }, query);
  const rows = (await readDetails(db, [...ids, ...near], spans))
    .filter(({ id }) => scope.allowed[id])
    .sort((a, b) => slots.compare(a.id, b.id));
  const sample = search ? medianSample(slots, scope.ids) : [];
  await search?.measure([...rows.map(({ id }) => id), ...sample]);
  return {
    medianCosine: search ? medianCosine(sample, search.cosines) : 0,
    passages: scope.ids.length,
    holders: keywords.holders,
    candidates: rows.map((row) =>
      toCandidate(scores, row.id, {
        speaker: row.speaker ?? undefined,
        file: fileOf(row),
        near: near.has(row.id),
      }),
    ),
  };
}
