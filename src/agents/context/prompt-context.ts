import { searchedBrains } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { limits } from "../../limits.js";
import { hitEntry } from "./entries.js";
import { pack } from "./pack.js";
import { relevantHits } from "./relevant-hits.js";
import { type Offers, sections, type Widen } from "./sections.js";

/** It is added to every prompt that it bears on, so it stays small. */
const BUDGET = 600;
const MOST_HITS = 4;

async function offersFor(session: Session, query: string, only?: string[]): Promise<Offers> {
  const brains = only ?? (await searchedBrains(session)).brains;
  const request = { query, mode: "keyword", onlyClaims: true, limit: MOST_HITS } as const;
  const hits = await relevantHits(session, brains, request);
  const entries = hits.map((hit) => hitEntry(hit, sections.relevant.each, session.timeZone));
  return { relevant: { entries, total: entries.length } };
}

/** The memories and facts that bear on a prompt, or "". Loading the model would keep the user waiting. */
export async function promptContext(
  session: Session,
  prompt: string,
  widen: Widen,
): Promise<string> {
  const query = prompt.slice(0, limits.queryLength);
  const local = (within: Session, only?: string[]) => offersFor(within, query, only);
  const request = { query, limit: MOST_HITS, forPrompt: true };
  return pack(await widen(session, request, local), BUDGET).text;
}
