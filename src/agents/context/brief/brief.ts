import { presentAll } from "../../../content/records/present.js";
import { pointsOf } from "../../../content/related/points.js";
import { readable } from "../../../content/related/relations.js";
import type { Session } from "../../../core/access/session.js";
import type { Item, StoredItem } from "../../../core/items/item.js";
import { isPersonConfirmed, isStatement } from "../../../core/items/statements.js";
import { mask } from "../../../text/secrets/mask.js";
import type { Counts } from "../layout.js";
import { type Rest, type SectionName, sectionNames, withNeeds } from "../sections.js";
import { type Arranged, arrange, membersOf } from "./arrange.js";
import { type BriefScope, candidatesFor } from "./candidates.js";
import type { Explained, Reason } from "./explanation.js";
import { importanceOf } from "./importance.js";
import { kindOf, needsDate } from "./kinds.js";
import { type Signals, signalsOf } from "./signals.js";

/** Puts what may have been replaced behind all that surely holds. */
const DOUBTED = 20;
const EXCERPT = 300;

/** Where and how a statement is given. */
export interface Placing {
  section: SectionName;
  topic?: string | undefined;
  weight: number;
  /** The refs of the newer statements that it is never given without. */
  needs: string[];
  /** The ref of its point's latest form, if that is another statement. */
  of?: string | undefined;
  dated: boolean;
  awaitsReview: boolean;
  reasons: Reason[];
}

export type Briefed = Item & { placing: Placing };

export interface Brief {
  /** The statements that matter most, in the order that they are read in. */
  items: Briefed[];
  rest: Partial<Record<SectionName, Rest>>;
  /** Those of the wanted refs that its points stand for. */
  covered: string[];
}

interface Placed extends Placing {
  ref: string;
  item: StoredItem;
}

export const excerpt = (text: string) => mask(text.slice(0, 4 * EXCERPT)).slice(0, EXCERPT);

function place(point: Arranged, signals: Signals, isNeeded: boolean, wanted: string[]): Placed[] {
  const { lead, restated, earlier, newer, section, topic, awaitsReview } = point;
  const members = membersOf(point);
  const { weight: own, reasons } = importanceOf(members, kindOf(lead), signals);
  const refs = new Set(members.map(({ ref }) => ref));
  const rank = wanted.findIndex((ref) => refs.has(ref));
  const weight = own + (rank < 0 ? 0 : 2 * DOUBTED * (wanted.length - rank));
  const more: [Reason, boolean][] = [
    ["relevant", section === "relevant"],
    ["update", earlier.length > 0],
    ["suggestion", section === "suggestions"],
  ];
  reasons.push(...more.filter(([, applies]) => applies).map(([reason]) => reason));
  const first: Placed = {
    ref: lead.ref,
    item: lead,
    section,
    topic,
    weight,
    needs: point.needs,
    dated: isNeeded || newer.length > 0 || needsDate(lead),
    awaitsReview,
    reasons: reasons.length > 0 ? reasons : ["holds"],
  };
  const under = (reason: Reason) => (item: StoredItem, at: number, all: StoredItem[]) => {
    const isConfirmed = isPersonConfirmed(item);
    return {
      ...first,
      ref: item.ref,
      item,
      weight: isConfirmed ? weight : weight - DOUBTED,
      needs: [lead, ...(reason === "earlier" ? [...restated, ...all.slice(0, at)] : [])].map(
        ({ ref }) => ref,
      ),
      of: lead.ref,
      dated: needsDate(item),
      awaitsReview: false,
      reasons: isConfirmed ? ["confirmed" as const, reason] : [reason],
    };
  };
  return [first, ...restated.map(under("repeat")), ...earlier.map(under("earlier"))];
}

/** Leaves out the older forms of each point, but for what a person confirmed or another point needs. */
function withoutOlder(placed: Placed[]): Placed[] {
  const byRef = new Map(placed.map((one) => [one.ref, one]));
  const kept = new Set<Placed>();
  for (const one of placed.filter(({ of, item }) => !of || isPersonConfirmed(item))) {
    for (const needed of withNeeds(one, byRef, kept) ?? []) kept.add(needed);
  }
  return placed.filter((one) => kept.has(one));
}

function mostImportant(placed: Placed[], { limit, onlyLatest }: BriefScope): Set<Placed> {
  const byRef = new Map(placed.map((one) => [one.ref, one]));
  const chosen = new Set<Placed>();
  const counts = new Map<SectionName, number>();
  for (const one of placed.toSorted((a, b) => b.weight - a.weight)) {
    const count = counts.get(one.section) ?? 0;
    // A section keeps a claim on its share of the budget, however much the others hold.
    if (count >= limit || (chosen.size >= limit && count >= Math.floor(limit / 10))) continue;
    const added = withNeeds(one, byRef, chosen) ?? [];
    if (onlyLatest && chosen.size > 0 && chosen.size + added.length > limit) continue;
    counts.set(one.section, count + Math.min(1, added.length));
    for (const needed of added) chosen.add(needed);
  }
  return chosen;
}

/** The points of these statements, and of the newer ones that may change them. */
async function pointsAround(session: Session, given: StoredItem[]) {
  const points = await pointsOf(session, given);
  const held = new Set([...given, ...points.map(({ latest }) => latest)].map(({ ref }) => ref));
  const more = points
    .flatMap(({ newer }) => newer.map(({ item }) => item))
    .filter(({ ref }) => !held.has(ref));
  return more.length > 0 ? pointsOf(session, [...given, ...more]) : points;
}

function restOf(points: Arranged[], unchosen: Placed[], unread: Counts, explains: boolean) {
  const rest: Brief["rest"] = {};
  const of = (section: SectionName) => {
    rest[section] ??= { count: 0, topics: [], explained: [] };
    return rest[section];
  };
  for (const section of sectionNames) of(section).count += unread[section] ?? 0;
  const explain = (item: StoredItem, why: Omit<Explained, "ref" | "text" | "included">) => {
    if (!explains) return;
    of(why.section).explained.push({
      ref: item.ref,
      text: excerpt(item.text),
      included: false,
      ...why,
    });
  };
  for (const { item, section, topic, reasons, of: lead } of unchosen) {
    of(section).count++;
    if (topic && !lead) of(section).topics.push(topic);
    explain(item, { section, topic, reasons: ["room", ...reasons], of: lead });
  }
  for (const point of points) {
    const { section, topic, lead, leftOut } = point;
    const why = leftOut ? { reasons: [leftOut] } : { reasons: ["repeat" as const], of: lead.ref };
    for (const item of leftOut ? membersOf(point) : point.folded)
      explain(item, { section, topic, ...why });
  }
  return rest;
}

/**
 * What holds now and matters, from the index alone. `wanted` are refs that bear on a query, best first, and
 * `explains` asks why each of the rest is out.
 */
export async function briefOf(
  session: Session,
  scope: BriefScope,
  wanted: string[],
  explains: boolean,
): Promise<Brief> {
  const { items: candidates, unread } = await candidatesFor(session, scope);
  const found = [...(await readable(session, wanted)).values()].filter(isStatement);
  const all = await pointsAround(session, [...candidates, ...found]);
  const said = all.flatMap((one) => [one.latest, ...one.repeats, ...one.restated, ...one.earlier]);
  const signals = await signalsOf(session, said);
  const points = arrange(all, signals, new Set(wanted));
  const lasting = points.filter(({ leftOut }) => !leftOut);
  const needed = new Set(lasting.flatMap(({ newer }) => newer));
  const every = lasting.flatMap((point) => place(point, signals, needed.has(point), wanted));
  const placed = scope.onlyLatest ? withoutOlder(every) : every;
  const chosen = mostImportant(placed, scope);
  const kept = placed.filter((one) => chosen.has(one));
  // In a large workspace, an edit by hand may not have been noticed yet.
  if (await session.workspace.recheck(kept.map(({ item }) => item.path))) {
    session.clearCache();
    return briefOf(session, scope, wanted, explains);
  }
  const shown = await presentAll(
    session,
    kept.map(({ item }) => item),
  );
  const rest = restOf(
    points,
    placed.filter((one) => !chosen.has(one)),
    unread,
    explains,
  );
  const items = kept.flatMap(({ ref: _ref, item: _item, ...placing }, at) => {
    const item = shown[at];
    return item ? { ...item, placing } : [];
  });
  return { items, rest, covered: found.map(({ ref }) => ref) };
}
