import type { Connection } from "./connection.js";
import type { PassageState } from "./passage-schema.js";

const ROWS_PER_READ = 32_768;
const HEADROOM = 1.125;
const JOINED = "CAST(group_concat(data, '') AS BLOB)";

/** Typed arrays need their data to start at a multiple of the element size. */
export const aligned = (bytes: Uint8Array): Uint8Array =>
  bytes.byteOffset % 8 === 0 ? bytes : new Uint8Array(bytes);

/** A copy in memory of a table of fixed-size rows, each of which starts with its passage's id. */
export class Mirror {
  ints = new Int32Array(0);
  /** One more than the highest id. */
  size = 0;
  #epoch = -1;
  #sequence = -1;
  #stride = 0;
  readonly #table: "slots" | "sketches";

  constructor(table: "slots" | "sketches") {
    this.#table = table;
  }

  /** `stride` is the size of a row in 32-bit words. Call it inside a snapshot. */
  catchUp(connection: Connection, state: PassageState, stride: number): void {
    const whole = state.epoch !== this.#epoch || stride !== this.#stride;
    if (!whole && state.sequence === this.#sequence) return;
    const table = this.#table;
    if (whole) this.ints = new Int32Array(0);
    this.size = (connection.value<number | null>(`SELECT max(id) FROM ${table}`) ?? 0) + 1;
    if (this.size * stride > this.ints.length) {
      const larger = new Int32Array(Math.ceil(this.size * HEADROOM) * stride);
      larger.set(this.ints);
      this.ints = larger;
    }
    const read = (where: string, ...values: number[]) => {
      const sql = `SELECT ${JOINED} FROM ${table} WHERE ${where}`;
      this.#place(connection.value<Uint8Array | null>(sql, ...values), stride);
    };
    if (!whole) read("sequence > ?", this.#sequence);
    for (let id = 0; whole && id < this.size; id += ROWS_PER_READ) {
      read("id >= ? AND id < ?", id, id + ROWS_PER_READ);
    }
    this.#epoch = state.epoch;
    this.#sequence = state.sequence;
    this.#stride = stride;
  }

  #place(joined: Uint8Array | null | undefined, stride: number): void {
    if (!joined) return;
    const bytes = aligned(joined);
    const rows = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
    // Rows with consecutive ids, as nearly all are, are copied together.
    for (let start = 0, end = stride; start < rows.length; end += stride) {
      if (end < rows.length && rows[end] === (rows[end - stride] ?? 0) + 1) continue;
      this.ints.set(rows.subarray(start, end), (rows[start] ?? 0) * stride);
      start = end;
    }
  }
}
