import { tellsOfChange } from "../../../content/related/pair-features.js";
import { wasSaid } from "../../../core/items/captured.js";
import type { StoredItem } from "../../../core/items/item.js";
import { isPersonConfirmed, mayBeChatter } from "../../../core/items/statements.js";
import { nearness } from "../../../core/workspace/packages.js";
import type { Reason } from "./explanation.js";
import type { Kind } from "./kinds.js";
import type { Signals } from "./signals.js";

const BY_KIND: Record<Kind, number> = { rules: 1, decisions: 0.7, preferences: 0.7, facts: 0 };

export const isChatter = (item: StoredItem, { chatter }: Signals) => chatter.has(item.ref);

const chatterChance = (item: StoredItem, signals: Signals) =>
  mayBeChatter(item) ? (signals.scores.get(item.ref) ?? Number(isChatter(item, signals))) : 0;

/** How much a point matters, from all that was said on it, and why. */
export function importanceOf(members: StoredItem[], kind: Kind, signals: Signals) {
  const sum = (of: (item: StoredItem) => number) => members.reduce((all, one) => all + of(one), 0);
  const times = sum(({ strength = 1 }) => strength);
  const parts: [Reason, number][] = [
    ["pinned", members.some(({ pinned }) => pinned) ? 100 : 0],
    ["confirmed", members.some(isPersonConfirmed) ? 8 : 0],
    ["said", members.some(wasSaid) ? 6 : 0],
    ["repeated", Math.min(3, 1.5 * Math.log2(times))],
    ["used", Math.min(3, Math.log2(1 + sum(({ ref }) => signals.uses.get(ref) ?? 0)))],
  ];
  const near = Math.max(...members.map((item) => nearness(item, signals.here)));
  const lasting = 1 - Math.min(...members.map((item) => chatterChance(item, signals)));
  // What it changes may not have been found, and must not be given in its place.
  const change = members.length > 1 || members.some(({ text }) => tellsOfChange(text)) ? 1.5 : 0;
  return {
    weight: parts.reduce(
      (all, [, part]) => all + part,
      BY_KIND[kind] + 4 * lasting + change + 4 * near,
    ),
    reasons: parts.filter(([, part]) => part > 0).map(([reason]) => reason),
  };
}
