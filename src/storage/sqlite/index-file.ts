import { mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { PassageReader } from "../passage-index.js";
import { Connection, failedWith, whenFree } from "./connection.js";
import { SqlitePassageReader } from "./passages/reader.js";
import { installSchema, schemaIsCurrent } from "./schema.js";

const IN_MEMORY = ":memory:";
const OPEN_ATTEMPTS = 4;

function inodeOf(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.ino;
}

const isEmpty = (file: string) => !statSync(file, { throwIfNoEntry: false })?.size;

/**
 * An open index. Reads have their own connection, so they neither wait for a write in this process
 * nor see it half done.
 */
export class IndexFile {
  readonly reader: Connection;
  readonly passages: PassageReader;
  readonly #file: string;
  readonly #inode: number | undefined;
  #writer: Connection | undefined;

  private constructor(file: string, reader: Connection, inode?: number) {
    this.#file = file;
    this.#inode = inode;
    this.reader = reader;
    this.passages = new SqlitePassageReader(reader);
  }

  /** An empty index for a workspace that does not exist yet. */
  static inMemory(): IndexFile {
    const connection = new Connection(IN_MEMORY);
    installSchema(connection);
    return new IndexFile(IN_MEMORY, connection);
  }

  static async open(file: string): Promise<IndexFile> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await IndexFile.#open(file);
      } catch (error) {
        // These pass if someone was deleting the index just then.
        if (attempt === OPEN_ATTEMPTS || !failedWith(error, "cantOpen", "io", "readOnly"))
          throw error;
        await sleep(10);
      }
    }
  }

  static async #open(file: string): Promise<IndexFile> {
    if (mkdirSync(dirname(file), { recursive: true })) {
      writeFileSync(join(dirname(file), ".gitignore"), "*\n");
    }
    // A log without its database makes SQLite retry for seconds while anyone still has it open.
    if (!isEmpty(`${file}-wal`) && isEmpty(file)) IndexFile.delete(file);
    const connection = new Connection(file);
    const inode = inodeOf(file);
    try {
      if (!(await whenFree(() => schemaIsCurrent(connection)))) {
        await whenFree(() => connection.exec("PRAGMA journal_mode = WAL"));
        await whenFree(() => schemaIsCurrent(connection) || installSchema(connection));
      }
      // A reader waits only in the instant when another process recovers or closes the log.
      connection.exec("PRAGMA busy_timeout = 10000; PRAGMA cache_size = -32000");
      return new IndexFile(file, connection, inode);
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  static delete(file: string): void {
    for (const suffix of ["-wal", "-shm", ""]) rmSync(file + suffix, { force: true });
  }

  get onDisk(): boolean {
    return this.#file !== IN_MEMORY;
  }

  /** Whether someone deleted, emptied or replaced the file since it was opened. */
  get replaced(): boolean {
    return this.onDisk && (inodeOf(this.#file) !== this.#inode || isEmpty(this.#file));
  }

  get writer(): Connection {
    if (!this.onDisk) return this.reader;
    if (!this.#writer) {
      const writer = new Connection(this.#file);
      try {
        // The documents are what must survive a power cut, so a commit here needs no fsync.
        writer.exec(`PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;
          PRAGMA cache_size = -16000; PRAGMA journal_size_limit = 33554432;
          PRAGMA wal_autocheckpoint = 6000; PRAGMA temp_store = MEMORY`);
      } catch (error) {
        writer.close();
        throw error;
      }
      this.#writer = writer;
    }
    return this.#writer;
  }

  /** On a connection of its own: FTS5 checks against what an older one has cached, and errs. */
  async verify(): Promise<string[]> {
    if (!this.onDisk) return [];
    const connection = new Connection(this.#file);
    try {
      const check = () => connection.all<{ quick_check: string }>("PRAGMA quick_check(5)");
      return (await whenFree(check))
        .map((row) => row.quick_check)
        .filter((found) => found !== "ok");
    } finally {
      connection.close();
    }
  }

  close(): void {
    this.#writer?.close();
    this.reader.close();
  }
}
