import { setTimeout as sleep } from "node:timers/promises";
import {
  Client,
  type ClientConfig,
  type CustomTypesConfig,
  Pool,
  type PoolClient,
  type QueryResult,
  type QueryResultRow,
  types,
} from "pg";
import { AcervoError, systemCode } from "../../errors.js";
import type { Address } from "./address.js";
import { explain, isLost } from "./faults.js";

const POOL_SIZE = 10;
const CONNECT_MS = 10_000;
/** How long a call waits for a server that has answered before, and may be restarting. */
const RESTART_MS = 3000;
const RESTARTING = ["ECONNREFUSED", "ECONNRESET", "57P03"];
const STATEMENT_MS = 60_000;
export const LOCK_MS = 30_000;

export type Query = <Row extends QueryResultRow>(
  sql: string,
  values?: readonly unknown[],
) => Promise<QueryResult<Row>>;

/** One connection, lent until it is released. Its queries run in the order of their calls. */
export interface Link {
  query: Query;
  /** Sends a statement of a transaction with the next query, which fails if this did. */
  defer(sql: string, values: readonly unknown[]): void;
  /** `discard` closes it, which ends its transaction and frees its locks. */
  release(discard?: boolean): void;
}

/**
 * pgvector's names are found through the path, as hosts install it in schemas of their own choice.
 * The timeouts and keep-alives free the write lock when its holder freezes or is cut off.
 */
const sessionSettings = (schema: string) => `
  SELECT set_config('search_path', '"${schema}", ' || coalesce(
    (SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'vector'), 'public'), false);
  SET default_transaction_isolation = 'read committed';
  SET statement_timeout = ${STATEMENT_MS};
  SET lock_timeout = ${LOCK_MS};
  SET idle_in_transaction_session_timeout = ${STATEMENT_MS};
  SET tcp_keepalives_idle = 15;
  SET tcp_keepalives_interval = 5;
  SET tcp_keepalives_count = 3;
  SET jit = off;
  SELECT set_config('synchronous_commit', 'on', false)
  WHERE current_setting('synchronous_commit') = 'off'`;

// PostgreSQL's text cannot hold NUL, so it is stored behind a character that Unicode never assigns.
// A lone surrogate becomes U+FFFD on its way into UTF-8, as it does in SQLite.
const ESCAPE = "\uFDD0";

function toStored(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(toStored);
  if (typeof value !== "string") return value;
  return value.replaceAll(ESCAPE, ESCAPE + ESCAPE).replaceAll("\0", `${ESCAPE}0`);
}

const fromStored = (text: string) =>
  text.replace(/\uFDD0([\uFDD00])/g, (_pair, second) => (second === "0" ? "\0" : ESCAPE));

const parsers = new Map<number, (text: string) => unknown>([
  [types.builtins.INT8, Number],
  [types.builtins.NUMERIC, Number],
  [types.builtins.TEXT, fromStored],
]);

/** Given to each connection, since the driver's global parsers belong to the host program. */
const storedTypes: CustomTypesConfig = {
  getTypeParser: (id, format) => parsers.get(id) ?? types.getTypeParser(id, format),
};

/** The pool. It replaces connections that break, and never keeps the process alive. */
export class Connections {
  readonly #address: Address;
  readonly #config: ClientConfig;
  readonly #pool: Pool;
  readonly #prepared = new WeakSet<PoolClient>();
  #hasAnswered = false;

  constructor(address: Address) {
    this.#address = address;
    this.#config = {
      connectionString: address.connectionString,
      fallback_application_name: "acervo",
      connectionTimeoutMillis: CONNECT_MS,
      query_timeout: STATEMENT_MS + 5000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 15_000,
      types: storedTypes,
    };
    this.#pool = new Pool({
      ...this.#config,
      max: POOL_SIZE,
      pipeline: true,
      allowExitOnIdle: true,
    });
    // The pool drops an idle connection that breaks, and a lent one fails its next query.
    this.#pool.on("error", () => {});
    this.#pool.on("connect", (client) => client.on("error", () => {}));
  }

  /** A connection of its own, not yet open, for whoever holds one for long. */
  client(): Client {
    return new Client(this.#config);
  }

  async lend(): Promise<Link> {
    const client = await this.#connect();
    let last: Promise<unknown> = Promise.resolve();
    let lost: unknown;
    let isReleased = false;
    let deferred: [sql: string, values: readonly unknown[]][] = [];
    const send = async <Row extends QueryResultRow>(statements: typeof deferred) => {
      if (isReleased)
        throw new AcervoError("conflict", "The transaction ended during this call.", "Try again.");
      if (lost) throw lost;
      client.connection.stream.cork();
      const sent = statements.map(([sql, values]) => client.query<Row>(sql, values.map(toStored)));
      client.connection.stream.uncork();
      const outcomes = await Promise.allSettled(sent);
      const outcome = outcomes.find(({ status }) => status === "rejected") ?? outcomes.at(-1);
      if (outcome?.status === "fulfilled") return outcome.value;
      const fault = explain(outcome?.reason, this.#address);
      if (isLost(outcome?.reason)) lost = fault;
      throw fault;
    };
    const link: Link = {
      query<Row extends QueryResultRow>(sql: string, values: readonly unknown[] = []) {
        const statements: typeof deferred = [...deferred, [sql, values]];
        deferred = [];
        const result = last.then(() => send<Row>(statements));
        last = Promise.allSettled([result]);
        return result;
      },
      defer: (sql, values) => void deferred.push([sql, values]),
      release(discard = false) {
        client.release(discard || lost !== undefined);
        isReleased = true;
      },
    };
    if (this.#prepared.has(client)) return link;
    try {
      await link.query(sessionSettings(this.#address.schema));
    } catch (error) {
      link.release(true);
      throw error;
    }
    this.#prepared.add(client);
    return link;
  }

  async close(): Promise<void> {
    if (!this.#pool.ending) await this.#pool.end();
  }

  async #connect(): Promise<PoolClient> {
    const deadline = Date.now() + (this.#hasAnswered ? RESTART_MS : 0);
    for (;;) {
      if (this.#pool.ending) {
        const hint = "Call open() again.";
        throw new AcervoError("invalid_input", "This workspace has been closed.", hint);
      }
      try {
        const client = await this.#pool.connect();
        this.#hasAnswered = true;
        return client;
      } catch (error) {
        const mayReturn = RESTARTING.includes(systemCode(error) ?? "") && Date.now() < deadline;
        if (!mayReturn) throw explain(error, this.#address);
        await sleep(100);
      }
    }
  }
}
