import {
  type CompiledQuery,
  type DatabaseConnection,
  type Driver,
  Kysely,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import { takeTurns } from "../../take-turns.js";
import type { Database } from "../tables.js";
import type { Connection } from "./connection.js";

async function unsupported(): Promise<never> {
  throw new Error("Transactions go through Engine.transact.");
}

/** Kysely over whichever connection `current` returns, since the index file can be replaced. */
export function queryBuilder(current: () => Connection): Database {
  const connection: DatabaseConnection = {
    async executeQuery<Row>({ sql, parameters }: CompiledQuery) {
      // SQLite answers at once, so a loop of queries would otherwise never let a request in.
      await takeTurns();
      return { rows: current().all<Row>(sql, ...parameters) };
    },
    async *streamQuery(query) {
      yield await this.executeQuery(query);
    },
  };
  const driver: Driver = {
    acquireConnection: async () => connection,
    beginTransaction: unsupported,
    commitTransaction: unsupported,
    rollbackTransaction: unsupported,
    async init() {},
    async releaseConnection() {},
    async destroy() {},
  };
  return new Kysely({
    dialect: {
      createAdapter: () => new SqliteAdapter(),
      createDriver: () => driver,
      createIntrospector: (db) => new SqliteIntrospector(db),
      createQueryCompiler: () => new SqliteQueryCompiler(),
    },
  });
}
