import type { Client } from "pg";
import type { Connections } from "./connection.js";

/** One channel serves every workspace in the database. The payload names the schema. */
export const CHANNEL = "acervo";
const RETRY_MS = 500;
const PING_MS = 15_000;
/** A burst of writes is told once, at the end of this span. */
const GATHER_MS = 100;

/** The driver has `unref`, though its types do not. */
type Listening = Client & { unref(): void };

/** Tells listeners of every commit. It holds a connection only while there is a listener. */
export class ChangeFeed {
  readonly #listeners = new Set<() => void>();
  readonly #connections: Connections;
  readonly #schema: string;
  #client: Client | undefined;
  #timer: NodeJS.Timeout | undefined;
  #telling: NodeJS.Timeout | undefined;

  constructor(connections: Connections, schema: string) {
    this.#connections = connections;
    this.#schema = schema;
  }

  add(listener: () => void): () => void {
    if (this.#listeners.size === 0) this.#listen();
    this.#listeners.add(listener);
    return () => {
      this.#listeners.delete(listener);
      if (this.#listeners.size === 0) this.close();
    };
  }

  close(): void {
    this.#listeners.clear();
    this.#hangUp();
  }

  #hangUp(): void {
    clearTimeout(this.#timer);
    void this.#client?.end();
    this.#client = undefined;
  }

  /** A failure is told to no one: every other call reports that the database is away. */
  #listen(): void {
    const client = this.#connections.client() as Listening;
    this.#client = client;
    const retry = () => {
      if (this.#client !== client) return;
      this.#hangUp();
      this.#timer = setTimeout(() => this.#listen(), RETRY_MS).unref();
    };
    const start = async () => {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      client.unref();
      if (this.#client !== client) return;
      // A connection that only listens would never notice that it has been cut off.
      this.#timer = setInterval(() => client.query("SELECT").catch(retry), PING_MS).unref();
      // Whatever was committed while nobody listened has sent its notice already.
      this.#tell();
    };
    client.on("error", retry).on("end", retry);
    client.on("notification", ({ payload }) => payload === this.#schema && this.#tell());
    start().catch(retry);
  }

  #tell(): void {
    this.#telling ??= setTimeout(() => {
      this.#telling = undefined;
      for (const listener of this.#listeners) listener();
    }, GATHER_MS).unref();
  }
}
