import { type RawBuilder, sql } from "kysely";
import { digest } from "../../../text/digest.js";
import { embeddedText, windowsOf } from "../../passage-identity.js";
import type { NewPassage } from "../../passage-index.js";
import { termsOf } from "../../passage-terms.js";
import { type slotEncoder, windowSlot } from "../../scoring/slots.js";
import type { Database } from "../../tables.js";
import { toTsvector } from "./postings.js";
import { allRows, columnOf, integers, takeIds } from "./statements.js";
import { SKETCH_OF_EMBEDDING } from "./vector-sql.js";

/** A passage, and where it stands. */
export interface Placed {
  passage: NewPassage;
  digest: string;
  item: number;
  position: number;
  encode: ReturnType<typeof slotEncoder>;
}

export interface Stored {
  id: number;
  digest: string;
  length: number;
  /** In hexadecimal. */
  slot: string;
  firstLine: number | null;
  lastLine: number | null;
}

export function slotOf({ passage, position, encode }: Placed, id: number, length: number): string {
  const slot = encode({ id, position, length, at: passage.at, message: passage.message });
  return Buffer.from(slot).toString("hex");
}

export const storedPassages = (db: Database, item: number) =>
  allRows<Stored>(
    db,
    sql`SELECT id, digest, length, encode(slot, 'hex') AS slot,
          first_line AS "firstLine", last_line AS "lastLine"
        FROM passages WHERE item = ${item} ORDER BY position DESC`,
  );

const BLANK = { item: 0, length: 0, digest: "", lead: "", text: "", keys: "" };

type Row = typeof BLANK &
  Pick<NewPassage, "at" | "reach" | "lines" | "message"> & {
    position: number;
    content: string;
    slot: string;
  };

/** Each passage and window gets its cached vector, if there is one. */
export async function insertPassages(db: Database, placed: Placed[], sequence: number) {
  const windows = placed.flatMap(({ passage }, of) =>
    windowsOf(passage).map((window) => ({ ...window, of, at: passage.at })),
  );
  const ids = await takeIds(db, "passages", "free_passage_ids", placed.length + windows.length);
  const rows = placed.map((one, at): Row => {
    const { keys, length } = termsOf(one.passage);
    const [content, slot] = [digest(embeddedText(one.passage)), slotOf(one, ids[at] ?? 0, length)];
    return { ...one, ...one.passage, keys, length, content, slot };
  });
  for (const { of, at, start, content } of windows) {
    const position = ids[of] ?? 0;
    const slot = Buffer.from(windowSlot(ids[rows.length] ?? 0, position, start, at)).toString(
      "hex",
    );
    rows.push({ ...BLANK, position, at, reach: start, content, slot });
  }
  const column = columnOf(rows);
  const columns = {
    id: integers(ids),
    item: column("integer", (row) => row.item),
    position: column("integer", (row) => row.position),
    at: column("float8", (row) => row.at),
    length: column("integer", (row) => row.length),
    first_line: column("integer", (row) => row.lines?.[0]),
    last_line: column("integer", (row) => row.lines?.[1]),
    reach: column("float8", (row) => row.reach),
    slot: column("bytea", (row) => `\\x${row.slot}`),
    digest: column("text", (row) => row.digest),
    content: column("text", (row) => row.content),
    message: column("text", (row) => row.message?.id),
    speaker: column("text", (row) => row.message?.speaker),
    lead: column("text", (row) => row.lead),
    text: column("text", (row) => row.text),
  };
  const names = sql.join(Object.keys(columns).map((name) => sql.id(name)));
  const terms = column("tsvector", (row) => toTsvector(row.keys));
  await sql`WITH indexed AS (INSERT INTO passage_terms SELECT * FROM unnest(${columns.id}, ${terms}))
            INSERT INTO passages (${names}, sequence, born, vector, sketch)
            SELECT fresh.*, ${sequence}::bigint, ${sequence}::bigint, cached.*
            FROM unnest(${sql.join(Object.values(columns))}) AS fresh (${names}) LEFT JOIN LATERAL (
              SELECT id, ${sql.raw(SKETCH_OF_EMBEDDING)} FROM passage_vectors
              WHERE content = fresh.content OFFSET 0) AS cached ON true`.execute(db);
}

export type Moved = Omit<Stored, "digest" | "length"> & { position: number };

export async function movePassages(db: Database, moved: Moved[], sequence: number) {
  const column = columnOf(moved);
  const ids = column("integer", (row) => row.id);
  const columns = [
    ids,
    column("integer", (row) => row.position),
    column("integer", (row) => row.firstLine),
    column("integer", (row) => row.lastLine),
    column("bytea", (row) => `\\x${row.slot}`),
  ];
  await sql`UPDATE passages SET sequence = ${sequence}, position = moved.position,
              first_line = moved.first_line, last_line = moved.last_line, slot = moved.slot
            FROM unnest(${sql.join(columns)}) AS moved (id, position, first_line, last_line, slot)
            WHERE passages.id = moved.id AND passages.id = ANY (${ids})`.execute(db);
}

/** Returns the ids of the vectors that the deleted passages had. */
export async function deletePassages(db: Database, chosen: RawBuilder<unknown>, sequence: number) {
  const rows = await allRows<{ vector: number }>(
    db,
    sql`WITH own AS (DELETE FROM passages WHERE ${chosen} RETURNING id, vector),
          windows AS (DELETE FROM passages WHERE item = 0 AND position = ANY (ARRAY(SELECT id FROM own))
                      RETURNING id, vector),
          gone AS (TABLE own UNION ALL TABLE windows),
          unindexed AS (DELETE FROM passage_terms WHERE id = ANY (ARRAY(SELECT id FROM gone))),
          freed AS (INSERT INTO free_passage_ids SELECT id, ${sequence}::bigint FROM gone)
        SELECT DISTINCT vector FROM gone WHERE vector IS NOT NULL`,
  );
  return rows.map(({ vector }) => vector);
}
