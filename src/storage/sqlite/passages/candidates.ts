import type { Candidates, PassageQuery } from "../../passage-index.js";
import { type Fetched, gatherCandidates, type View } from "../../scoring/candidates.js";
import type { Connection } from "../connection.js";
import { dotProducts } from "./vector-codes.js";

function cosinesOf(connection: Connection, query: Float32Array, ids: number[]): Float32Array {
  // CROSS JOIN keeps the order of the list.
  const joined = connection.value<Uint8Array | null>(
    `SELECT CAST(group_concat(data, '') AS BLOB)
     FROM json_each(?) AS wanted CROSS JOIN vectors ON vectors.id = wanted.value`,
    `[${ids}]`,
  );
  const products = dotProducts(query, joined ?? new Uint8Array(0));
  if (products.length !== ids.length) throw new Error("The index has lost some vectors.");
  return products;
}

function detailsOf(connection: Connection, ids: number[]): Fetched["details"] {
  const json = connection.value<string>(
    `SELECT json_group_object(CAST(passages.id AS TEXT), json_object('speaker', speaker, 'file',
       CASE WHEN message IS NULL THEN json((
         SELECT json_object('folder', data ->> 'folder', 'path', title, 'lead', lead)
         FROM items WHERE items.id = item)) END))
     FROM json_each(?) AS wanted CROSS JOIN passages ON passages.id = wanted.value`,
    `[${ids}]`,
  );
  return JSON.parse(json ?? "{}");
}

export function readCandidates(
  connection: Connection,
  view: View,
  query: PassageQuery,
): Candidates {
  const gathering = gatherCandidates(view, query);
  for (let step = gathering.next(); ; ) {
    if (step.done) return step.value;
    const { vectors, passages } = step.value;
    step = gathering.next({
      cosines:
        query.meaning && vectors.length > 0
          ? cosinesOf(connection, query.meaning.vector, vectors)
          : [],
      details: passages.length > 0 ? detailsOf(connection, passages) : {},
    });
  }
}
