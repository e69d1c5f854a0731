import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import * as z from "zod";
import { decodeFloats, FLOAT_BYTES, type FloatType } from "./floats.js";

const MAX_HEADER_BYTES = 10_000_000;

const tensorSchema = z.object({
  dtype: z.enum(["F32", "F16", "BF16"]),
  shape: z.array(z.int().positive()),
  data_offsets: z.tuple([z.int().nonnegative(), z.int().nonnegative()]),
});

/** Reads tensors from a .safetensors file one at a time, never the whole file. */
export class Safetensors {
  readonly #file: number;
  readonly #dataStart: number;
  readonly #entries = new Map<string, unknown>();

  constructor(path: string) {
    this.#file = openSync(path, "r");
    try {
      const length = Number(this.#read(0, 8).readBigUInt64LE());
      if (length > MAX_HEADER_BYTES) throw new Error("model.safetensors is not a safetensors file");
      this.#dataStart = 8 + length;
      for (const [name, entry] of Object.entries(JSON.parse(this.#read(8, length).toString()))) {
        // Checkpoints with a task head nest the encoder, and old ones use TensorFlow's names.
        const plain = name.replace(/^(bert|roberta)\./, "");
        this.#entries.set(plain.replace(/\.gamma$/, ".weight").replace(/\.beta$/, ".bias"), entry);
      }
    } catch (error) {
      this.close();
      throw error;
    }
  }

  describe(name: string): { type: FloatType; rows: number; rowBytes: number; start: number } {
    const { data } = tensorSchema.safeParse(this.#entries.get(name));
    if (!data) throw new Error(`model.safetensors has no floating-point tensor ${name}`);
    const [rows = 1, columns = 1] = data.shape;
    const start = this.#dataStart + data.data_offsets[0];
    return { type: data.dtype, rows, rowBytes: columns * FLOAT_BYTES[data.dtype], start };
  }

  /** The stored bytes of rows `from` up to `to`. */
  rows(name: string, from: number, to: number): Buffer {
    const { start, rows, rowBytes } = this.describe(name);
    return this.#read(start + from * rowBytes, (Math.min(to, rows) - from) * rowBytes);
  }

  floats(name: string): Float32Array {
    const { type, rows } = this.describe(name);
    return decodeFloats(this.rows(name, 0, rows), type);
  }

  close(): void {
    closeSync(this.#file);
  }

  #read(position: number, length: number): Buffer {
    if (position + length > fstatSync(this.#file).size) {
      throw new Error("model.safetensors is cut short");
    }
    const bytes = Buffer.alloc(length);
    readSync(this.#file, bytes, 0, length, position);
    return bytes;
  }
}
