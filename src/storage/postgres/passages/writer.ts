import { type RawBuilder, sql } from "kysely";
import { digestOf } from "../../passage-identity.js";
import type { NewPassage, PassageOwner, PassageWriter, VectorModel } from "../../passage-index.js";
import { slotEncoder } from "../../scoring/slots.js";
import type { Database } from "../../tables.js";
import {
  deletePassages,
  insertPassages,
  type Moved,
  movePassages,
  type Placed,
  type Stored,
  slotOf,
  storedPassages,
} from "./rows.js";
import { integers, oneRow } from "./statements.js";
import { changeModel, claim, dropUnused, isInUse, storeVectors } from "./vector-store.js";

const ROWS_PER_INSERT = 1000;

/** One for each transaction, under the write lock. `finish` runs just before the commit. */
export class PostgresPassageWriter implements PassageWriter {
  readonly #db: Database;
  /** New passages wait here, so that those of many items go in one statement. */
  #waiting: Placed[] = [];
  /** Vectors of deleted passages. They last until the commit, as the text may come back. */
  readonly #released = new Set<number>();
  #stamp: number | undefined;

  constructor(transaction: Database) {
    this.#db = transaction;
  }

  async replace(owner: PassageOwner, passages: NewPassage[]): Promise<boolean> {
    const sequence = await this.#sequence();
    await this.#flushFor([owner.id]);
    const earlier = new Map<string, Stored[]>();
    for (const stored of await storedPassages(this.#db, owner.id)) {
      const same = earlier.get(stored.digest) ?? [];
      same.push(stored);
      earlier.set(stored.digest, same);
    }

    const encode = slotEncoder(owner);
    const moved: Moved[] = [];
    for (const [position, passage] of passages.entries()) {
      const placed = { passage, digest: digestOf(passage), item: owner.id, position, encode };
      const kept = earlier.get(placed.digest)?.pop();
      if (!kept) {
        this.#waiting.push(placed);
        continue;
      }
      const slot = slotOf(placed, kept.id, kept.length);
      const [firstLine = null, lastLine = null] = passage.lines ?? [];
      if (slot !== kept.slot || firstLine !== kept.firstLine || lastLine !== kept.lastLine) {
        moved.push({ id: kept.id, position, slot, firstLine, lastLine });
      }
    }

    const gone = [...earlier.values()].flat().map(({ id }) => id);
    if (gone.length > 0) await this.#delete(sql`id = ANY (${integers(gone)})`);
    if (moved.length > 0) await movePassages(this.#db, moved, sequence);
    if (this.#waiting.length >= ROWS_PER_INSERT) await this.#flush();
    return gone.length > 0;
  }

  async append(owner: PassageOwner, count: number, passages: NewPassage[]): Promise<void> {
    const encode = slotEncoder(owner);
    for (const [at, passage] of passages.entries()) {
      this.#waiting.push({
        passage,
        digest: digestOf(passage),
        item: owner.id,
        position: count + at,
        encode,
      });
    }
    if (this.#waiting.length >= ROWS_PER_INSERT) await this.#flush();
  }

  async remove(items: number[]): Promise<void> {
    if (items.length === 0) return;
    await this.#flushFor(items);
    await this.#delete(sql`item = ANY (${integers(items)})`);
  }

  async useModel(model: VectorModel) {
    if (await isInUse(this.#db, model)) return;
    await this.#sequence();
    await changeModel(this.#db, model);
  }

  async claim(limit: number, among?: number[]) {
    await this.#flush();
    return claim(this.#db, limit, among);
  }

  async storeVectors(model: VectorModel, vectors: Map<string, Float32Array>) {
    if (!(await isInUse(this.#db, model))) return undefined;
    await this.#flush();
    return storeVectors(this.#db, vectors, await this.#sequence());
  }

  async pruneVectors() {
    await this.#flush();
    await dropUnused(this.#db, sql`true`);
  }

  async finish(): Promise<void> {
    await this.#flush();
    if (this.#released.size === 0) return;
    await dropUnused(this.#db, sql`id = ANY (${integers([...this.#released])})`);
  }

  /** The row stays locked until the commit, so sequences become visible in their order. */
  async #sequence(): Promise<number> {
    const next = sql`UPDATE passage_state SET sequence = sequence + 1 RETURNING sequence::float8`;
    this.#stamp ??= (await oneRow<{ sequence: number }>(this.#db, next)).sequence;
    return this.#stamp;
  }

  async #flushFor(items: number[]): Promise<void> {
    const wanted = new Set(items);
    if (this.#waiting.some(({ item }) => wanted.has(item))) await this.#flush();
  }

  async #flush(): Promise<void> {
    while (this.#waiting.length > 0) {
      const batch = this.#waiting.splice(0, ROWS_PER_INSERT);
      await insertPassages(this.#db, batch, await this.#sequence());
    }
  }

  async #delete(chosen: RawBuilder<unknown>): Promise<void> {
    const vectors = await deletePassages(this.#db, chosen, await this.#sequence());
    for (const vector of vectors) this.#released.add(vector);
  }
}
