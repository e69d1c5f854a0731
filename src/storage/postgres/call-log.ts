import type { CallLog } from "../engine.js";
import { CHANNEL } from "./change-feed.js";
import type { Query } from "./connection.js";

const PAGE = 5000;

/** A row for each line, so that logging a call waits for no writer. */
export function storedCallLog(query: Query, schema: string): CallLog {
  return {
    async append(lines) {
      await query(
        `WITH added AS (INSERT INTO calls (line) SELECT unnest($1::text[]))
         SELECT pg_notify($2, $3)`,
        [lines, CHANNEL, schema],
      );
    },
    async *lines() {
      for (let after: number | undefined = 0; after !== undefined; ) {
        const { rows }: { rows: { id: number; line: string }[] } = await query(
          "SELECT id, line FROM calls WHERE id > $1 ORDER BY id LIMIT $2",
          [after, PAGE],
        );
        for (const { line } of rows) yield line;
        after = rows[PAGE - 1]?.id;
      }
    },
  };
}
