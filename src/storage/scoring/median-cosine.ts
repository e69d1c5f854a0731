import type { Slots } from "./slots.js";

/** Up to this many passages, every vector is compared in full. */
export const EXACT_UP_TO = 1000;
const MEDIAN_SAMPLE = 100;

/** By the ids of a scope, which is made anew after every change. */
const samples = new WeakMap<Int32Array, number[]>();

/** The passages of a scope whose cosines stand for them all. */
export function medianSample(slots: Slots, ids: Int32Array): number[] {
  const sample = samples.get(ids) ?? drawSample(slots, ids);
  samples.set(ids, sample);
  return sample;
}

function drawSample(slots: Slots, ids: Int32Array): number[] {
  const sample: number[] = [];
  // The sample goes by path and position, so a rebuilt index draws the same one.
  const cut = ids.length <= EXACT_UP_TO ? Infinity : (MEDIAN_SAMPLE / ids.length) * 2 ** 32;
  for (let at = 0; at < ids.length; at++) {
    const id = ids[at] ?? 0;
    if (Math.imul(slots.order(id) + slots.position(id), 0x9e3779b1) >>> 0 < cut) sample.push(id);
  }
  return sample;
}

export function medianCosine(sample: number[], cosines: Map<number, number>): number {
  const sorted = Float32Array.from(sample.flatMap((id) => cosines.get(id) ?? [])).sort();
  return sorted[(sorted.length - 1) >> 1] ?? 0;
}
