import { digest } from "../../../text/digest.js";
import { digestOf, embeddedText, windowsOf } from "../../passage-identity.js";
import type { NewPassage, PassageOwner, PassageWriter, VectorModel } from "../../passage-index.js";
import { termsOf } from "../../passage-terms.js";
import { slotEncoder, windowSlot } from "../../scoring/slots.js";
import type { Connection } from "../connection.js";
import { MirrorWriter } from "./mirror.js";
import { nextSequence } from "./schema.js";
import { VectorStore } from "./vector-store.js";

/** Past this many passages and this share of all, merging the index beats erasing each in place. */
const BULK_DELETE = 200;
const BULK_DELETE_SHARE = 0.005;

interface Stored {
  id: number;
  content: string;
  length: number;
  position: number;
  firstLine: number | null;
  lastLine: number | null;
}

/** One for each transaction. `finish` runs just before the commit. */
export class SqlitePassageWriter implements PassageWriter {
  readonly #connection: Connection;
  readonly #slots: MirrorWriter;
  readonly #vectors: VectorStore;
  #stamp: number | undefined;
  #inBulk = false;
  #mayHaveFreeIds = true;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.#slots = new MirrorWriter(connection, "slots");
    this.#vectors = new VectorStore(connection, () => this.#sequence());
  }

  async replace(owner: PassageOwner, passages: NewPassage[]): Promise<boolean> {
    // Readers also learn from the sequence that the item's own columns may have changed.
    this.#sequence();
    const earlier = this.#storedByDigest(owner.id);
    const wanted = passages.map((passage) => {
      const key = digestOf(passage);
      return { passage, key, kept: earlier.get(key)?.pop() };
    });
    const gone = [...earlier.values()].flat();
    this.#delete(gone);

    const encode = slotEncoder(owner);
    let ownerIsSame: boolean | undefined;
    for (const [position, { passage, key, kept }] of wanted.entries()) {
      const { id, length } = kept ?? this.#insert(owner.id, position, key, passage);
      const moved = kept && this.#move(kept, position, passage);
      if (kept && !moved && ownerIsSame) continue;
      const slot = encode({ id, position, length, at: passage.at, message: passage.message });
      if (kept && !moved) {
        ownerIsSame ??= this.#slots.holds(id, slot);
        if (ownerIsSame) continue;
      }
      this.#slots.set(id, slot);
    }
    return gone.length > 0;
  }

  async append(owner: PassageOwner, count: number, passages: NewPassage[]): Promise<void> {
    this.#sequence();
    const encode = slotEncoder(owner);
    for (const [at, passage] of passages.entries()) {
      const position = count + at;
      const { id, length } = this.#insert(owner.id, position, digestOf(passage), passage);
      this.#slots.set(
        id,
        encode({ id, position, length, at: passage.at, message: passage.message }),
      );
    }
  }

  async remove(items: number[]): Promise<void> {
    this.#delete(
      this.#connection.all(
        "SELECT id, content FROM passages WHERE item IN (SELECT value FROM json_each(?))",
        JSON.stringify(items),
      ),
    );
  }

  async useModel(model: VectorModel) {
    this.#vectors.useModel(model);
  }

  async claim(limit: number, among?: number[]) {
    return this.#vectors.claim(limit, among);
  }

  async storeVectors(model: VectorModel, vectors: Map<string, Float32Array>) {
    return this.#vectors.store(model, vectors);
  }

  async pruneVectors() {
    this.#vectors.prune();
  }

  finish(): void {
    this.#slots.flush(() => this.#sequence());
    this.#vectors.finish();
    if (!this.#inBulk) return;
    this.#run("INSERT INTO passage_terms (passage_terms) VALUES ('optimize')");
    this.#eraseInPlace(true);
  }

  #sequence(): number {
    this.#stamp ??= nextSequence(this.#connection);
    return this.#stamp;
  }

  #run(sql: string, ...parameters: unknown[]) {
    return this.#connection.prepare(sql).run(...parameters);
  }

  #storedByDigest(item: number): Map<string, Stored[]> {
    // One JSON value crosses from SQLite several times faster than a row for each passage.
    const json = this.#connection.value<string>(
      `SELECT json_group_array(json_array(digest, id, content, length, position, firstLine, lastLine))
       FROM passages WHERE item = ?`,
      item,
    );
    const rows: [string, number, string, number, number, number | null, number | null][] =
      JSON.parse(json ?? "[]");
    const stored = new Map<string, Stored[]>();
    for (const [key, id, content, length, position, firstLine, lastLine] of rows.reverse()) {
      const same = stored.get(key) ?? [];
      same.push({ id, content, length, position, firstLine, lastLine });
      stored.set(key, same);
    }
    return stored;
  }

  #insert(item: number, position: number, key: string, passage: NewPassage) {
    const { text, at, lead, reach, message, lines } = passage;
    const { keys, length } = termsOf(passage);
    const content = digest(embeddedText(passage));
    const { lastInsertRowid } = this.#run(
      "INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      ...[this.#takeFreeId(), item, position, key, content, at, length],
      ...[message?.id ?? null, message?.speaker ?? null, lines?.[0] ?? null, lines?.[1] ?? null],
      ...[reach, lead, text],
    );
    const id = Number(lastInsertRowid);
    this.#run("INSERT INTO passage_terms (rowid, terms) VALUES (?, ?)", id, keys);
    this.#vectors.attach(id, content, at, false);
    for (const window of windowsOf(passage)) this.#insertWindow(id, at, window);
    return { id, length };
  }

  #insertWindow(
    passage: number,
    at: number,
    { start, content }: { start: number; content: string },
  ) {
    const { lastInsertRowid } = this.#run(
      "INSERT INTO passages VALUES (?, 0, ?, '', ?, ?, 0, NULL, NULL, NULL, NULL, ?, '', '')",
      ...[this.#takeFreeId(), passage, content, at, start],
    );
    const id = Number(lastInsertRowid);
    this.#slots.set(id, windowSlot(id, passage, start, at));
    this.#vectors.attach(id, content, at, true);
  }

  #takeFreeId(): number | null {
    if (!this.#mayHaveFreeIds) return null;
    const free = this.#connection.value<number | null>("SELECT min(id) FROM free_passage_ids");
    if (free) this.#run("DELETE FROM free_passage_ids WHERE id = ?", free);
    else this.#mayHaveFreeIds = false;
    return free ?? null;
  }

  /** Records where a passage now stands. Returns whether its position changed. */
  #move(kept: Stored, position: number, { lines }: NewPassage): boolean {
    const [first = null, last = null] = lines ?? [];
    if (kept.position !== position || kept.firstLine !== first || kept.lastLine !== last) {
      const sql = "UPDATE passages SET position = ?, firstLine = ?, lastLine = ? WHERE id = ?";
      this.#run(sql, position, first, last, kept.id);
    }
    return kept.position !== position;
  }

  #delete(passages: Pick<Stored, "id" | "content">[]): void {
    if (passages.length === 0) return;
    if (!this.#inBulk && passages.length > BULK_DELETE) {
      const total = this.#connection.value<number>("SELECT max(id) FROM passages") ?? 0;
      this.#inBulk = passages.length > total * BULK_DELETE_SHARE;
      if (this.#inBulk) this.#eraseInPlace(false);
    }
    // FTS5 writes out its buffer whenever a row id is lower than the one before.
    const ids = passages.map(({ id }) => id).sort((a, b) => a - b);
    for (const id of ids) this.#run("DELETE FROM passage_terms WHERE rowid = ?", id);
    const windows = this.#connection.all<Pick<Stored, "id" | "content">>(
      "SELECT id, content FROM passages WHERE item = 0 AND position IN (SELECT value FROM json_each(?))",
      JSON.stringify(ids),
    );
    for (const { id, content } of [...passages, ...windows]) {
      this.#run("DELETE FROM passages WHERE id = ?", id);
      this.#run("INSERT INTO free_passage_ids VALUES (?)", id);
      this.#mayHaveFreeIds = true;
      this.#slots.blank(id);
      this.#vectors.release(id, content);
    }
  }

  #eraseInPlace(on: boolean): void {
    const sql = `INSERT INTO passage_terms (passage_terms, rank) VALUES ('secure-delete', ${Number(on)})`;
    this.#run(sql);
  }
}
