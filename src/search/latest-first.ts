import { type Point, pointsOf } from "../content/related/points.js";
import type { Session } from "../core/access/session.js";
import type { StoredItem } from "../core/items/item.js";
import { itemOf } from "../core/items/lookup.js";
import { isStatement } from "../core/items/statements.js";
import { fold } from "../text/fold.js";
import type { Hit } from "./hit.js";
import { type Match, presentHits } from "./present-hits.js";

const NEWER_LENGTH = 600;
const MOST_NEWER = 2;

const asMatch = (item: StoredItem, { score, weak }: Match): Match => ({
  ...{
    id: 0,
    ref: item.ref,
    owner: { ref: item.ref, data: JSON.stringify(item) },
    text: item.text,
    at: Date.parse(item.at),
  },
  ...{ lead: "", message: null, speaker: null, firstLine: null, lastLine: null, score, weak },
});

const holds = (items: StoredItem[], ref: string) => items.some((item) => item.ref === ref);

function marksOf(
  { latest, repeats, earlier, newer, changeAwaitsReview }: Point,
  ref: string,
): Partial<Hit> {
  const near = newer.filter(({ isLikely }) => isLikely).map(({ item }) => item);
  const later = [...new Set([...(holds(earlier, ref) ? [latest] : []), ...near])].slice(
    0,
    MOST_NEWER,
  );
  const shown = later.map(({ ref, text, at }) => ({ ref, text: text.slice(0, NEWER_LENGTH), at }));
  return {
    ...(shown.length > 0 && { newer: shown }),
    ...(ref === latest.ref && repeats.length > 0 && { repeats: repeats.map((item) => item.ref) }),
    ...(changeAwaitsReview && { changeAwaitsReview }),
  };
}

/** A replacement is a guess, and a poor one if it lacks a name that the query and the older one share. */
function isAboutAnother(query: string, older: Match, { title, text }: StoredItem): boolean {
  const names = (query.match(/(?<=[\p{L}\d,] )\p{Lu}[\p{L}\d]+/gu) ?? []).map(fold);
  const [before, now] = [fold(older.text), fold(`${title} ${text}`)];
  return names.some((name) => before.includes(name) && !now.includes(name));
}

/**
 * Presents matches so that repeats are one hit, and no statement comes without the newer one that
 * may replace it. That is in its `newer`, and `leading` says when it also goes first as a hit.
 */
export async function latestFirst(
  session: Session,
  matches: Match[],
  words: string[][],
  { limit, query = "" }: { limit: number; query?: string | undefined },
  leading: "always" | "ifFound" | "never",
) {
  const statements = matches.map(itemOf).filter(isStatement);
  if (statements.length === 0) return presentHits(session, matches, words);
  const points = await pointsOf(session, statements);
  const pointOf = (ref: string) =>
    points.find((one) => holds([one.latest, ...one.repeats, ...one.restated, ...one.earlier], ref));
  const ordered = new Set<Match>();
  const leads = new Map<string, Match>();
  for (const match of matches) {
    const point = pointOf(match.ref);
    const isRepeat = point !== undefined && holds(point.repeats, match.ref);
    const isEarlier =
      point && holds(point.earlier, match.ref) && !isAboutAnother(query, match, point.latest);
    if (point && leading !== "never" && (isRepeat || isEarlier)) {
      const { latest } = point;
      const found = matches.find(({ ref }) => ref === latest.ref);
      const lead =
        leads.get(latest.ref) ?? (found || (leading === "always" && asMatch(latest, match)));
      if (lead) {
        lead.score = Math.max(lead.score, match.score);
        lead.weak &&= match.weak;
        leads.set(latest.ref, lead);
        ordered.add(lead);
        if (isRepeat) continue;
      }
    }
    ordered.add(match);
  }
  return (await presentHits(session, [...ordered].slice(0, limit), words)).map((hit) => {
    const point = pointOf(hit.ref);
    return point ? { ...hit, ...marksOf(point, hit.ref) } : hit;
  });
}
