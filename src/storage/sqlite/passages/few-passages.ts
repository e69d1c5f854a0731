import type { PassageFilter } from "../../passage-index.js";
import { type FewView, MOST_FEW, viewOfFew } from "../../scoring/few-passages.js";
import { parseIds } from "../../scoring/id-list.js";
import type { UsesOf } from "../../scoring/keyword-scores.js";
import { SLOT_WORDS } from "../../scoring/slots.js";
import { termKey } from "../../scoring/term-key.js";
import type { Connection } from "../connection.js";
import { BLOCK_ROWS } from "./mirror.js";

const SLOT_BYTES = SLOT_WORDS * Int32Array.BYTES_PER_ELEMENT;

// CROSS JOIN keeps the order of a list.

function slotsOf(connection: Connection, ids: Int32Array): Uint8Array {
  const joined = connection.value<Uint8Array | null>(
    `SELECT CAST(group_concat(substr(data, value % ${BLOCK_ROWS} * ${SLOT_BYTES} + 1, ${SLOT_BYTES}), '') AS BLOB)
     FROM json_each(?) AS wanted CROSS JOIN slots ON slots.id = value / ${BLOCK_ROWS}`,
    `[${ids}]`,
  );
  const rows = joined ?? new Uint8Array(0);
  if (rows.length !== ids.length * SLOT_BYTES) throw new Error("The index has lost some slots.");
  return rows;
}

const vectorsOf = (connection: Connection, ids: Int32Array) =>
  parseIds(
    connection.value(
      `SELECT group_concat(coalesce(vectors.id, 0)) FROM json_each(?) AS wanted
       CROSS JOIN passages ON passages.id = wanted.value LEFT JOIN vectors USING (content)`,
      `[${ids}]`,
    ),
  );

/** Keys are all of one length and stand apart, so none is found inside or across others. */
function usesAmong(connection: Connection, ids: Int32Array): UsesOf {
  let passages: [id: number, terms: string][] | undefined;
  const read = () =>
    connection.value<string>(
      `SELECT json_group_array(json_array(key + 1, terms))
       FROM json_each(?) AS wanted CROSS JOIN passage_terms ON passage_terms.rowid = value`,
      `[${ids}]`,
    );
  return (term) => {
    passages ??= JSON.parse(read() ?? "[]");
    const key = termKey(term);
    const uses: number[] = [];
    for (const [id, terms] of passages ?? []) {
      for (let at = terms.indexOf(key); at >= 0; at = terms.indexOf(key, at + 1)) uses.push(id);
    }
    return Int32Array.from(uses);
  };
}

/** A view of the passages of the items that a filter admits, if they are at most `share` of all. */
export function readFew(
  connection: Connection,
  filter: PassageFilter,
  share: number,
  isComparable: boolean,
): FewView | undefined {
  const size = connection.value<number | null>("SELECT max(id) FROM passages") ?? 0;
  const most = Math.min(MOST_FEW, Math.floor(size * share));
  const given = filter.items?.compile();
  const ids = parseIds(
    connection.value(
      `WITH admitted AS (
         SELECT id FROM items WHERE brain IN (SELECT value FROM json_each(?)) AND inForce = 1
         ${given ? `UNION ALL SELECT id FROM (${given.sql})` : ""}),
       own AS (SELECT DISTINCT passages.id FROM admitted CROSS JOIN passages ON item = admitted.id LIMIT ?)
       SELECT group_concat(id) FROM
       (SELECT id FROM own UNION ALL SELECT id FROM passages WHERE item = 0 AND position IN own)`,
      JSON.stringify(filter.inForceIn),
      ...(given?.parameters ?? []),
      most + 1,
    ),
  ).sort();
  if (ids.length > most) return undefined;
  const [slots, vectors] = [slotsOf(connection, ids), vectorsOf(connection, ids)];
  return viewOfFew({ slots, vectors, usesOf: usesAmong(connection, ids) }, filter, isComparable);
}
