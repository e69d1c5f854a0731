import { AsyncLocalStorage } from "node:async_hooks";
import type { QueryResult } from "pg";
import { AcervoError } from "../../errors.js";
import { sharedRounds } from "../../shared-rounds.js";
import type { CallLog, Documents, Drift, Engine, Look, Transaction } from "../engine.js";
import { SETTINGS_FILE } from "../manifest.js";
import type { PassageReader } from "../passage-index.js";
import type { Database } from "../tables.js";
import { type Address, parseAddress } from "./address.js";
import { storedCallLog } from "./call-log.js";
import { CHANNEL, ChangeFeed } from "./change-feed.js";
import { Connections, type Link, LOCK_MS, type Query } from "./connection.js";
import { queryBuilder } from "./dialect.js";
import { applyChanges, storedDocuments, unindexedPaths } from "./documents.js";
import { busy, isLost } from "./faults.js";
import { beginWrite, checkVersion, lockKey, migrate } from "./migrations.js";
import { PostgresPassageReader, PostgresPassageWriter } from "./passages/index.js";
import { SettingsStamps } from "./settings-stamps.js";

/** A workspace in a schema of PostgreSQL, where documents and their index change together. */
export class PostgresEngine implements Engine {
  readonly db: Database = queryBuilder(async () => ({ query: this.#read, release() {} }));
  readonly passages: PassageReader = new PostgresPassageReader(this.db);
  readonly documents: Documents;
  readonly calls: CallLog;
  readonly database: string;
  readonly #address: Address;
  readonly #connections: Connections;
  readonly #changes: ChangeFeed;
  /** Lets the code inside a write, and no other, read the documents that it has saved. */
  readonly #writing = new AsyncLocalStorage<{ query: Query | undefined }>();
  readonly #settings = new SettingsStamps();
  readonly #inRound = sharedRounds<QueryResult>();
  #migrated: Promise<void> | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(url: string) {
    this.#address = parseAddress(url);
    this.database = this.#address.label;
    this.#connections = new Connections(this.#address);
    this.#changes = new ChangeFeed(this.#connections, this.#address.schema);
    const stored = storedDocuments((sql, values) =>
      (this.#writing.getStore()?.query ?? this.#read)(sql, values),
    );
    // A write must see the links as they are under its lock.
    const isFresh = (path: string) => this.#writing.getStore()?.query && path !== SETTINGS_FILE;
    const stamp = (path: string) =>
      (isFresh(path) ? undefined : this.#settings.stampOf(path)) ?? stored.stamp(path);
    this.documents = { ...stored, stamp };
    this.calls = storedCallLog(this.#query, this.#address.schema);
  }

  /** The first call of any kind creates the schema, since even a read needs its tables. */
  exists(): boolean {
    return true;
  }

  create(): Promise<void> {
    this.#migrated ??= this.#migrate().catch((error: unknown) => {
      this.#migrated = undefined;
      throw error;
    });
    return this.#migrated;
  }

  /** Writers of one process wait here, so that they hold one connection between them. */
  transact<T>(work: (transaction: Transaction) => Promise<T>, waitMs = LOCK_MS): Promise<T> {
    const deadline = Date.now() + waitMs;
    const result = this.#queue.then(() => {
      if (Date.now() > deadline) throw busy();
      return this.#write(work);
    });
    this.#queue = Promise.allSettled([result]);
    return result;
  }

  /** Nothing but SQL from outside changes a document without its index, so only `thorough` looks. */
  async drift(look: Look): Promise<Drift> {
    await this.create();
    this.#settings.renew(this.#read);
    const paths =
      look === "thorough" || look === "whole"
        ? await unindexedPaths(this.#query, look === "whole")
        : [];
    return { paths, async settle() {} };
  }

  async driftIn(): Promise<string[]> {
    return [];
  }

  /** The lock goes with its connection, so the work of a killed server is free at once. */
  async claim<T>(name: string, work: () => Promise<T>): Promise<T | undefined> {
    const key = lockKey(this.#address.schema, name);
    const link = await this.#lend();
    let mayHold = true;
    try {
      const { rows } = await link.query<{ won: boolean }>(
        `SELECT pg_try_advisory_lock(${key}) AS won`,
      );
      mayHold = rows[0]?.won === true;
      return mayHold ? await work() : undefined;
    } finally {
      link.release(mayHold && !(await succeeds(link.query(`SELECT pg_advisory_unlock(${key})`))));
    }
  }

  onChange(listener: () => void): () => void {
    return this.#changes.add(listener);
  }

  discardIfDamaged(): boolean {
    return false;
  }

  async verify(): Promise<string[]> {
    await checkVersion(this.#query, this.#address);
    const { rows } = await this.#query<{ name: string }>(
      `SELECT relname AS name FROM pg_index JOIN pg_class ON oid = indexrelid
       WHERE relnamespace = current_schema()::regnamespace AND NOT indisvalid
         AND oid NOT IN (SELECT index_relid FROM pg_stat_progress_create_index)`,
    );
    return rows.map(({ name }) => `${name} is not valid`);
  }

  async close(): Promise<void> {
    this.#changes.close();
    await this.#queue;
    await this.#connections.close();
    this.#writing.disable();
  }

  readonly #query: Query = async (sql, values) => {
    const link = await this.#lend();
    try {
      return await link.query(sql, values);
    } finally {
      link.release();
    }
  };

  /** Under load, most calls ask the same few things, such as what the brains are. */
  readonly #read: Query = async (sql, values = []) => {
    const isSmall = (value: unknown) =>
      value === null || typeof value !== "object" || (Array.isArray(value) && value.length < 10);
    if (!/^select/i.test(sql) || !values.every(isSmall)) return this.#query(sql, values);
    const shared = await this.#inRound(`${sql} ${JSON.stringify(values)}`, () =>
      this.#query(sql, values),
    );
    return { ...shared, rows: shared.rows.map((row) => ({ ...row })) };
  };

  async #lend(): Promise<Link> {
    await this.create();
    return this.#connections.lend();
  }

  async #migrate(): Promise<void> {
    const link = await this.#connections.lend();
    try {
      await migrate(link.query, this.#address);
    } catch (error) {
      link.release(true);
      throw error;
    }
    link.release();
  }

  async #write<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    const { query, defer, release } = await this.#lend();
    const scope: { query: Query | undefined } = { query };
    let [clean, touchesSettings] = [true, false];
    try {
      // A newer release may have migrated the schema since this process started.
      await checkVersion(query, this.#address, beginWrite(this.#address));
      const db = queryBuilder(async () => ({
        query: sparingRoundTrips(query, defer),
        release() {},
      }));
      const passages = new PostgresPassageWriter(db);
      const result = await this.#writing.run(scope, () =>
        work({
          db,
          passages,
          recovered: [],
          apply: (changes) => {
            touchesSettings ||= changes.some(({ path }) => !path.includes("/"));
            if (touchesSettings) this.#settings.forget();
            return applyChanges(query, changes);
          },
          // Old versions of rows are the server's to remove, when it vacuums.
          scrub() {},
        }),
      );
      await passages.finish();
      scope.query = undefined;
      await this.#commit(query);
      return result;
    } catch (error) {
      scope.query = undefined;
      clean = await succeeds(query("ROLLBACK"));
      throw error;
    } finally {
      if (touchesSettings) this.#settings.forget();
      release(!clean);
    }
  }

  async #commit(query: Query): Promise<void> {
    // The notice also fails if an earlier statement did, where COMMIT alone would roll back in silence.
    const notice = `SELECT pg_notify('${CHANNEL}', '${this.#address.schema}') WHERE pg_current_xact_id_if_assigned() IS NOT NULL`;
    await query(`${notice}; COMMIT`).catch((error: unknown) => {
      if (!(error instanceof AcervoError && isLost(error.cause))) throw error;
      const hint =
        "This change may have been stored. Check whether it is there before you repeat it.";
      throw new AcervoError(error.code, error.message, hint, { cause: error.cause });
    });
  }
}

/** A shared query that gives no rows need not be waited for. */
function sparingRoundTrips(query: Query, defer: Link["defer"]): Query {
  return async (sql, values = []) => {
    if (!/^(insert|update|delete) /.test(sql) || sql.includes(" returning "))
      return query(sql, values);
    defer(sql, values);
    return { command: "", rowCount: null, oid: 0, fields: [], rows: [] };
  };
}

/** For tidying up, where the remedy for a failure is to close the connection. */
async function succeeds(step: Promise<unknown>): Promise<boolean> {
  const [outcome] = await Promise.allSettled([step]);
  return outcome.status === "fulfilled";
}
