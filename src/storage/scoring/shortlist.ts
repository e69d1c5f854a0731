import type { Backlog, PassageQuery } from "../passage-index.js";
import type { View } from "./candidates.js";
import { storedIds } from "./few-passages.js";
import type { Scope } from "./scope.js";
import type { Slots } from "./slots.js";
import { topIds } from "./top-ids.js";

export function newestIds(slots: Slots, ids: ArrayLike<number>, count: number): number[] {
  if (ids.length <= count) return Array.from(ids).sort(slots.compare);
  const times = new Float64Array(slots.size);
  for (let at = 0; at < ids.length; at++) times[ids[at] ?? 0] = slots.at(ids[at] ?? 0);
  return topIds(ids, times, count, slots.compare).sort(slots.compare);
}

/** `unembedded` has the ids of both passages and windows. */
export function backlogIn(
  view: Pick<View, "slots" | "stored"> & { scope?: Scope | undefined },
  unembedded: Int32Array | number[],
  limit: number,
): Backlog {
  const { slots, scope } = view;
  const [passages, windows]: [number[], number[]] = [[], []];
  for (const id of unembedded) {
    const owner = slots.windowOf(id);
    if (!scope || scope.allowed[owner || id]) (owner ? windows : passages).push(id);
  }
  const newest = (ids: number[]) => storedIds(view, newestIds(slots, ids, limit));
  return {
    pending: passages.length,
    newest: newest(passages),
    pendingWindows: windows.length,
    newestWindows: newest(windows),
  };
}

export function within(
  periods: PassageQuery["periods"],
  slots: Slots,
  ids: Int32Array,
): Int32Array {
  if (periods.length === 0) return new Int32Array(0);
  const dated = new Int32Array(ids.length);
  let count = 0;
  for (let place = 0; place < ids.length; place++) {
    const id = ids[place] ?? 0;
    const at = slots.at(id);
    for (const { start, end } of periods) {
      if (at < start || at >= end) continue;
      dated[count++] = id;
      break;
    }
  }
  return dated.subarray(0, count);
}

/** The messages in scope that stand within `reach` of any of these. */
export function messagesAround(slots: Slots, scope: Scope, ids: number[], reach: number): number[] {
  const around: number[] = [];
  /** By item, the positions that are still to be found. */
  const sought = new Map<number, Set<number>>();
  for (const id of ids.filter((one) => slots.isMessage(one))) {
    const item = slots.item(id);
    for (let offset = -reach; offset <= reach; offset++) {
      const position = slots.position(id) + offset;
      if (position < 0 || position > (scope.lastPositions[item] ?? 0)) continue;
      // Messages that were stored together have ids in a row.
      const guess = id + offset;
      if (slots.item(guess) === item && slots.position(guess) === position) around.push(guess);
      else sought.set(item, (sought.get(item) ?? new Set<number>()).add(position));
    }
  }
  if (sought.size > 0) {
    const isSought = new Uint8Array(scope.lastPositions.length);
    for (const item of sought.keys()) isSought[item] = 1;
    for (let place = 0; place < scope.ids.length; place++) {
      const id = scope.ids[place] ?? 0;
      const item = slots.item(id);
      if (isSought[item] && sought.get(item)?.has(slots.position(id))) around.push(id);
    }
  }
  return around.filter((id) => scope.allowed[id]);
}

/** Messages, and the first passage of every other item, newest first. */
export function newestOpenings(view: Pick<View, "slots" | "scope" | "stored">, count: number) {
  const { slots, scope, stored } = view;
  const openings = scope.ids.filter((id) => slots.isMessage(id) || slots.position(id) === 0);
  return newestIds(slots, openings, count).map((id) => ({
    id: stored?.ids[id] ?? id,
    item: stored?.items[slots.item(id)] ?? slots.item(id),
  }));
}
