import type { Candidate, Candidates, PassageQuery } from "../passage-index.js";
import { type KeywordScores, scoreKeywords, type UsesOf } from "./keyword-scores.js";
import { medianCosine, medianSample } from "./median-cosine.js";
import type { Scope } from "./scope.js";
import { messagesAround, newestIds, within } from "./shortlist.js";
import { finalists } from "./sign-scan.js";
import { type Sketches, vectorOf } from "./sketches.js";
import type { Slots } from "./slots.js";
import { topIds } from "./top-ids.js";

/** The share of each kind of match, best first, whose surrounding messages join it. */
const SURROUNDED_SHARE = 0.3;

/** What a search has in memory. */
export interface View {
  slots: Slots;
  scope: Scope;
  usesOf: UsesOf;
  /** Undefined unless the query has a vector of their model. */
  sketches: Sketches | undefined;
  /** The index's own ids, where the view numbers its passages and items afresh. */
  stored?: { ids: Int32Array; items: number[] };
}

/** What an engine is asked to read: the query's cosine with these vectors, and these passages' details. */
export interface Wanted {
  vectors: number[];
  passages: number[];
}

export interface Fetched {
  /** In the order asked for, and NaN for a vector that has gone. */
  cosines: ArrayLike<number>;
  details: Record<number, Partial<Pick<Candidate, "speaker" | "file">>>;
}

type Reading<Result> = Generator<Wanted, Result, Fetched>;

class Gathering {
  /** By passage id, for those that have been measured. */
  readonly #cosines = new Map<number, number>();
  /** By passage id, for those whose cosine is that of a window: where it starts. */
  readonly #closestAt = new Map<number, number>();
  readonly #view: View;
  readonly #query: PassageQuery;
  readonly #keywords: KeywordScores;

  constructor(view: View, query: PassageQuery, keywords: KeywordScores) {
    this.#view = view;
    this.#query = query;
    this.#keywords = keywords;
  }

  *run(): Reading<Candidates> {
    const { slots, scope, sketches } = this.#view;
    const { periods, depth } = this.#query;
    const { matched, bm25, holders, itemHolders } = this.#keywords;
    const dated = within(periods, slots, scope);
    const [starts = [], windows = [], ofDated = []] = [scope.ids, scope.windows, dated].map((ids) =>
      this.#finalists(ids),
    );
    const sample = sketches ? medianSample(slots, scope.ids) : [];
    yield* this.#read([...starts, ...windows, ...ofDated, ...sample], []);
    const median = medianCosine(sample, this.#cosines);
    const closest = this.#closest([...starts, ...this.#ownersOf(this.#closest(windows))]);
    const near = new Set([...closest, ...this.#closest(ofDated)]);

    const byWords = topIds(matched, bm25, depth, slots.compare);
    byWords.sort((a, b) => (bm25[b] ?? 0) - (bm25[a] ?? 0) || slots.compare(a, b));
    const best = [byWords, closest].flatMap((ids) =>
      ids.slice(0, Math.ceil(depth * SURROUNDED_SHARE)),
    );
    const chosen = new Set([
      ...byWords,
      ...near,
      ...messagesAround(slots, scope, best, this.#query.surroundings),
      ...topIds(dated, bm25, depth, slots.compare, Number.MIN_VALUE),
      ...newestIds(slots, dated, depth),
    ]);
    const ids = [...chosen].sort(slots.compare);
    const tellerOf = this.#tellers(ids);
    const details = yield* this.#read(ids, [...new Set(ids.map(tellerOf))].filter(Boolean));
    return {
      medianCosine: median,
      passages: scope.ids.length,
      items: scope.items,
      holders,
      itemHolders,
      candidates: ids.map((id) =>
        this.#candidate(id, details[this.#storedId(tellerOf(id))], near.has(id)),
      ),
    };
  }

  #storedId(id: number): number {
    return this.#view.stored?.ids[id] ?? id;
  }

  #finalists(ids: Int32Array): number[] {
    const { slots, sketches } = this.#view;
    const { meaning, depth } = this.#query;
    return sketches && meaning ? finalists(slots, sketches, meaning.vector, ids, depth) : [];
  }

  *#read(measured: number[], passages: number[]): Reading<Fetched["details"]> {
    const { sketches } = this.#view;
    const vector = (id: number) => (sketches ? vectorOf(sketches, id) : 0);
    const ids = [...new Set(measured)].filter((id) => vector(id) && !this.#cosines.has(id));
    if (ids.length + passages.length === 0) return {};
    const { cosines, details } = yield {
      vectors: ids.map(vector),
      passages: passages.map((id) => this.#storedId(id)),
    };
    for (const [at, id] of ids.entries()) {
      const cosine = cosines[at] ?? Number.NaN;
      if (!Number.isNaN(cosine)) this.#cosines.set(id, cosine);
    }
    return details;
  }

  /** Closest first. */
  #closest(ids: number[]): number[] {
    const { compare } = this.#view.slots;
    return [...new Set(ids)]
      .map((id) => ({ id, cosine: this.#cosines.get(id) ?? -Infinity }))
      .sort((a, b) => b.cosine - a.cosine || compare(a.id, b.id))
      .slice(0, this.#query.depth)
      .map(({ id }) => id);
  }

  /** Makes each passage as close as the best of its start and these windows. */
  #ownersOf(windows: number[]): number[] {
    const { slots } = this.#view;
    const cosineOf = (id: number) => this.#cosines.get(id) ?? -1;
    for (const window of windows) {
      const id = slots.windowOf(window);
      if (cosineOf(window) <= cosineOf(id)) continue;
      this.#cosines.set(id, cosineOf(window));
      this.#closestAt.set(id, slots.windowStart(window));
    }
    return [...this.#closestAt.keys()];
  }

  /** Gives the passage whose details are also those of `id`, or 0: one message tells a speaker's name. */
  #tellers(ids: number[]): (id: number) => number {
    const { slots } = this.#view;
    const bySpeaker = new Map(ids.map((id) => [slots.speaker(id), id]));
    return (id) => {
      if (slots.isMessage(id)) return bySpeaker.get(slots.speaker(id)) ?? 0;
      return slots.isInFile(id) ? id : 0;
    };
  }

  #candidate(
    id: number,
    details: Fetched["details"][number] | undefined,
    near: boolean,
  ): Candidate {
    const { slots, stored } = this.#view;
    const keywords = this.#keywords;
    const item = slots.item(id);
    const { asks, speaksOfTime, isFirstHand } = slots.traits(id);
    return {
      id: this.#storedId(id),
      item: stored?.items[item] ?? item,
      position: slots.position(id),
      at: slots.at(id),
      length: slots.length(id),
      speaker: details?.speaker ?? undefined,
      file: details?.file ?? undefined,
      asks,
      speaksOfTime,
      isFirstHand,
      held: keywords.held(id),
      bm25: keywords.bm25[id] ?? 0,
      coverage: keywords.coverage(id),
      itemBm25: keywords.itemBm25[item] ?? 0,
      cosine: this.#cosines.get(id),
      closestAt: this.#closestAt.get(id) ?? 0,
      near,
    };
  }
}

/**
 * Gathers the best passages by words, by meaning and by date, and scores each in every way. It asks
 * the engine for something at most twice, by yielding.
 */
export function* gatherCandidates(view: View, query: PassageQuery): Reading<Candidates> {
  const keywords = scoreKeywords(view.usesOf, view.slots, view.scope, query.words);
  const found = yield* new Gathering(view, query, keywords).run();
  keywords.release();
  return found;
}
