import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import type { DatabaseSyncInstance, StatementSyncInstance } from "@photostructure/sqlite";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";

const CACHED_STATEMENTS = 300;
const LOCK_WAIT_MS = limits.lockWaitSeconds * 1000;

// The binding gives no result code for a failure while it reads rows, only SQLite's own words.
const failures = {
  busy: { code: 5, words: /^database is locked/ },
  readOnly: { code: 8, words: /^attempt to write a readonly/ },
  io: { code: 10, words: /^disk I\/O error/ },
  corrupt: {
    code: 11,
    words: /^(database disk image is malformed|malformed database|fts5: corrupt)/,
  },
  full: { code: 13, words: /^database or disk is full/ },
  cantOpen: { code: 14, words: /^unable to open database/ },
  notADb: { code: 26, words: /^file is not a database/ },
};

/** Whether `error` is one of these SQLite failures. */
export function failedWith(error: unknown, ...names: (keyof typeof failures)[]): boolean {
  if (!(error instanceof Error) || error instanceof AcervoError) return false;
  return names.some((name) =>
    "errcode" in error
      ? failures[name].code === (Number(error.errcode) & 0xff)
      : failures[name].words.test(error.message),
  );
}

/**
 * Retries while another process holds the lock. SQLite's own busy timeout would block the event
 * loop, and does not cover the switch to WAL.
 */
export async function whenFree<T>(attempt: () => T, waitMs = LOCK_WAIT_MS): Promise<T> {
  const deadline = Date.now() + waitMs;
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      if (!failedWith(error, "busy")) throw error;
      if (Date.now() > deadline) {
        throw new AcervoError(
          "conflict",
          `Another process has kept the workspace locked for ${waitMs / 1000} seconds.`,
          "Wait for its import or rebuild to finish, or stop it, and try again.",
        );
      }
      await sleep(1 + Math.random() * 4);
    }
  }
}

export class Connection {
  readonly #database: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();

  constructor(file: string) {
    // The package's CommonJS entry loads faster than its ES module.
    const sqlite: typeof import("@photostructure/sqlite") = createRequire(import.meta.url)(
      "@photostructure/sqlite",
    );
    this.#database = new sqlite.DatabaseSync(file);
  }

  /** A prepared statement, kept for the next call with the same SQL. */
  prepare(sql: string): StatementSyncInstance {
    let statement = this.#statements.get(sql);
    if (!statement) {
      if (this.#statements.size >= CACHED_STATEMENTS) this.#statements.clear();
      statement = this.#database.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  all<Row>(sql: string, ...parameters: unknown[]): Row[] {
    return this.prepare(sql).all(...parameters);
  }

  /** The first column of the first row. */
  value<Value>(sql: string, ...parameters: unknown[]): Value | undefined {
    const [row] = this.all<Record<string, Value>>(sql, ...parameters);
    return row && Object.values(row)[0];
  }

  exec(sql: string): void {
    this.#database.exec(sql);
  }

  rollBack(): void {
    if (this.#database.isTransaction) this.exec("ROLLBACK");
  }

  close(): void {
    this.#statements.clear();
    if (this.#database.isOpen) this.#database.close();
  }
}
