import type { Backlog, PassageQuery } from "../passage-index.js";
import type { View } from "./candidates.js";
import { storedIds } from "./few-passages.js";
import type { Scope } from "./scope.js";
import type { Slots } from "./slots.js";
import { Best } from "./top-ids.js";

export function newestIds(slots: Slots, ids: ArrayLike<number>, count: number): number[] {
  const best = new Best(count, slots.compare);
  for (let at = ids.length - 1; at >= 0; at--) {
    const id = ids[at] ?? 0;
    if (slots.at(id) >= best.floor) best.offer(id, slots.at(id));
  }
  return best.ids().sort(slots.compare);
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
    if (!scope || scope.itemOf[owner || id]) (owner ? windows : passages).push(id);
  }
  const newest = (ids: number[]) => storedIds(view, newestIds(slots, ids, limit));
  return {
    pending: passages.length,
    newest: newest(passages),
    pendingWindows: windows.length,
    newestWindows: newest(windows),
  };
}

/** The times of a scope's passages, side by side. Few searches need them. */
const times = new WeakMap<Scope, Float64Array>();

export function within(periods: PassageQuery["periods"], slots: Slots, scope: Scope): Int32Array {
  if (periods.length === 0) return new Int32Array(0);
  const { ids } = scope;
  let all = times.get(scope);
  if (!all) {
    all = new Float64Array(ids.length);
    for (let place = 0; place < ids.length; place++) all[place] = slots.at(ids[place] ?? 0);
    times.set(scope, all);
  }
  const from = Math.min(...periods.map(({ start }) => start));
  const to = Math.max(...periods.map(({ end }) => end));
  const dated = new Int32Array(ids.length);
  let count = 0;
  for (let place = 0; place < ids.length; place++) {
    const at = all[place] ?? 0;
    if (at < from || at >= to) continue;
    if (periods.length === 1 || periods.some(({ start, end }) => at >= start && at < end))
      dated[count++] = ids[place] ?? 0;
  }
  return dated.subarray(0, count);
}

/** Messages that were stored together have ids in a row, but for their windows. */
function stepped(slots: Slots, from: number, offset: number): number {
  let id = from;
  for (let left = Math.abs(offset); left > 0; ) {
    id += Math.sign(offset);
    if (!slots.windowOf(id)) left--;
  }
  return id;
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
      const guess = stepped(slots, id, offset);
      if (slots.item(guess) === item && slots.position(guess) === position) around.push(guess);
      else sought.set(item, (sought.get(item) ?? new Set<number>()).add(position));
    }
  }
  if (sought.size > 0) {
    const isSought = new Uint8Array(scope.lastPositions.length);
    for (const item of sought.keys()) isSought[item] = 1;
    for (let place = 0; place < scope.ids.length; place++) {
      const id = scope.ids[place] ?? 0;
      const item = scope.itemOf[id] ?? 0;
      if (isSought[item] && sought.get(item)?.has(slots.position(id))) around.push(id);
    }
  }
  return around.filter((id) => scope.itemOf[id]);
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
