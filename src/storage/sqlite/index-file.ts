import { mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { PassageReader } from "../passage-index.js";
import { Connection, whenFree } from "./connection.js";
import { SqlitePassageReader } from "./passage-reader.js";
import { installSchema, schemaIsCurrent } from "./schema.js";

const IN_MEMORY = ":memory:";

function inodeOf(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.ino;
}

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

  private constructor(file: string, reader: Connection) {
    this.#file = file;
    this.#inode = file === IN_MEMORY ? undefined : inodeOf(file);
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
    if (mkdirSync(dirname(file), { recursive: true })) {
      writeFileSync(join(dirname(file), ".gitignore"), "*\n");
    }
    const connection = new Connection(file);
    try {
      if (!(await whenFree(() => schemaIsCurrent(connection)))) {
        await whenFree(() => connection.exec("PRAGMA journal_mode = WAL"));
        await whenFree(() => schemaIsCurrent(connection) || installSchema(connection));
      }
      // A reader waits only in the instant when another process recovers or closes the log.
      connection.exec("PRAGMA busy_timeout = 10000; PRAGMA cache_size = -16000");
      return new IndexFile(file, connection);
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

  /** Whether someone deleted or replaced the file since it was opened. */
  get replaced(): boolean {
    return this.onDisk && inodeOf(this.#file) !== this.#inode;
  }

  get writer(): Connection {
    if (!this.onDisk) return this.reader;
    if (!this.#writer) {
      const writer = new Connection(this.#file);
      try {
        // The documents are what must survive a power cut, so a commit here needs no fsync.
        writer.exec(`PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;
          PRAGMA cache_size = -16000; PRAGMA journal_size_limit = 33554432`);
      } catch (error) {
        writer.close();
        throw error;
      }
      this.#writer = writer;
    }
    return this.#writer;
  }

  close(): void {
    this.#writer?.close();
    this.reader.close();
  }
}
