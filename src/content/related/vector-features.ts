import { type Features, leadOf } from "./pair-features.js";

function cosine(a: ArrayLike<number>, b: ArrayLike<number>, centre: ArrayLike<number>): number {
  let [product, ours, theirs] = [0, 0, 0];
  for (let at = 0; at < centre.length; at++) {
    const [x, y] = [(a[at] ?? 0) - (centre[at] ?? 0), (b[at] ?? 0) - (centre[at] ?? 0)];
    product += x * y;
    ours += x * x;
    theirs += y * y;
  }
  return product / (Math.sqrt(ours * theirs) || 1);
}

/** In the mean of a neighbourhood, the mean of all statements counts as this many of them. */
const PRIOR = 3;

/**
 * What the vectors say. All of a model's vectors lean one way, and a project's further still, so
 * they are compared around `centre`, the mean of many statements, and around that of the other neighbours.
 */
export function vectorFeatures(
  ours: ArrayLike<number>,
  neighbours: ArrayLike<number>[],
  centre: Float32Array,
): Features[] {
  const total = centre.map((mean, at) =>
    neighbours.reduce((sum, one) => sum + (one[at] ?? 0), PRIOR * mean),
  );
  const origin = new Float32Array(centre.length);
  const centred = neighbours.map((theirs) => cosine(ours, theirs, centre));
  return neighbours.map((theirs, index) => {
    const around = total.map(
      (all, at) => (all - (theirs[at] ?? 0)) / (PRIOR + neighbours.length - 1),
    );
    const lead = 3 * leadOf(centred, index, 0.25);
    const local = 3 * cosine(ours, theirs, around);
    const raw = 10 * (cosine(ours, theirs, origin) - 0.75);
    // The factors give each about the spread of the words' features, which share their penalty.
    return {
      centred: 3 * (centred[index] ?? 0),
      local,
      lead,
      clearLead: Math.max(0, lead),
      isNearest: Number(leadOf(centred, index, 0) >= 0),
      raw,
      veryClose: Math.max(0, raw - 1),
    };
  });
}
