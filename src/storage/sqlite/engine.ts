import { accessSync, constants, existsSync } from "node:fs";
import { join } from "node:path";
import { AcervoError, toAcervoError } from "../../errors.js";
import type { CallLog, Change, Documents, Drift, Engine, Look, Transaction } from "../engine.js";
import { stampAt } from "../folder/disk.js";
import { type FolderPart, wholeFolder } from "../folder/folder-part.js";
import { Journal } from "../folder/journal.js";
import { aboutLink, LINK_ADVICE } from "../folder/links.js";
import {
  holdsPersonalBrain,
  ignorePersonalBrains,
  isInPersonalBrain,
} from "../folder/personal-brains.js";
import { folderOf, LOG_FILE, pathsBelow } from "../layout.js";
import { checkFormat } from "../manifest.js";
import { folderCallLog } from "./call-log.js";
import { ChangePoll } from "./change-feed.js";
import { whileHolding } from "./claims.js";
import { type Connection, failedWith, whenFree } from "./connection.js";
import { queryBuilder } from "./dialect.js";
import { folderDocuments } from "./documents.js";
import { DriftFinder } from "./drift-finder.js";
import { IndexFile } from "./index-file.js";
import { SqlitePassageWriter } from "./passages/writer.js";

const SCRUB_WAIT_MS = 5000;
/** These show the writes that change no row. Every saved document passes through the journal. */
const UNINDEXED = [".journal", "acervo.yaml", "projects.yaml", "repositories.jsonl", LOG_FILE];

/** A workspace in a folder: markdown files, with a SQLite index whose write lock guards both. */
export class FolderEngine implements Engine {
  readonly db = queryBuilder(() => this.#opened.index.reader);
  readonly documents: Documents;
  readonly calls: CallLog;
  readonly #writerDb = queryBuilder(() => this.#opened.index.writer);
  readonly #root: string;
  readonly #file: string;
  readonly #part: FolderPart;
  readonly #longLived: boolean;
  readonly #journal: Journal;
  readonly #changes = new ChangePoll(() => {
    const stamps = UNINDEXED.map((path) => stampAt(join(this.#root, path)));
    return [this.#state?.index.reader.value("PRAGMA data_version"), ...stamps].join();
  });
  #state: { index: IndexFile; finder: DriftFinder } | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #created = false;
  #closed = false;

  constructor(root: string, longLived: boolean, part = wholeFolder) {
    checkFormat(root);
    this.#root = root;
    this.#file = join(root, part.index);
    this.#part = part;
    this.#longLived = longLived;
    this.#journal = new Journal(root, part.journal);
    this.documents = folderDocuments(root);
    this.calls = folderCallLog(root);
  }

  get passages() {
    return this.#opened.index.passages;
  }

  exists(): boolean {
    return this.#part.exists(this.#root);
  }

  transact<T>(work: (transaction: Transaction) => Promise<T>, waitMs?: number): Promise<T> {
    return this.#inTurn(async () => {
      const writer = await this.#lock(waitMs);
      let scrub = false;
      let stored = false;
      try {
        const passages = new SqlitePassageWriter(writer);
        const result = await work({
          db: this.#writerDb,
          passages,
          recovered: this.#journal.recover(),
          apply: async (changes) =>
            this.#apply(writer, changes, () => {
              stored = true;
            }),
          scrub() {
            scrub = true;
          },
        });
        passages.finish();
        writer.exec("COMMIT");
        if (scrub) await emptyLog(writer);
        return result;
      } catch (error) {
        writer.rollBack();
        // Files may have changed although the index did not.
        if (!(error instanceof AcervoError)) this.#state?.finder.forget();
        throw explain(error, stored);
      }
    });
  }

  async create(): Promise<void> {
    if (this.#created && this.exists()) return;
    this.#part.create(this.#root);
    this.#created = true;
  }

  async drift(look: Look): Promise<Drift> {
    const isFirst = this.#mustConnect;
    if (isFirst) await this.#inTurn(() => this.#connect());
    const { index, finder } = this.#opened;
    if (!index.onDisk) return { paths: [], async settle() {} };
    const { paths, listed, links } = await finder.find(look);
    const warnings = [...links].map((link) => `${aboutLink(link)} ${LINK_ADVICE}`);
    try {
      const meetsPersonal = isFirst
        ? holdsPersonalBrain(this.#root)
        : [...paths].some(isInPersonalBrain);
      if (meetsPersonal) ignorePersonalBrains(this.#root);
    } catch (error) {
      warnings.push(`Personal brains are not kept out of git. ${toAcervoError(error).message}`);
    }
    // Any path will do: the transaction that indexes it first finishes the interrupted change.
    if (this.#journal.interrupted) paths.add("");
    return {
      paths: [...paths],
      warnings,
      settle: async (waitMs) => {
        if (listed.size === 0) return;
        await this.transact(async () => {
          const save = this.#opened.index.writer.prepare(
            "REPLACE INTO folder_stamps VALUES (?, ?)",
          );
          for (const [path, stamp] of listed) save.run(path, stamp);
        }, waitMs);
      },
    };
  }

  async driftIn(folder: string): Promise<string[]> {
    const { index, finder } = this.#opened;
    return index.onDisk ? finder.findIn(folder) : [];
  }

  claim<T>(name: string, work: () => Promise<T>): Promise<T | undefined> {
    // What follows a slash may be a brain's name, of which no trace must stay.
    const file = `${this.#file}.${name.split("/")[0]}`;
    return this.#state?.index.onDisk ? whileHolding(file, work) : work();
  }

  onChange(listener: () => void): () => void {
    return this.#changes.add(listener);
  }

  discardIfDamaged(error: unknown): boolean {
    if (!failedWith(error, "corrupt", "notADb")) return false;
    const alreadyReplaced = this.#state?.index.replaced;
    this.#disconnect();
    if (!alreadyReplaced) IndexFile.delete(this.#file);
    return true;
  }

  async verify(): Promise<string[]> {
    return this.#opened.index.verify();
  }

  close(): Promise<void> {
    return this.#inTurn(async () => {
      this.#closed = true;
      this.#changes.close();
      this.#disconnect();
    });
  }

  get #opened() {
    if (this.#state) return this.#state;
    throw new AcervoError("conflict", "The index was closed during this call.", "Try again.");
  }

  get #mustConnect(): boolean {
    const index = this.#state?.index;
    return !index || (index.onDisk ? index.replaced : this.exists());
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(work);
    this.#queue = Promise.allSettled([result]);
    return result;
  }

  /** The lock of an index that was deleted during the wait would keep nobody out. */
  async #lock(waitMs?: number): Promise<Connection> {
    for (;;) {
      await this.#connect();
      const { index } = this.#opened;
      try {
        await whenFree(() => index.replaced || index.writer.exec("BEGIN IMMEDIATE"), waitMs);
        if (!index.replaced) return index.writer;
      } catch (error) {
        if (!index.replaced) throw explain(error);
      }
    }
  }

  async #connect(): Promise<void> {
    if (this.#closed) {
      throw new AcervoError(
        "invalid_input",
        "This workspace has been closed.",
        "Call open() again.",
      );
    }
    if (!this.#mustConnect) return;
    checkFormat(this.#root);
    try {
      // The old connection goes first: closing it later could remove the new index's log by name.
      if (this.#state?.index.onDisk) this.#disconnect();
      const index = this.exists() ? await IndexFile.open(this.#file) : IndexFile.inMemory();
      this.#disconnect();
      this.#state = {
        index,
        finder: new DriftFinder(this.#root, index.reader, this.#longLived, this.#part),
      };
    } catch (error) {
      throw explain(error);
    }
  }

  #disconnect(): void {
    this.#state?.finder.close();
    this.#state?.index.close();
    this.#state = undefined;
  }

  /** The name of a folder that went with a path could give away what was deleted. */
  #forgetFolders(writer: Connection, path: string): void {
    const forget = writer.prepare(
      "DELETE FROM folder_stamps WHERE path = ? OR (path > ? AND path < ?)",
    );
    for (let gone = path; gone && !stampAt(join(this.#root, gone)); gone = folderOf(gone)) {
      const { from, before } = pathsBelow(gone);
      forget.run(gone, from, before);
    }
  }

  /** Applies changes, and keeps their folders marked as unchanged if they were so before. */
  #apply(writer: Connection, changes: Change[], onStored: () => void): void {
    const folders = new Set(changes.map((change) => folderOf(change.path)));
    const stamp = (folder: string) => stampAt(join(this.#root, folder)) ?? "";
    const before = [...folders].map((folder) => [folder, stamp(folder)] as const);
    const subfolders = changes.some(
      (change) => change.kind === "move" || !stamp(folderOf(change.path)),
    );
    // SQLite grants the lock on a file that it cannot write, and would refuse too late.
    if (existsSync(this.#file)) accessSync(this.#file, constants.W_OK);
    const targets = changes.map((change) => (change.kind === "move" ? change.to : change.path));
    if (targets.some(isInPersonalBrain)) ignorePersonalBrains(this.#root);
    this.#journal.apply(changes);
    onStored();
    for (const { kind, path } of changes)
      if (kind === "move" || kind === "remove") this.#forgetFolders(writer, path);
    if (subfolders) return;
    const renew = writer.prepare("UPDATE folder_stamps SET stamp = ? WHERE path = ? AND stamp = ?");
    for (const [folder, earlier] of before) renew.run(stamp(folder), folder, earlier);
  }
}

/** Old versions of pages stay in the write-ahead log until it is cut back. */
async function emptyLog(writer: Connection): Promise<void> {
  const deadline = Date.now() + SCRUB_WAIT_MS;
  while (writer.value("PRAGMA wal_checkpoint(TRUNCATE)") !== 0 && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}

function explain(error: unknown, stored = false): unknown {
  if (!failedWith(error, "full", "readOnly", "cantOpen", "io")) return error;
  const cause = failedWith(error, "full") ? "the disk is full" : (error as Error).message;
  const subject = stored ? "The change is stored, but the index" : "The index";
  return new AcervoError(
    "configuration",
    `${subject} cannot be written: ${cause}.`,
    "Check that the workspace's disk has free space and that you may write to its folder.",
    { cause: error },
  );
}
