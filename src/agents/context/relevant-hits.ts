import type { Session } from "../../core/access/session.js";
import { itemOf } from "../../core/items/lookup.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { DEFAULT_MODEL } from "../../models/embeddings.js";
import { partsFor } from "../../search/filter.js";
import type { Hit } from "../../search/hit.js";
import { presentHits } from "../../search/present-hits.js";
import { type Parts, searchParts } from "../../search/search-parts.js";
import { bestOf, DEPTH, isRelevant, tellingWords } from "./relevance.js";

/** Another model's cosines have no known threshold, so with one, words alone decide. */
async function meaningOf(workspace: Workspace, query: string, parts: Parts) {
  const embedder = await workspace.embedder();
  if (!embedder?.id.startsWith(DEFAULT_MODEL)) return undefined;
  const { prepareParts } = await import("../../search/meaning.js");
  const { meaning, warnings } = await prepareParts(parts, embedder, query);
  for (const warning of warnings) workspace.warn(warning);
  return meaning;
}

/** Unlike a search, which gives its best however poor, this is often empty. */
export async function relevantHits(
  session: Session,
  brains: string[],
  query: string,
  limit: number,
) {
  const { workspace } = session;
  const words = tellingWords(query);
  if (words.length === 0) return [];
  const parts = await partsFor(session, { mode: "hybrid", limit }, brains, { now: Date.now() });
  const meaning = await meaningOf(workspace, query, parts);
  const find = () =>
    searchParts(parts, { words, meaning, periods: [], depth: DEPTH, surroundings: 0 }, (found) =>
      bestOf(
        found.candidates.filter((one) => isRelevant(one)),
        limit,
      ),
    );
  let matches = await find();
  if (await workspace.recheck(matches.map((match) => itemOf(match).path))) matches = await find();
  const hits: Hit[] = await presentHits(session, matches, words, true);
  return hits;
}
