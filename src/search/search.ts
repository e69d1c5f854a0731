import { historyInReach } from "../core/access/history-scope.js";
import { operation } from "../core/access/operation.js";
import { searchedBrains } from "../core/access/reach.js";
import { requireDevice } from "../core/access/rights.js";
import type { Session } from "../core/access/session.js";
import { searchFilters } from "../core/items/filters.js";
import { itemOf } from "../core/items/lookup.js";
import { isStatement } from "../core/items/statements.js";
import type { Workspace } from "../core/workspace/workspace.js";
import { type Basis, basisOf } from "./basis.js";
import { partsFor, readTimes, type Times } from "./filter.js";
import type { SearchResult } from "./hit.js";
import { latestFirst } from "./latest-first.js";
import { prepareParts } from "./meaning.js";
import { ownPackageFirst } from "./own-package.js";
import { type Match, presentHits } from "./present-hits.js";
import { readQuestion } from "./question.js";
import { DEPTH, rank, rankByMeaning, wantedFor } from "./ranking.js";
import { type SearchMode, type SearchRequest, searchInput } from "./search-input.js";
import { newestIn, type Parts, searchParts } from "./search-parts.js";

interface Found {
  matches: Match[];
  mode: SearchMode;
  words: string[][];
  warnings: string[];
  /** Its query names a date, and so may be about what has since changed. */
  isDated?: boolean;
  basis?: Basis | undefined;
  beside?: Pick<SearchResult, "entities" | "relationships" | "communities">;
}

export interface SearchWithBasis {
  result: SearchResult;
  /** A recall has none. */
  basis?: Basis | undefined;
}

const VECTORS_OFF = "Embeddings are turned off, so this search used keywords only.";

async function recall(parts: Parts, request: SearchRequest) {
  const passages = await newestIn(parts, request.limit);
  return {
    matches: passages.map((passage) => ({ ...passage, score: 0 })),
    mode: "recall",
    words: [],
    warnings: request.query?.trim() ? ["Recall uses filters only, so the query was ignored."] : [],
  } satisfies Found;
}

async function meaningFor(workspace: Workspace, parts: Parts, query: string) {
  const embedder = await workspace.embedder();
  if (embedder) return prepareParts(parts, embedder, query);
  return { meaning: undefined, failed: true, warnings: [VECTORS_OFF] };
}

async function find(
  session: Session,
  brains: string[],
  parts: Parts,
  request: SearchRequest,
  { now, asOf }: Times,
  wantsBasis: boolean,
): Promise<Found> {
  const { workspace } = session;
  const query = request.query?.trim();
  if (!query || request.mode === "recall") return recall(parts, request);
  const prepared =
    request.mode === "keyword" ? undefined : await meaningFor(workspace, parts, query);
  const fallsBack = prepared?.failed && ["hybrid", "semantic"].includes(request.mode);
  const mode = fallsBack ? "keyword" : request.mode;
  const warnings = prepared?.warnings ?? [];
  const meaning = prepared?.meaning;
  const question = readQuestion(query, now, session.timeZone);
  const words = question.words.map((word) => word.forms);
  const { limit } = request;
  const byMeaning = mode === "semantic" && meaning;
  const wanted = byMeaning ? { words: [], periods: [], surroundings: 0 } : wantedFor(question);
  let basis: Basis | undefined;
  const rankPassages = () =>
    searchParts(parts, { meaning, depth: Math.max(DEPTH, limit), ...wanted }, (found) => {
      const all = byMeaning
        ? rankByMeaning(found, meaning.model)
        : rank(found, question, meaning?.model);
      const best = all.slice(0, limit);
      if (wantsBasis) basis = basisOf(found, best, meaning?.model);
      return best;
    });
  if (mode === "local" || mode === "cascade" || mode === "global") {
    const { searchGraph } = await import("./graph/graph-search.js");
    const asking = { session, query, question, meaning, filter: parts[0].filter, asOf, limit };
    const found = await searchGraph(mode, asking, brains);
    if (wantsBasis) await rankPassages();
    return { ...found, mode, words, basis, warnings: [...warnings, ...found.warnings] };
  }
  const matches = await rankPassages();
  return { matches, mode, words, basis, warnings, isDated: question.periods.length > 0 };
}

/** Whether a memory that was not found may have failed a filter. */
function isNarrowed({ types, ...request }: SearchRequest): boolean {
  const filters = [
    ...Object.keys(searchFilters),
    "entity",
    "category",
    "since",
    "before",
    "source",
    "now",
  ];
  const given = Object.entries(request).filter(([, value]) => value !== undefined);
  return (
    given.some(([key]) => filters.includes(key)) ||
    (!!types?.length && !(types.includes("memory") && types.includes("fact")))
  );
}

async function sourcePaths(session: Session, source: string, brains: string[]) {
  const items = await (await import("./one-source.js")).findSource(session, source);
  const isCovered = items.some(({ brain }) => brains.includes(brain));
  const elsewhere = `${source} is in "${items[0]?.brain}". Name that brain to search it.`;
  return { paths: items.map(({ path }) => path), warnings: isCovered ? [] : [elsewhere] };
}

/** Searches exactly these brains or history partitions, as far as the caller may read them. */
export async function searchBrains(
  session: Session,
  request: SearchRequest,
  brains: string[],
  wantsBasis = false,
): Promise<SearchWithBasis> {
  const { workspace } = session;
  const times = await readTimes(request, session.timeZone);
  const source = request.source ? await sourcePaths(session, request.source, brains) : undefined;
  const findIn = async (paths: string[] | undefined) => {
    const parts = await partsFor(session, request, brains, times, paths);
    return find(session, brains, parts, request, times, wantsBasis);
  };
  let paths = source?.paths;
  let found = await findIn(paths);
  const [best] = found.matches;
  if (found.mode === "document" && !source && best) {
    paths = [itemOf(best).path];
    found = await findIn(paths);
  }
  // In a large workspace, an edit by hand may not have been noticed yet.
  if (await workspace.recheck(found.matches.map((match) => itemOf(match).path))) {
    found = await findIn(paths);
  }
  const mayEmbed = found.mode !== "keyword" && found.mode !== "recall";
  if (mayEmbed && found.matches.map(itemOf).some(isStatement)) {
    await (await import("./relate-at-once.js")).relateFew(session);
  }
  found.matches = await ownPackageFirst(session, found.matches);
  // A search of the past, or for a status, asks for the records as they are.
  const hits =
    request.asOf || request.status
      ? await presentHits(session, found.matches, found.words)
      : await latestFirst(
          session,
          found.matches,
          found.words,
          request,
          found.isDated ? "never" : isNarrowed(request) ? "ifFound" : "always",
        );
  const warnings = [...(source?.warnings ?? []), ...found.warnings];
  return { result: { hits, ...found.beside, mode: found.mode, warnings }, basis: found.basis };
}

async function searchInReach(session: Session, request: SearchRequest, wantsBasis: boolean) {
  if (request.history) requireDevice(session);
  const { brains, withheld } = await searchedBrains(session, request.brains, request.only);
  const partitions = request.history ? await historyInReach(session) : [];
  const found = await searchBrains(session, request, [...brains, ...partitions], wantsBasis);
  const skipped = withheld.map(
    (name) => `The brain "${name}" was not searched, as its recall setting is never.`,
  );
  found.result.warnings.unshift(...skipped);
  return found;
}

export const search = operation({
  input: searchInput,
  access: { agentsToo: "read" },
  run: async (session, request): Promise<SearchResult> =>
    (await searchInReach(session, request, false)).result,
});

export const searchWithBasis = operation({
  input: searchInput,
  access: { agentsToo: "read" },
  run: (session, request): Promise<SearchWithBasis> => searchInReach(session, request, true),
});
