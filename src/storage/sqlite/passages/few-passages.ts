import { parseIds } from "../../scoring/id-list.js";
import type { UsesOf } from "../../scoring/keyword-scores.js";
import { SLOT_WORDS, Slots } from "../../scoring/slots.js";
import { termKey } from "../../scoring/term-key.js";
import type { Connection } from "../connection.js";
import { BLOCK_ROWS } from "./mirror.js";
import { sketchField } from "./vector-codes.js";

/** Reading passages one by one pays up to this many of them, and this share of all. */
const MOST = 2000;
const MOST_SHARE = 0.05;
const SLOT_BYTES = SLOT_WORDS * Int32Array.BYTES_PER_ELEMENT;

interface FewPassages {
  /** With their windows, in rising order. */
  ids: Int32Array;
  /** Those of all other passages are blank. */
  slots: Slots;
  usesOf: UsesOf;
}

function slotsOf(connection: Connection, ids: Int32Array, size: number): Slots {
  // CROSS JOIN keeps the order of the list.
  const joined = connection.value<Uint8Array | null>(
    `SELECT CAST(group_concat(substr(data, value % ${BLOCK_ROWS} * ${SLOT_BYTES} + 1, ${SLOT_BYTES}), '') AS BLOB)
     FROM json_each(?) AS wanted CROSS JOIN slots ON slots.id = value / ${BLOCK_ROWS}`,
    `[${ids}]`,
  );
  const rows = joined ?? new Uint8Array(0);
  if (rows.length !== ids.length * SLOT_BYTES) throw new Error("The index has lost some slots.");
  const bytes = new Uint8Array(size * SLOT_BYTES);
  for (const [at, id] of ids.entries()) {
    bytes.set(rows.subarray(at * SLOT_BYTES, (at + 1) * SLOT_BYTES), id * SLOT_BYTES);
  }
  return new Slots({ size, ints: new Int32Array(bytes.buffer) });
}

/** Sketches that only name each passage's vector, which is enough where all are compared in full. */
export function bareSketches(connection: Connection, { ids, slots }: FewPassages) {
  const stride = sketchField.vector + 1;
  const ints = new Int32Array(slots.size * stride);
  const rows = connection.all<{ passage: number; vector: number }>(
    `SELECT passages.id AS passage, vectors.id AS vector FROM json_each(?) AS wanted
     CROSS JOIN passages ON passages.id = wanted.value CROSS JOIN vectors USING (content)`,
    `[${ids}]`,
  );
  for (const { passage, vector } of rows) ints[passage * stride + sketchField.vector] = vector;
  return { ints, stride };
}

/** Keys are all of one length and stand apart, so none is found inside or across others. */
function usesAmong(connection: Connection, ids: Int32Array): UsesOf {
  const json = connection.value<string>(
    `SELECT json_group_array(json_array(value, terms))
     FROM json_each(?) AS wanted CROSS JOIN passage_terms ON passage_terms.rowid = value`,
    `[${ids}]`,
  );
  const passages: [id: number, terms: string][] = JSON.parse(json ?? "[]");
  return (term) => {
    const key = termKey(term);
    const uses: number[] = [];
    for (const [id, terms] of passages) {
      for (let at = terms.indexOf(key); at >= 0; at = terms.indexOf(key, at + 1)) uses.push(id);
    }
    return Int32Array.from(uses);
  };
}

/**
 * What a search needs of these items' passages, if they are few. A one-off command is then
 * spared reading the slots, postings and sketches of the whole index.
 */
export function fewPassagesOf(connection: Connection, items: Int32Array): FewPassages | undefined {
  const size = (connection.value<number | null>("SELECT max(id) FROM passages") ?? 0) + 1;
  const most = Math.min(MOST, Math.floor(size * MOST_SHARE));
  if (items.length > most) return undefined;
  const listed = connection.value<string | null>(
    `WITH own AS (SELECT id FROM passages WHERE item IN (SELECT value FROM json_each(?)) LIMIT ?)
     SELECT group_concat(id) FROM
     (SELECT id FROM own UNION ALL SELECT id FROM passages WHERE item = 0 AND position IN own)`,
    `[${items}]`,
    most + 1,
  );
  const ids = parseIds(listed).sort();
  if (ids.length > most) return undefined;
  return { ids, slots: slotsOf(connection, ids, size), usesOf: usesAmong(connection, ids) };
}
