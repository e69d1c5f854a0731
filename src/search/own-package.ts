import type { Session } from "../core/access/session.js";
import { itemOf } from "../core/items/lookup.js";
import { callersPackage, nearness } from "../core/workspace/packages.js";
import type { Match } from "./present-hits.js";

/** Scores nearer than this share of the better one are about as good. */
const CLOSE = 0.85;

/** What was learned in the caller's package trades places with a close match from another. */
export async function ownPackageFirst(session: Session, matches: Match[]): Promise<Match[]> {
  if (!matches.some((match) => itemOf(match).package)) return matches;
  const here = await callersPackage(session);
  const near = (match: Match) => nearness(itemOf(match), here);
  const ordered = [...matches];
  for (const [at, match] of ordered.entries()) {
    if (near(match) >= 0) continue;
    const own = ordered.find(
      (one, i) => i > at && one.score >= CLOSE * match.score && near(one) > 0,
    );
    if (!own) continue;
    ordered[ordered.indexOf(own)] = { ...match, score: own.score };
    ordered[at] = { ...own, score: match.score };
  }
  return ordered;
}
