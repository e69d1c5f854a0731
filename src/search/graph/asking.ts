import type { Session } from "../../core/access/session.js";
import type { PassageFilter, PassageQuery } from "../../storage/passage-index.js";
import type { Boundary } from "../../text/dates/time-zone.js";
import type { Match } from "../present-hits.js";
import type { Question } from "../question.js";
import { DEPTH, rank, wantedFor } from "../ranking.js";
import { WEIGHTS } from "../weights.js";

/** One search, with its query read and embedded. */
export interface Asking {
  session: Session;
  query: string;
  question: Question;
  meaning: PassageQuery["meaning"];
  filter: PassageFilter;
  /** The time whose graph is searched, if it is not the present. */
  asOf?: Boundary | undefined;
  limit: number;
}

/** What a passage that matches best in every way scores above one that does not match. */
export const SPAN =
  WEIGHTS.meaning + WEIGHTS.itemMeaning + WEIGHTS.words + WEIGHTS.itemWords + WEIGHTS.windowWords;

/** From 0 to 1, which is the best of its list. */
export const shareOf = (match: Match, [best = match]: Match[]) =>
  Math.max(0, 1 - (best.score - match.score) / SPAN);

/** The share of each item's best passage, by its ref. */
export const sharesByRef = (best: Match[]) =>
  new Map(best.toReversed().map((match) => [match.ref, shareOf(match, best)]));

/** The best passages, exactly as `hybrid` ranks them. */
export function ranked({ session, question, meaning, filter, limit }: Asking): Promise<Match[]> {
  const depth = Math.max(DEPTH, limit);
  return session.workspace.engine.passages.search(
    { filter, meaning, depth, ...wantedFor(question) },
    (found) => rank(found, question, meaning?.model).slice(0, depth),
  );
}

/** Keeps one query within what a database takes as parameters. */
const MOST_ITEMS = 20_000;

/** The passages of items that are known to pass the filter: the matches, then the rest at 0. */
export async function rankedWithin(asking: Asking, ids: number[]): Promise<Match[]> {
  if (ids.length === 0) return [];
  const { workspace, store } = asking.session;
  const chosen = [...new Set(ids)].slice(0, MOST_ITEMS);
  const items = (await store.itemsForChecks()).select("id").where("id", "in", chosen);
  const filter = { ...asking.filter, inForceIn: [], items };
  const rest = await workspace.engine.passages.newest(filter, asking.limit);
  return distinct([
    ...(await ranked({ ...asking, filter })),
    ...rest.map((passage) => ({ ...passage, score: 0 })),
  ]);
}

/** Each passage once, at its first place. */
export function distinct(matches: Match[]): Match[] {
  const seen = new Set<number>();
  return matches.filter(({ id }) => !seen.has(id) && seen.add(id));
}
