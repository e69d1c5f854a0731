import { closeSync, openSync, readSync, writeFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { decodeFloats, FLOAT_BYTES, type FloatType } from "./floats.js";
import { UnpreparedModel } from "./prepared-model.js";
import type { Safetensors } from "./safetensors.js";

export const WORD_TENSOR = "embeddings.word_embeddings.weight";
const CRC_BYTES = 4;
const ROWS_PER_WRITE = 4096;

/** The table is too large to check on every start, so each row carries its own checksum. */
export function writeWordTable(weights: Safetensors, path: string): void {
  const { rows, rowBytes } = weights.describe(WORD_TENSOR);
  for (let first = 0; first < rows; first += ROWS_PER_WRITE) {
    const block = weights.rows(WORD_TENSOR, first, first + ROWS_PER_WRITE);
    const count = block.length / rowBytes;
    const output = Buffer.alloc(count * (rowBytes + CRC_BYTES));
    for (let index = 0; index < count; index++) {
      const row = block.subarray(index * rowBytes, (index + 1) * rowBytes);
      const at = index * (rowBytes + CRC_BYTES);
      row.copy(output, at);
      output.writeUInt32LE(crc32(row, first + index), at + rowBytes);
    }
    writeFileSync(path, output, { flag: first === 0 ? "w" : "a" });
  }
}

/** Word embeddings, read from disk a row at a time. */
export class WordTable {
  readonly #file: number;
  readonly #type: FloatType;
  readonly #record: Buffer;
  readonly #row: Buffer;

  constructor(path: string, type: FloatType, width: number) {
    this.#file = openSync(path, "r");
    this.#type = type;
    this.#record = Buffer.alloc(width * FLOAT_BYTES[type] + CRC_BYTES);
    this.#row = this.#record.subarray(0, -CRC_BYTES);
  }

  read(id: number, into: Float32Array): void {
    const record = this.#record;
    const read = readSync(this.#file, record, 0, record.length, id * record.length);
    if (read < record.length || crc32(this.#row, id) !== record.readUInt32LE(this.#row.length)) {
      throw new UnpreparedModel("words.bin is damaged");
    }
    decodeFloats(this.#row, this.#type, into);
  }

  close(): void {
    closeSync(this.#file);
  }
}
