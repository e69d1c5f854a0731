import { readFileSync } from "node:fs";
import { builtFile } from "../../built-file.js";
import { EXACT_UP_TO } from "./median-cosine.js";
import { type Sketches, setBit, sketchField, vectorOf } from "./sketches.js";
import type { Slots } from "./slots.js";
import { topIds } from "./top-ids.js";

/** How many more than were asked for are compared in full. Near ties grow with the scope. */
const extraFor = (passages: number) => Math.max(200, Math.ceil(Math.sqrt(passages)));
/** In root mean squares: the step that loses least when a bell curve is cut into eight levels. */
const LEVEL_STEP = 0.586;

/** Where things are in the module's memory, in bytes. Rows are copied in by as many as a cache holds. */
const [OUT, ROWS, END] = [8192, 65_536, 262_144];
/** A shorter run of ids is copied word by word. */
const SHORT_RUN = 8;

interface Kernel {
  memory: { buffer: ArrayBuffer };
  scan(row: number, count: number, bytes: number, out: number, total: number, unit: number): void;
}

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernel };
};

let kernel: Kernel | undefined;
/** By passage id. Shared by all scans, as fresh memory is slow to touch. */
let estimates = new Float32Array(0);

function loadKernel(): Kernel {
  const module = new WebAssembly.Module(readFileSync(builtFile("sign-scan.wasm")));
  return new WebAssembly.Instance(module).exports;
}

/** Writes the query as a sign and one of four levels for each dimension. */
function writeQuery(planes: Uint8Array, bytes: number, query: Float32Array, centre: Float32Array) {
  const rest = query.map((value, at) => value - (centre[at] ?? 0));
  const squares = rest.reduce((sum, value) => sum + value * value, 0);
  const step = LEVEL_STEP * Math.sqrt(squares / rest.length) || 1;
  let [total, product] = [0, 0];
  planes.fill(0, 0, 3 * bytes);
  for (let at = 0; at < rest.length; at++) {
    const value = rest[at] ?? 0;
    const level = Math.min(3, Math.floor(Math.abs(value) / step));
    if (value > 0) setBit(planes, 0, at);
    if (level & 1) setBit(planes, bytes, at);
    if (level & 2) setBit(planes, 2 * bytes, at);
    total += 1 + 2 * level;
    product += (1 + 2 * level) * Math.abs(value);
  }
  return { total, unit: squares / product || 0 };
}

function copyRows(to: Int32Array, { ints, stride }: Sketches, ids: Int32Array): void {
  for (let at = 0; at < ids.length; ) {
    const first = ids[at] ?? 0;
    // Ids rise, so the last of a stretch tells whether any is missing from it.
    let run = ids.length - at;
    while (run > 1 && ids[at + run - 1] !== first + run - 1) run >>= 1;
    const [from, words] = [first * stride, run * stride];
    if (run >= SHORT_RUN) to.set(ints.subarray(from, from + words), at * stride);
    else for (let word = 0; word < words; word++) to[at * stride + word] = ints[from + word] ?? 0;
    at += run;
  }
}

function estimate(sketches: Sketches, query: Float32Array, ids: Int32Array): void {
  kernel ??= loadKernel();
  const { buffer } = kernel.memory;
  const bytes = 4 * (sketches.stride - sketchField.signs);
  const { total, unit } = writeQuery(new Uint8Array(buffer), bytes, query, sketches.centre);
  const [out, rows] = [new Float32Array(buffer, OUT), new Int32Array(buffer, ROWS)];
  const most = Math.floor((END - ROWS) / (4 * sketches.stride));
  for (let done = 0; done < ids.length; done += most) {
    const some = ids.subarray(done, done + most);
    copyRows(rows, sketches, some);
    kernel.scan(ROWS, some.length, bytes, OUT, total, unit);
    for (let at = 0; at < some.length; at++) estimates[some[at] ?? 0] = out[at] ?? 0;
  }
}

/** Those of these passages, whose ids rise, that may be among the `count` closest to the query. */
export function finalists(
  slots: Slots,
  sketches: Sketches,
  query: Float32Array,
  ids: Int32Array,
  count: number,
): number[] {
  const hasVector = (id: number) => vectorOf(sketches, id) !== 0;
  if (ids.length <= EXACT_UP_TO) return Array.from(ids).filter(hasVector);
  if (estimates.length < slots.size) estimates = new Float32Array(Math.ceil(slots.size * 1.125));
  estimate(sketches, query, ids);
  const breakTie = (a: number, b: number) => (hasVector(a) ? slots.compare(a, b) : 0);
  return topIds(ids, estimates, count + extraFor(ids.length), breakTie).filter(hasVector);
}
