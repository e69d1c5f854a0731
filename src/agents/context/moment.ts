import { likelyChatter } from "../../content/records/chatter.js";
import { readable } from "../../content/related/relations.js";
import { searchedBrains } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { callersPackage, nearness } from "../../core/workspace/packages.js";
import { type Brief, briefOf } from "./brief/brief.js";
import { offersOf } from "./brief/offers.js";
import { type Packed, pack } from "./pack.js";
import { statementsCued, statementsFor } from "./relevant-statements.js";
import type { OfferRequest, Offers, Widen } from "./sections.js";

// What a hook adds in the middle of a chat: for a prompt, or for what a tool has just done.

/** It is added to every prompt that it bears on, so it stays small. */
const BUDGET = 600;
const MOST_STATEMENTS = 3;

export type Moment = Pick<OfferRequest, "query" | "cues">;

/** The points in these brains that bear on a moment, each in its latest form. */
export async function momentBrief(
  session: Session,
  brains: string[],
  { query, cues }: Moment,
): Promise<Brief> {
  const refs = await (cues
    ? statementsCued(session, brains, cues)
    : statementsFor(session, brains, query ?? ""));
  const items = await readable(session, refs);
  const found = refs.flatMap((ref): StoredItem | [] => items.get(ref) ?? []);
  const chatter = await likelyChatter(session, found);
  const here = cues ? undefined : await callersPackage(session);
  found.sort((a, b) => nearness(b, here) - nearness(a, here));
  const wanted = found.map(({ ref }) => ref).filter((ref) => !chatter.has(ref));
  const scope = {
    inReach: [],
    own: [],
    withStore: false,
    limit: MOST_STATEMENTS,
    onlyLatest: true as const,
  };
  return briefOf(session, scope, wanted, false);
}

/** An older statement is of no use to a chat that already has the newer one. */
function notGiven(offers: Offers, given: Set<string>): Offers {
  const kept = Object.entries(offers).map(([section, offer]) => {
    const entries = offer.entries
      .filter(({ ref, why }) => !given.has(ref) && !given.has(why?.of ?? ""))
      .map((entry) => ({ ...entry, needs: entry.needs?.filter((ref) => !given.has(ref)) }));
    return [section, { entries, total: entries.length }];
  });
  return Object.fromEntries(kept);
}

export async function momentContext(
  session: Session,
  moment: Moment,
  given: Set<string>,
  widen: Widen,
): Promise<Packed> {
  async function local(within: Session, only?: string[]) {
    const brains = only ?? (await searchedBrains(within)).brains;
    return offersOf(await momentBrief(within, brains, moment), [], session.timeZone);
  }
  const request = { ...moment, limit: MOST_STATEMENTS, forMoment: true };
  return pack(notGiven(await widen(session, request, local), given), BUDGET);
}
