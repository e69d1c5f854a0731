/** A shorter list is as quickly read again. */
const SHORTEST_KEPT = 200;
/** Of all the lists together, at four bytes each. */
const MOST_KEPT_USES = 8_000_000;

/** A passage's id for each use of a term, as of one state of the index. */
export interface KeptList<Epoch> {
  uses: Int32Array;
  epoch: Epoch;
  sequence: number;
}

/** Common terms take most of a search's time, so their lists stay in memory. */
export class KeptLists<Epoch> {
  /** The least recently kept comes first. */
  readonly #lists = new Map<string, KeptList<Epoch>>();
  #uses = 0;

  get(key: string): KeptList<Epoch> | undefined {
    return this.#lists.get(key);
  }

  keep(key: string, list: KeptList<Epoch>): void {
    this.#drop(key);
    if (list.uses.length < SHORTEST_KEPT) return;
    this.#lists.set(key, list);
    this.#uses += list.uses.length;
    for (const oldest of this.#lists.keys()) {
      if (this.#uses <= MOST_KEPT_USES) return;
      this.#drop(oldest);
    }
  }

  #drop(key: string): void {
    this.#uses -= this.#lists.get(key)?.uses.length ?? 0;
    this.#lists.delete(key);
  }
}
