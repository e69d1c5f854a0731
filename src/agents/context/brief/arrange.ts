import type { Point } from "../../../content/related/points.js";
import { isCaptured, isOnlySuggestion } from "../../../core/items/captured.js";
import type { StoredItem } from "../../../core/items/item.js";
import { byStated, isPersonConfirmed } from "../../../core/items/statements.js";
import { isAboutItsPackage, nearness } from "../../../core/workspace/packages.js";
import { ownerOf } from "../../../storage/layout.js";
import { isList, type SectionName, sectionNames } from "../sections.js";
import { isChatter } from "./importance.js";
import { kindOf } from "./kinds.js";
import type { Signals } from "./signals.js";
import { topicsOf } from "./topics.js";

/** A point, with its place in a brief. */
export interface Arranged {
  lead: StoredItem;
  /** What says the same, and need not be given. */
  folded: StoredItem[];
  /** What only probably says the same, or what a person has confirmed. */
  restated: StoredItem[];
  earlier: StoredItem[];
  /** The statements that may change it, without which it is not given. */
  needs: string[];
  /** The points of those that likely do. */
  newer: Arranged[];
  awaitsReview: boolean;
  /** Why it is not given, whatever room there is. */
  leftOut: "chatter" | "elsewhere" | "loaded" | undefined;
  section: SectionName;
  topic?: string | undefined;
}

export const membersOf = ({ lead, folded, restated, earlier }: Arranged) => [
  lead,
  ...restated,
  ...folded,
  ...earlier,
];

const isSuggestion = (item: StoredItem) =>
  isOnlySuggestion(item) && (item.type === "lesson" || !isPersonConfirmed(item));

const rank = (section: SectionName) => sectionNames.indexOf(section);

function sectionOf(lead: StoredItem, members: StoredItem[], wanted: Set<string>): SectionName {
  if (isSuggestion(lead)) return "suggestions";
  if (members.some(({ pinned }) => pinned)) return "pinned";
  if (members.some(({ ref }) => wanted.has(ref))) return "relevant";
  if (lead.type === "lesson") return "lessons";
  if (ownerOf(lead.brain) !== undefined && !isCaptured(lead)) return "known";
  if (isOnlySuggestion(lead)) return "facts";
  return members.map(kindOf).sort((a, b) => rank(a) - rank(b))[0] ?? "facts";
}

function whyLeftOut(
  members: StoredItem[],
  section: SectionName,
  signals: Signals,
): Arranged["leftOut"] {
  if (section === "relevant") return undefined;
  if (members.every((item) => isChatter(item, signals))) return "chatter";
  const isOthers = (item: StoredItem) =>
    nearness(item, signals.here) < 0 && isAboutItsPackage(item);
  return section !== "pinned" && members.every(isOthers) ? "elsewhere" : undefined;
}

/** A suggestion stands apart, so that it can neither lead a point nor cast doubt on one. */
function split(point: Point, signals: Signals, wanted: Set<string>): Arranged[] {
  const all = [point.latest, ...point.repeats, ...point.restated];
  const isFolded = (item: StoredItem) =>
    point.repeats.includes(item) ||
    isChatter(item, signals) ||
    signals.isLoaded(item.text, wanted.has(item.ref));
  const arranged = (same: StoredItem[], earlier: StoredItem[], awaitsReview: boolean) => {
    const lead = same.find((item) => !isChatter(item, signals)) ?? same[0];
    if (!lead) return [];
    const [others, members] = [same.filter((item) => item !== lead), [...same, ...earlier]];
    const section = sectionOf(lead, members, wanted);
    const isGiven =
      signals.isLoaded(lead.text, section === "relevant") &&
      earlier.length === 0 &&
      others.every(isFolded);
    return {
      lead,
      folded: others.filter(isFolded),
      restated: others.filter((item) => !isFolded(item)),
      earlier,
      needs: [],
      newer: [],
      awaitsReview,
      leftOut: isGiven ? "loaded" : whyLeftOut(members, section, signals),
      section,
    };
  };
  const own = (items: StoredItem[]) => items.filter((item) => !isSuggestion(item));
  const [same, earlier] = [own(all), own(point.earlier)];
  return [
    same.length > 0
      ? arranged(same, earlier, point.changeAwaitsReview)
      : arranged(earlier.slice(0, 1), earlier.slice(1), point.latest.status === "proposed"),
    arranged(all.filter(isSuggestion), [], false),
    // What a suggestion said before is only one more suggestion.
    ...point.earlier.filter(isSuggestion).map((item) => arranged([item], [], false)),
  ].flat();
}

/** Points that may change one another share a topic, and so stand together. */
function nameTopics(points: Arranged[]): void {
  const threads = new Map(points.map((point) => [point, [point]]));
  for (const point of points) {
    for (const newer of point.newer.filter(({ section }) => section === point.section)) {
      const [ours = [], theirs = []] = [threads.get(point), threads.get(newer)];
      if (ours === theirs) continue;
      theirs.push(...ours);
      for (const one of ours) threads.set(one, theirs);
    }
  }
  const distinct = [...new Set(threads.values())];
  const topics = topicsOf(distinct.map((thread) => thread.map(({ lead }) => lead)));
  for (const [at, thread] of distinct.entries()) for (const one of thread) one.topic = topics[at];
}

/** Gives each point its section and topic. They come newest first, the caller's package before others. `wanted` bear on a query. */
export function arrange(points: Point[], signals: Signals, wanted: Set<string>): Arranged[] {
  const parts = points.map((point) => ({ point, made: split(point, signals, wanted) }));
  const all = parts.flatMap(({ made }) => made).sort((a, b) => byStated(a.lead, b.lead));
  const byRef = new Map(all.flatMap((one) => membersOf(one).map(({ ref }) => [ref, one] as const)));
  for (const { point, made } of parts) {
    for (const { item, isLikely } of point.newer) {
      const newer = byRef.get(item.ref);
      if (!newer || newer.section === "suggestions" || (newer.leftOut === "chatter" && !isLikely))
        continue;
      // What may change another point says more than a mere repeat.
      const at = newer.folded.findIndex(({ ref }) => ref === item.ref);
      if (at >= 0 && isLikely) newer.restated.push(...newer.folded.splice(at, 1));
      for (const one of made) {
        one.needs.push(at >= 0 && !isLikely ? newer.lead.ref : item.ref);
        if (isLikely) one.newer.push(newer);
      }
    }
  }
  // Oldest first, so that what is passed on to a newer point goes on from there.
  for (const { needs, newer, section, leftOut } of all) {
    for (const one of leftOut ? [] : needs.flatMap((ref) => byRef.get(ref) ?? [])) {
      one.leftOut = undefined;
      const mayMove =
        (newer.includes(one) || section === "relevant") &&
        section !== "pinned" &&
        !isOnlySuggestion(one.lead);
      if (mayMove && rank(section) < rank(one.section)) one.section = section;
    }
  }
  nameTopics(all.filter(({ leftOut, section }) => !leftOut && isList(section)));
  const near = ({ lead }: Arranged) => nearness(lead, signals.here);
  return all.reverse().sort((a, b) => near(b) - near(a));
}
