import { type RawBuilder, sql } from "kysely";
import type { Database } from "../../tables.js";

export async function allRows<Row>(db: Database, query: RawBuilder<unknown>): Promise<Row[]> {
  return (await query.$castTo<Row>().execute(db)).rows;
}

export async function oneRow<Row>(db: Database, query: RawBuilder<unknown>): Promise<Row> {
  const [row] = await allRows<Row>(db, query);
  if (!row) throw new Error("The index has lost its passage state.");
  return row;
}

export const integers = (list: number[] | Int32Array) => sql`${`{${list.join()}}`}::integer[]`;

/** One field of every row as an array, so that `unnest` writes any number of rows at once. */
export const columnOf =
  <Row>(rows: Row[]) =>
  (type: string, field: (row: Row) => string | number | null | undefined) =>
    sql`${rows.map((row) => field(row) ?? null)}::${sql.raw(type)}[]`;

/** Takes `count` ids for new rows of `table`, freed ones first. Only the one writer may call it. */
export async function takeIds(db: Database, table: string, freeTable: string, count: number) {
  const free = sql.table(freeTable);
  const { taken, last } = await oneRow<{ taken: number[]; last: number }>(
    db,
    sql`WITH taken AS (
          DELETE FROM ${free} WHERE id = ANY (ARRAY(SELECT id FROM ${free} ORDER BY id LIMIT ${count}))
          RETURNING id)
        SELECT ARRAY(SELECT id FROM taken ORDER BY id) AS taken,
          greatest(0, (SELECT max(id) FROM ${sql.table(table)}), (SELECT max(id) FROM ${free})) AS last`,
  );
  return [...taken, ...Array.from({ length: count - taken.length }, (_, at) => last + 1 + at)];
}
