import type { Backlog, Candidate, PassageQuery } from "../passage-index.js";
import type { KeywordScores } from "./keyword-scores.js";
import type { Scope } from "./scope.js";
import type { Slots } from "./slots.js";
import { topIds } from "./top-ids.js";

/** The share of each kind of match, best first, whose surrounding messages join it. */
const SURROUNDED_SHARE = 0.3;

export interface Scores {
  slots: Slots;
  keywords: KeywordScores;
  /** By passage id, for those that have been measured. */
  cosines: Map<number, number> | undefined;
  /** By passage id, for those whose cosine is that of a window: where it starts. */
  closestAt: Map<number, number>;
}

/** A stretch of a conversation. */
export type Span = [item: number, firstPosition: number, lastPosition: number];

export function newestIds(slots: Slots, ids: ArrayLike<number>, count: number): number[] {
  const times = new Float64Array(slots.size);
  for (let at = 0; at < ids.length; at++) times[ids[at] ?? 0] = slots.at(ids[at] ?? 0);
  return topIds(ids, times, count, slots.compare).sort(slots.compare);
}

/** `unembedded` has the ids of both passages and windows. */
export function backlogIn(
  slots: Slots,
  scope: Scope | undefined,
  unembedded: Int32Array | number[],
  limit: number,
): Backlog {
  const [passages, windows]: [number[], number[]] = [[], []];
  for (const id of unembedded) {
    const owner = slots.windowOf(id);
    if (!scope || scope.allowed[owner || id]) (owner ? windows : passages).push(id);
  }
  const newest = (ids: number[]) => (ids.length > 0 ? newestIds(slots, ids, limit) : []);
  return {
    pending: passages.length,
    newest: newest(passages),
    pendingWindows: windows.length,
    newestWindows: newest(windows),
  };
}

/** The `count` closest passages, where each is as close as the best of its start and these windows. */
export function withWindows(
  { slots, cosines, closestAt }: Scores,
  passages: number[],
  windows: number[],
  count: number,
): number[] {
  if (!cosines || windows.length === 0) return passages;
  const cosineOf = (id: number) => cosines.get(id) ?? -1;
  for (const window of windows) {
    const id = slots.windowOf(window);
    if (cosineOf(window) <= cosineOf(id)) continue;
    cosines.set(id, cosineOf(window));
    closestAt.set(id, slots.windowStart(window));
  }
  return [...new Set([...passages, ...closestAt.keys()])]
    .sort((a, b) => cosineOf(b) - cosineOf(a) || slots.compare(a, b))
    .slice(0, count);
}

export function within(
  periods: PassageQuery["periods"],
  slots: Slots,
  ids: ArrayLike<number>,
): number[] {
  if (periods.length === 0) return [];
  const dated: number[] = [];
  for (let place = 0; place < ids.length; place++) {
    const id = ids[place] ?? 0;
    const at = slots.at(id);
    if (periods.some(({ start, end }) => at >= start && at < end)) dated.push(id);
  }
  return dated;
}

/** The best passages by words and by date, and the spans around the best by words and by meaning. */
export function shortlist(
  { slots, keywords: { matched, bm25 }, cosines }: Scores,
  { near, dated }: { near: number[]; dated: number[] },
  { periods, depth, surroundings }: PassageQuery,
): { ids: number[]; spans: Span[] } {
  const byWords = topIds(matched, bm25, depth, slots.compare);
  const best = (ids: number[], score: (id: number) => number | undefined) =>
    [...ids]
      .sort((a, b) => (score(b) ?? 0) - (score(a) ?? 0) || slots.compare(a, b))
      .slice(0, Math.ceil(depth * SURROUNDED_SHARE));
  const spans = [...best(byWords, (id) => bm25[id]), ...best(near, (id) => cosines?.get(id))]
    .filter((id) => surroundings > 0 && slots.isMessage(id))
    .map((id): Span => {
      const position = slots.position(id);
      return [slots.item(id), position - surroundings, position + surroundings];
    });
  if (dated.length === 0) return { ids: byWords, spans };
  const datedByWords = topIds(within(periods, slots, matched), bm25, depth, slots.compare);
  return { ids: [...byWords, ...datedByWords, ...newestIds(slots, dated, depth)], spans };
}

export function toCandidate(
  { slots, keywords, cosines, closestAt }: Scores,
  id: number,
  { speaker, file, near }: Pick<Candidate, "speaker" | "file" | "near">,
): Candidate {
  return {
    id,
    item: slots.item(id),
    position: slots.position(id),
    at: slots.at(id),
    length: slots.length(id),
    speaker,
    ...slots.traits(id),
    file,
    held: keywords.held(id),
    bm25: keywords.bm25[id] ?? 0,
    coverage: keywords.coverage(id),
    itemBm25: keywords.itemBm25[slots.item(id)] ?? 0,
    cosine: cosines?.get(id),
    closestAt: closestAt.get(id) ?? 0,
    near,
  };
}

/** Messages, and the first passage of every other item, newest first. */
export function newestOpenings(slots: Slots, ids: Int32Array, count: number): number[] {
  const openings = ids.filter((id) => slots.isMessage(id) || slots.position(id) === 0);
  return newestIds(slots, openings, count);
}
