import { sql } from "kysely";
import type { ScopedStore } from "../../core/access/scoped-store.js";
import type { Session } from "../../core/access/session.js";
import { toStored } from "../../core/items/lookup.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { DEFAULT_MODEL } from "../../models/embeddings.js";
import { partsFor } from "../../search/filter.js";
import type { Hit } from "../../search/hit.js";
import { presentHits } from "../../search/present-hits.js";
import { type Parts, searchParts } from "../../search/search-parts.js";
import type { Candidates, PassageFilter } from "../../storage/passage-index.js";
import { inForceIn } from "./records.js";
import { isRelevant, tellingWords } from "./relevance.js";

export const DEPTH = 40;

interface Request {
  query: string;
  mode: "hybrid" | "keyword";
  limit: number;
  /** Leaves out all but memories and facts. */
  onlyClaims?: true;
}

/** Another model's cosines have no known threshold, so with one, words alone decide. */
async function meaningOf(workspace: Workspace, query: string, parts: Parts) {
  const embedder = await workspace.embedder();
  if (!embedder?.id.startsWith(DEFAULT_MODEL)) return undefined;
  const { prepareParts } = await import("../../search/meaning.js");
  const { meaning, warnings } = await prepareParts(parts, embedder, query);
  for (const warning of warnings) workspace.warn(warning);
  return meaning;
}

/** A search's own filter by type reads every row, where this is answered from an index. */
async function claimsOf(store: ScopedStore, { inForceIn: brains, items: own }: PassageFilter) {
  const inForce = (await inForceIn(store, brains)).select("id");
  const claims = (await store.items()).select("id").where("type", "in", ["memory", "fact"]);
  return {
    inForceIn: [],
    items: own ? inForce.unionAll(claims.where(sql<boolean>`id in ${own}`)) : inForce,
  };
}

/** The best passage of each item that is relevant. */
function best({ candidates }: Candidates, limit: number) {
  const seen = new Set<number>();
  return candidates
    .filter((one) => isRelevant(one))
    .map(({ id, item, coverage, cosine = 0 }) => ({ id, item, score: coverage + 4 * cosine }))
    .sort((a, b) => b.score - a.score)
    .filter(({ item }) => !seen.has(item) && seen.add(item))
    .slice(0, limit);
}

/** Unlike a search, which gives its best however poor, this is often empty. */
export async function relevantHits(session: Session, brains: string[], request: Request) {
  const { workspace } = session;
  const words = tellingWords(request.query);
  if (words.length === 0) return [];
  const parts = await partsFor(session, request, brains, { now: Date.now() });
  for (const part of request.onlyClaims ? parts : []) {
    if (part) part.filter = await claimsOf(session.storeIn(part.workspace), part.filter);
  }
  const meaning =
    request.mode === "hybrid" ? await meaningOf(workspace, request.query, parts) : undefined;
  const find = () =>
    searchParts(parts, { words, meaning, periods: [], depth: DEPTH, surroundings: 0 }, (found) =>
      best(found, request.limit),
    );
  let matches = await find();
  if (await workspace.recheck(matches.map((match) => toStored(match).path))) matches = await find();
  const hits: Hit[] = await presentHits(session, matches, words, true);
  return hits;
}
