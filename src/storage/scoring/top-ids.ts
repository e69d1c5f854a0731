/** Keeps the ids with the highest scores of those that it is offered. */
export class Best {
  /** No lower score is worth offering. */
  floor = -Infinity;
  readonly #count: number;
  readonly #breakTie: (a: number, b: number) => number;
  #ids: number[] = [];
  #scores: number[] = [];

  constructor(count: number, breakTie: (a: number, b: number) => number) {
    this.#count = count;
    this.#breakTie = breakTie;
  }

  offer(id: number, score: number): void {
    this.#scores.push(score);
    if (this.#ids.push(id) > 2 * this.#count) this.#cut();
  }

  /** In no order. */
  ids(): number[] {
    if (this.#ids.length > this.#count) this.#cut();
    return this.#ids;
  }

  #cut(): void {
    const [ids, scores, count] = [this.#ids, this.#scores, this.#count];
    const floor = Float64Array.from(scores).sort()[scores.length - count] ?? Infinity;
    const tied: number[] = [];
    [this.#ids, this.#scores, this.floor] = [[], [], floor];
    for (let at = 0; at < ids.length; at++) {
      const score = scores[at] ?? 0;
      if (score === floor) tied.push(ids[at] ?? 0);
      else if (score > floor) this.offer(ids[at] ?? 0, score);
    }
    for (const id of tied.sort(this.#breakTie).slice(0, count - this.#ids.length))
      this.offer(id, floor);
  }
}

/** The `count` ids with the highest scores, in no order. `scores` is indexed by id. */
export function topIds(
  ids: ArrayLike<number>,
  scores: Float32Array,
  count: number,
  breakTie: (a: number, b: number) => number,
  least = -Infinity,
): number[] {
  const best = new Best(count, breakTie);
  best.floor = least;
  // From the end, where the newest usually are.
  for (let place = ids.length - 1; place >= 0; place--) {
    const id = ids[place] ?? 0;
    const score = scores[id] ?? 0;
    if (score >= best.floor) best.offer(id, score);
  }
  return best.ids();
}
