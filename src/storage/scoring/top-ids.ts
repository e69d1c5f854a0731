/** The `count` ids with the highest scores, in no order. `scores` is indexed by id. */
export function topIds(
  ids: ArrayLike<number>,
  scores: Float32Array | Float64Array,
  count: number,
  breakTie: (a: number, b: number) => number,
): number[] {
  if (ids.length <= count) return Array.from(ids);
  if (count === 0) return [];
  const isWorse = (a: number, b: number) =>
    ((scores[b] ?? 0) - (scores[a] ?? 0) || breakTie(a, b)) > 0;

  // A heap with the worst at its root, seeded from the end, where the newest usually are.
  const rest = ids.length - count;
  const heap = Array.from({ length: count }, (_, place) => ids[rest + place] ?? 0);
  const sink = (from: number, id: number) => {
    let place = from;
    for (let child = 2 * place + 1; child < count; child = 2 * place + 1) {
      if (child + 1 < count && isWorse(heap[child + 1] ?? 0, heap[child] ?? 0)) child++;
      const worst = heap[child] ?? 0;
      if (!isWorse(worst, id)) break;
      heap[place] = worst;
      place = child;
    }
    heap[place] = id;
  };
  for (let place = count >> 1; place >= 0; place--) sink(place, heap[place] ?? 0);

  let floor = scores[heap[0] ?? 0] ?? 0;
  for (let place = rest - 1; place >= 0; place--) {
    const id = ids[place] ?? 0;
    if ((scores[id] ?? 0) < floor || !isWorse(heap[0] ?? 0, id)) continue;
    sink(0, id);
    floor = scores[heap[0] ?? 0] ?? 0;
  }
  return heap;
}
