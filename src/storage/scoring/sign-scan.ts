import { readFileSync } from "node:fs";
import { builtFile } from "../../built-file.js";
import { EXACT_UP_TO } from "./median-cosine.js";
import { type Sketches, setBit, sketchField, vectorOf } from "./sketches.js";
import type { Slots } from "./slots.js";
import { Best } from "./top-ids.js";

/** How many more than were asked for are compared in full. Near ties grow with the scope. */
const extraFor = (passages: number) => Math.max(200, Math.ceil(Math.sqrt(passages)));
/** In root mean squares: the step that loses least when a bell curve is cut into eight levels. */
const LEVEL_STEP = 0.586;

/** Where things are in the module's memory, in bytes. Rows are copied in by as many as a cache holds. */
const [OUT, ROWS, END] = [8192, 65_536, 131_072];
/** Rows are copied in one piece, with those between them, if at least one in this many is wanted. */
const DENSE = 3;

interface Kernel {
  memory: { buffer: ArrayBuffer };
  scan(
    row: number,
    count: number,
    bytes: number,
    out: number,
    total: number,
    unit: number,
    floor: number,
  ): number;
}

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernel };
};

let kernel: Kernel | undefined;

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

function gatherRows(to: Int32Array, { ints, stride }: Sketches, ids: Int32Array): void {
  for (let at = 0; at < ids.length; at++) {
    const from = (ids[at] ?? 0) * stride;
    for (let word = 0; word < stride; word++) to[at * stride + word] = ints[from + word] ?? 0;
  }
}

/** The place of the first of these rising ids that is `id` or more. */
function placeOf(ids: Int32Array, id: number): number {
  let [low, high] = [0, ids.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ids[middle] ?? 0) < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

function estimate(sketches: Sketches, query: Float32Array, ids: Int32Array, best: Best): void {
  kernel ??= loadKernel();
  const { buffer } = kernel.memory;
  const bytes = 4 * (sketches.stride - sketchField.signs);
  const { total, unit } = writeQuery(new Uint8Array(buffer), bytes, query, sketches.centre);
  const [ints, floats, rows] = [
    new Int32Array(buffer),
    new Float32Array(buffer),
    new Int32Array(buffer, ROWS),
  ];
  const most = Math.floor((END - ROWS) / (4 * sketches.stride));
  const { stride } = sketches;
  for (let done = 0; done < ids.length; ) {
    const next = ids.subarray(done, done + most);
    const first = next[0] ?? 0;
    const near = next.subarray(0, placeOf(next, first + most));
    const span = (near.at(-1) ?? 0) - first + 1;
    const isDense = near.length * DENSE >= most;
    if (isDense) rows.set(sketches.ints.subarray(first * stride, (first + span) * stride));
    else gatherRows(rows, sketches, next);
    const end = kernel.scan(
      ROWS,
      isDense ? span : next.length,
      bytes,
      OUT,
      total,
      unit,
      best.floor,
    );
    for (let at = OUT >> 2; at < end >> 2; at += 2) {
      const place = ints[at] ?? 0;
      const id = isDense ? first + place : (next[place] ?? 0);
      if (!isDense || near[placeOf(near, id)] === id) best.offer(id, floats[at + 1] ?? 0);
    }
    done += isDense ? near.length : next.length;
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
  if (ids.length <= EXACT_UP_TO)
    return Array.from(ids).filter((id) => vectorOf(sketches, id) !== 0);
  const best = new Best(count + extraFor(ids.length), slots.compare);
  estimate(sketches, query, ids, best);
  return best.ids();
}
