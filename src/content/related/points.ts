import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { holdsNow } from "../../core/items/life-cycles.js";
import { inEachPart } from "../../core/items/lookup.js";
import { byStated, isPersonConfirmed, isStatement } from "../../core/items/statements.js";
import { memoize } from "../../text/memoize.js";
import { inChunks, LIKELY, type Link, linksAt, readable } from "./relations.js";

/** How many times over the newer statements of newer statements are followed. */
const MOST_STEPS = 12;
const MOST_LINKS = 5;

/** What was said on one point. Links are guesses, so only `repeats` is safe to leave out. */
export interface Point {
  /** Its latest form. It need not be among the items that were given. */
  latest: StoredItem;
  /** Surely say the same as `latest`. No person has confirmed one. */
  repeats: StoredItem[];
  /** Probably say the same as `latest`, or a person has confirmed them. Newest first. */
  restated: StoredItem[];
  /** What `latest` may replace, newest first. Never give one without `latest`. */
  earlier: StoredItem[];
  /** Newer statements that are only near it and may yet change it. Give them with it. */
  newer: { item: StoredItem; isLikely: boolean }[];
  /** A proposal that the caller is not given may replace it. */
  changeAwaitsReview: boolean;
}

/** The given items, the newer ones that their links lead to, and each one's links to those. */
async function gather(session: Session, given: StoredItem[]) {
  const items = new Map(given.map((item) => [item.ref, item]));
  const links = new Map<string, Link[]>();
  let refs = given.filter(isStatement).map(({ ref }) => ref);
  // What is only near is followed one step, or this would read the whole store.
  const onPoint = new Set(refs);
  for (let step = 0; step < MOST_STEPS && refs.length > 0; step++) {
    const found: Link[] = [];
    for (const link of await linksAt(session, "older", refs)) {
      const held = links.get(link.older) ?? [];
      const isNear = link.relation === "near";
      if (isNear && (!onPoint.has(link.older) || held.length >= MOST_LINKS)) continue;
      if (!isNear && onPoint.has(link.older)) onPoint.add(link.newer);
      links.set(link.older, [...held, link]);
      found.push(link);
    }
    const unread = found.map(({ newer }) => newer).filter((ref) => !items.has(ref));
    const read = await readable(session, unread);
    for (const [ref, item] of read) items.set(ref, item);
    refs = [...read.keys()];
  }
  return { items, links };
}

/** Which of these refs are proposals. That alone is told of one that the caller may not read. */
async function proposedAmong(session: Session, refs: string[]): Promise<Set<string>> {
  const rows = await inChunks(refs, (some) =>
    inEachPart(session, async (store) => {
      const found = (await store.itemsForChecks()).select(["ref", "status"]);
      return found.where("ref", "in", some).execute();
    }),
  );
  return new Set(rows.filter(({ status }) => status === "proposed").map(({ ref }) => ref));
}

/** How an older statement stands to the latest, from the closest to the furthest. */
const standings = ["repeats", "restated", "earlier"] as const;
type Standing = (typeof standings)[number];

const standingOf = ({ relation, sure }: Link): Standing =>
  relation === "replaces" ? "earlier" : sure ? "repeats" : "restated";

const further = (a: Standing, b: Standing) => (standings.indexOf(a) > standings.indexOf(b) ? a : b);

/** Of statements that surely say the same, one that a person confirmed leads, and a proposal last. */
const authority = (item: StoredItem) => Number(isPersonConfirmed(item)) + Number(holdsNow(item));

/**
 * Groups items into points, in the order of each point's first item, from the index alone. Anything
 * but a memory, fact or lesson is a point by itself.
 */
export async function pointsOf(session: Session, given: StoredItem[]): Promise<Point[]> {
  const { items, links } = await gather(session, given);
  const isGiven = new Set(given.map(({ ref }) => ref));
  // An agent reads no proposals but its own.
  const counts = (item: StoredItem) =>
    isGiven.has(item.ref) ||
    holdsNow(item) ||
    (item.status === "proposed" && !item.expired && session.agent !== undefined);

  /** The links from a statement to newer ones that count, past any that have been superseded. */
  function follow(ref: string, seen = new Set([ref])): (Link & { item: StoredItem })[] {
    return (links.get(ref) ?? []).flatMap((link) => {
      const item = items.get(link.newer);
      if (!item || seen.has(item.ref)) return [];
      if (counts(item)) return { ...link, item };
      if (item.status !== "superseded") return [];
      const relation = link.relation === "near" ? "near" : "replaces";
      return follow(item.ref, seen.add(item.ref))
        .filter((next) => next.newer === item.supersededBy)
        .map((next) => ({ ...next, relation }));
    });
  }

  const onward = memoize((ref) => follow(ref));

  function climb(from: StoredItem) {
    const seen = new Set([from.ref]);
    let [top, standing]: [StoredItem, Standing] = [from, "repeats"];
    for (;;) {
      const next = onward(top.ref).find(
        (link) => link.relation !== "near" && !seen.has(link.newer),
      );
      if (!next) return { top, standing };
      seen.add(next.newer);
      [top, standing] = [next.item, further(standing, standingOf(next))];
    }
  }

  const groups = new Map<StoredItem, Record<Standing, StoredItem[]>>();
  for (const item of new Map(given.map((one) => [one.ref, one])).values()) {
    const { top, standing } = climb(item);
    const group = groups.get(top) ?? { repeats: [top], restated: [], earlier: [] };
    if (item.ref !== top.ref) group[standing].push(item);
    groups.set(top, group);
  }

  const isOutside = (ref: string) => !items.has(ref) || !counts(items.get(ref) as StoredItem);
  const changes = [...links.values()].flat().filter(({ relation }) => relation === "replaces");
  const waiting = await proposedAmong(session, changes.map(({ newer }) => newer).filter(isOutside));
  const awaited = new Set(
    changes.filter(({ newer }) => waiting.has(newer)).map(({ older }) => older),
  );

  return [...groups].map(([top, group]) => {
    const newestFirst = (list: StoredItem[]) => list.sort((a, b) => byStated(b, a));
    const same = newestFirst(group.repeats).sort((a, b) => authority(b) - authority(a));
    const [latest = top, ...rest] = same;
    const members = [...same, ...group.restated, ...group.earlier];
    const newer = members
      .flatMap(({ ref }) =>
        onward(ref)
          .filter(({ item }) => climb(item).top !== top)
          .slice(0, 2),
      )
      .map(({ item, chance }) => ({ item, isLikely: chance >= LIKELY }));
    return {
      latest,
      repeats: rest.filter((item) => !isPersonConfirmed(item)),
      restated: newestFirst([...rest.filter(isPersonConfirmed), ...group.restated]),
      earlier: newestFirst(group.earlier),
      newer: newer.sort((a, b) => byStated(b.item, a.item)),
      changeAwaitsReview: [...same, ...group.restated].some(({ ref }) => awaited.has(ref)),
    };
  });
}
