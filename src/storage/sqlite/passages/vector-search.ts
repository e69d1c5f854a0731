import { EXACT_UP_TO, medianCosine, medianSample } from "../../scoring/median-cosine.js";
import type { Slots } from "../../scoring/slots.js";
import { roughTopIds, topIds } from "../../scoring/top-ids.js";
import type { Connection } from "../connection.js";
import { dotProducts, sketchField, sketchOf } from "./vector-codes.js";

/** What the scan of sign bits keeps: this share of the passages, and at least this many. */
const COARSE_SHARE = 0.02;
const COARSE_LEAST = 4000;
/** How many more than were asked for are then compared in full. Near ties grow with the scope. */
const rescoreExtra = (passages: number) => Math.max(250, Math.ceil(1.25 * Math.sqrt(passages)));

/** In each group of four bits, how many are set. */
function nibbleCounts(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  return ((pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)) | 0;
}

const sumOfNibbles = (nibbles: number) =>
  Math.imul((nibbles & 0x0f0f0f0f) + ((nibbles >>> 4) & 0x0f0f0f0f), 0x01010101) >>> 24;

/** Three words are added bit by bit into ones and twos, which leaves two words to count. */
function bitCountOfThree(a: number, b: number, c: number): number {
  const ones = a ^ b ^ c;
  const twos = (a & b) | ((a ^ b) & c);
  return sumOfNibbles((nibbleCounts(ones) + (nibbleCounts(twos) << 1)) | 0);
}

/** How many signs differ between a query's sketch and the one that starts at `row`. */
function differingSigns(query: Int32Array, sketches: Int32Array, row: number): number {
  let differing = 0;
  let word: number = sketchField.signs;
  for (; word + 2 < query.length; word += 3) {
    differing += bitCountOfThree(
      (sketches[row + word] ?? 0) ^ (query[word] ?? 0),
      (sketches[row + word + 1] ?? 0) ^ (query[word + 1] ?? 0),
      (sketches[row + word + 2] ?? 0) ^ (query[word + 2] ?? 0),
    );
  }
  for (; word < query.length; word++) {
    differing += sumOfNibbles(nibbleCounts((sketches[row + word] ?? 0) ^ (query[word] ?? 0)));
  }
  return differing;
}

/** For each byte of a sketch's signs and each value of it, the signed sum of its 8 dimensions. */
function byteSums(rest: Float32Array, bytes: number): Float32Array {
  const sums = new Float32Array(bytes * 256);
  for (let byte = 0; byte < bytes; byte++) {
    const values = rest.subarray(byte * 8, byte * 8 + 8);
    sums[byte * 256] = -values.reduce((sum, value) => sum + value, 0);
    for (let bits = 1; bits < 256; bits++) {
      const lowest = values[31 - Math.clz32(bits & -bits)] ?? 0;
      sums[byte * 256 + bits] = (sums[byte * 256 + (bits & (bits - 1))] ?? 0) + 2 * lowest;
    }
  }
  return sums;
}

/** By the ids of a scope, which is made anew after every change. */
const embeddedAmong = new WeakMap<ArrayLike<number>, Int32Array>();

export interface Sketches {
  ints: Int32Array;
  /** How many of them each passage has. */
  stride: number;
}

/** Compares one query with stored vectors. */
export class VectorScan {
  /** By passage id, for those that have been measured. */
  readonly cosines = new Map<number, number>();
  readonly #connection: Connection;
  readonly #slots: Slots;
  readonly #sketches: Int32Array;
  readonly #stride: number;
  readonly #query: Float32Array;
  readonly #centre: Float32Array;
  readonly #scores: Float32Array;

  constructor(
    connection: Connection,
    slots: Slots,
    sketches: Sketches,
    vectors: { query: Float32Array; centre: Float32Array },
  ) {
    this.#connection = connection;
    this.#slots = slots;
    this.#sketches = sketches.ints;
    this.#stride = sketches.stride;
    this.#query = vectors.query;
    this.#centre = vectors.centre;
    this.#scores = new Float32Array(slots.size);
  }

  /** The `count` closest of these passages, in no order. */
  nearest(ids: ArrayLike<number>, count: number): number[] {
    const { compare } = this.#slots;
    const embedded = this.#embedded(ids);
    let shortlist: ArrayLike<number> = embedded;
    if (shortlist.length > EXACT_UP_TO) {
      const coarse = Math.max(COARSE_LEAST, Math.ceil(shortlist.length * COARSE_SHARE));
      if (shortlist.length > coarse) {
        this.#estimateFromSigns(embedded);
        shortlist = roughTopIds(shortlist, this.#scores, coarse);
      }
      this.#estimateFromQuery(shortlist);
      shortlist = topIds(shortlist, this.#scores, count + rescoreExtra(embedded.length), compare);
    }
    const finalists = Array.from(shortlist);
    this.measure(finalists);
    for (const id of finalists) this.#scores[id] = this.cosines.get(id) ?? 0;
    return topIds(finalists, this.#scores, count, compare);
  }

  median(ids: Int32Array): number {
    const sample = medianSample(this.#slots, ids);
    this.measure(sample);
    return medianCosine(sample, this.cosines);
  }

  /** Puts the exact cosines of these passages in `cosines`. */
  measure(ids: number[]): void {
    const wanted = ids.filter((id) => this.#vectorOf(id) !== 0 && !this.cosines.has(id));
    if (wanted.length === 0) return;
    // CROSS JOIN keeps the order of the list.
    const joined = this.#connection.value<Uint8Array | null>(
      `SELECT CAST(group_concat(data, '') AS BLOB)
       FROM json_each(?) AS wanted CROSS JOIN vectors ON vectors.id = wanted.value`,
      JSON.stringify(wanted.map((id) => this.#vectorOf(id))),
    );
    const products = dotProducts(this.#query, joined ?? new Uint8Array(0));
    if (products.length !== wanted.length) throw new Error("The index has lost some vectors.");
    for (const [at, id] of wanted.entries()) this.cosines.set(id, products[at] ?? 0);
  }

  #vectorOf(id: number): number {
    return this.#sketches[id * this.#stride + sketchField.vector] ?? 0;
  }

  #embedded(ids: ArrayLike<number>): Int32Array {
    const known = embeddedAmong.get(ids);
    if (known) return known;
    const embedded = new Int32Array(ids.length);
    let count = 0;
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at] ?? 0;
      if (this.#vectorOf(id) !== 0) embedded[count++] = id;
    }
    embeddedAmong.set(ids, embedded.subarray(0, count));
    return embedded.subarray(0, count);
  }

  /** The quick estimate, in which the query too is reduced to signs. */
  #estimateFromSigns(ids: Int32Array): void {
    const [ints, stride, scores] = [this.#sketches, this.#stride, this.#scores];
    const floats = new Float32Array(ints.buffer);
    const query = sketchOf(0, 0, this.#query, this.#centre);
    const querySpread = new Float32Array(query.buffer)[sketchField.spread] ?? 0;
    const { bias, spread } = sketchField;
    const width = this.#query.length;
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at] ?? 0;
      const row = id * stride;
      const agreement = querySpread * (width - 2 * differingSigns(query, ints, row));
      scores[id] = (floats[row + bias] ?? 0) + (floats[row + spread] ?? 0) * agreement;
    }
  }

  /** The finer estimate, of the whole query against a passage's signs. */
  #estimateFromQuery(ids: ArrayLike<number>): void {
    const [ints, stride, scores] = [this.#sketches, this.#stride, this.#scores];
    const floats = new Float32Array(ints.buffer);
    const { bias, spread, signs } = sketchField;
    const rest = this.#query.map((value, at) => value - (this.#centre[at] ?? 0));
    const sums = byteSums(rest, (stride - signs) * 4);
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at] ?? 0;
      const row = id * stride;
      let sum = 0;
      for (let word = signs, table = 0; word < stride; word++, table += 1024) {
        const bits = ints[row + word] ?? 0;
        sum +=
          (sums[table + (bits & 255)] ?? 0) +
          (sums[table + 256 + ((bits >>> 8) & 255)] ?? 0) +
          (sums[table + 512 + ((bits >>> 16) & 255)] ?? 0) +
          (sums[table + 768 + (bits >>> 24)] ?? 0);
      }
      scores[id] = (floats[row + bias] ?? 0) + (floats[row + spread] ?? 0) * sum;
    }
  }
}
