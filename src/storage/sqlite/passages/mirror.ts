import type { Connection } from "../connection.js";
import type { PassageState } from "./schema.js";

/** Rows are stored this many to a blob, which loads ten times faster than a blob for each. */
export const BLOCK_ROWS = 128;
const BLOCKS_PER_READ = 256;
const HEADROOM = 1.125;

type MirroredTable = "slots" | "sketches";

interface Block {
  id: number;
  data: Uint8Array;
}

/** Typed arrays need their data to start at a multiple of the element size. */
export const aligned = (bytes: Uint8Array): Uint8Array =>
  bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);

/** A copy in memory of a table of fixed-size rows, by passage id. A missing row is all zeros. */
export class Mirror {
  ints = new Int32Array(0);
  /** More than the highest id. */
  size = 0;
  #epoch = -1;
  #sequence = -1;
  #stride = 0;
  readonly #table: MirroredTable;

  constructor(table: MirroredTable) {
    this.#table = table;
  }

  get loaded(): boolean {
    return this.#epoch >= 0;
  }

  /** `stride` is the size of a row in 32-bit words. It has room for `rows`. Call it inside a snapshot. */
  catchUp(connection: Connection, state: PassageState, stride: number, rows = 0): void {
    const whole = state.epoch !== this.#epoch || stride !== this.#stride;
    if (!whole && state.sequence === this.#sequence) return;
    const table = this.#table;
    if (whole) this.ints = new Int32Array(0);
    const blocks = (connection.value<number | null>(`SELECT max(id) FROM ${table}`) ?? 0) + 1;
    this.size = Math.max(rows, blocks * BLOCK_ROWS);
    if (this.size * stride > this.ints.length) {
      const larger = new Int32Array(Math.ceil(this.size * HEADROOM) * stride);
      larger.set(this.ints);
      this.ints = larger;
    }
    const bytes = new Uint8Array(this.ints.buffer);
    const read = (where: string, ...values: number[]) => {
      const sql = `SELECT id, data FROM ${table} WHERE ${where}`;
      for (const { id, data } of connection.all<Block>(sql, ...values)) {
        bytes.set(data, id * data.length);
      }
    };
    if (!whole) read("sequence > ?", this.#sequence);
    for (let id = 0; whole && id < blocks; id += BLOCKS_PER_READ) {
      read("id >= ? AND id < ?", id, id + BLOCKS_PER_READ);
    }
    this.#epoch = state.epoch;
    this.#sequence = state.sequence;
    this.#stride = stride;
  }
}

/** Changes to a mirrored table within one transaction. Nothing is stored until `flush`. */
export class MirrorWriter {
  readonly #connection: Connection;
  readonly #table: MirroredTable;
  readonly #changed = new Map<number, Uint8Array>();

  constructor(connection: Connection, table: MirroredTable) {
    this.#connection = connection;
    this.#table = table;
  }

  /** Whether the row of this id is already `row`. */
  holds(id: number, row: Uint8Array): boolean {
    const start = (id % BLOCK_ROWS) * row.length;
    const stored = this.#blockOf(id)?.subarray(start, start + row.length);
    return stored !== undefined && Buffer.compare(stored, row) === 0;
  }

  set(id: number, row: Uint8Array): void {
    const block = this.#blockOf(id) ?? new Uint8Array(BLOCK_ROWS * row.length);
    block.set(row, (id % BLOCK_ROWS) * row.length);
    this.#changed.set(Math.floor(id / BLOCK_ROWS), block);
  }

  blank(id: number): void {
    const block = this.#blockOf(id);
    if (block) this.set(id, new Uint8Array(block.length / BLOCK_ROWS));
  }

  /** The caller raises the epoch, so that mirrors start afresh. */
  clear(): void {
    this.#changed.clear();
    this.#connection.exec(`DELETE FROM ${this.#table}`);
  }

  flush(sequence: () => number): void {
    for (const [id, data] of this.#changed) {
      const sql = `REPLACE INTO ${this.#table} VALUES (?, ?, ?)`;
      this.#connection.prepare(sql).run(id, sequence(), data);
    }
    this.#changed.clear();
  }

  #blockOf(id: number): Uint8Array | undefined {
    const block = Math.floor(id / BLOCK_ROWS);
    const sql = `SELECT data FROM ${this.#table} WHERE id = ?`;
    return this.#changed.get(block) ?? this.#connection.value<Uint8Array>(sql, block);
  }
}
