import { limits } from "../limits.js";
import { searchedBrains } from "../workspace/reach.js";
import type { Session } from "../workspace/session.js";
import { hitEntry } from "./entries.js";
import { pack } from "./pack.js";
import { relevantHits } from "./relevant-hits.js";
import { sections } from "./sections.js";

/** It is added to every prompt that it bears on, so it stays small. */
const BUDGET = 600;
const MOST_HITS = 4;

/** The memories and facts that bear on a prompt, or "". Loading the model would keep the user waiting. */
export async function promptContext(session: Session, prompt: string): Promise<string> {
  const { brains } = await searchedBrains(session);
  const hits = await relevantHits(session, brains, {
    query: prompt.slice(0, limits.queryLength),
    mode: "keyword",
    onlyClaims: true,
    limit: MOST_HITS,
  });
  const entries = hits.map((hit) => hitEntry(hit, sections.relevant.each));
  return pack({ relevant: { entries, total: entries.length } }, BUDGET).text;
}
