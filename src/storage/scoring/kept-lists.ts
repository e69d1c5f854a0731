/** Of all the lists together, at four bytes each. */
const MOST_KEPT_USES = 8_000_000;
/** What a list costs beside its uses, counted as that many. */
const OVERHEAD = 80;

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
    this.#lists.set(key, list);
    this.#uses += list.uses.length + OVERHEAD;
    for (const oldest of this.#lists.keys()) {
      if (this.#uses <= MOST_KEPT_USES) return;
      this.#drop(oldest);
    }
  }

  #drop(key: string): void {
    const list = this.#lists.get(key);
    if (list) this.#uses -= list.uses.length + OVERHEAD;
    this.#lists.delete(key);
  }
}
