import type { Session } from "../../core/access/session.js";
import { parseInput } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import { scoresTogether } from "../../search/basis.js";
import { readTimes } from "../../search/filter.js";
import type { SearchResult } from "../../search/hit.js";
import { NO_CANDIDATES } from "../../search/pool.js";
import { readQuestion } from "../../search/question.js";
import { type SearchWithBasis, search, searchWithBasis } from "../../search/search.js";
import { type SearchInput, type SearchRequest, searchInput } from "../../search/search-input.js";
import { mask } from "../../text/secrets/mask.js";
import { deadlineFor } from "./connection.js";
import { mergeHits } from "./merge-hits.js";
import { relabel } from "./present.js";
import {
  alwaysRecalled,
  askEach,
  findBrain,
  isLocalBrain,
  type RemoteBrain,
  type Server,
  survey,
} from "./servers.js";

async function rankedTogether(
  session: Session,
  searches: SearchWithBasis[],
  request: SearchRequest,
) {
  const some = searches.filter(({ result }) => result.hits.length > 0);
  const lists = some.map(({ result }) => result.hits);
  if (lists.length < 2) return lists.flat();
  const query = request.mode === "recall" ? undefined : request.query?.trim();
  if (!query) return mergeHits(lists, undefined, request.limit);
  const { now } = await readTimes(request, session.timeZone);
  const scores = scoresTogether(
    some.map(({ basis }) => basis ?? NO_CANDIDATES),
    readQuestion(query, now, session.timeZone),
    some.every(({ result }) => result.mode === "semantic"),
  );
  return mergeHits(lists, scores, request.limit);
}

async function joined(
  session: Session,
  searches: SearchWithBasis[],
  request: SearchRequest,
  more: string[],
) {
  const results = searches.map(({ result }) => result);
  const mode = results[0]?.mode ?? request.mode;
  const lists = results.map(({ hits }) => hits);
  let hits = await rankedTogether(session, searches, request);
  // This mode stays within one source, which is that of the best hit.
  if (mode === "document") hits = lists.find((own) => own[0]?.ref === hits[0]?.ref) ?? hits;
  const best = <T extends { score: number }>(all: T[]) => all.sort((a, b) => b.score - a.score);
  const has = (key: keyof SearchResult) => results.some((result) => result[key]);
  return {
    hits,
    ...(has("entities") && { entities: best(results.flatMap((one) => one.entities ?? [])) }),
    ...(has("relationships") && {
      relationships: results.flatMap((one) => one.relationships ?? []),
    }),
    ...(has("communities") && {
      communities: best(results.flatMap((one) => one.communities ?? [])),
    }),
    mode,
    warnings: [...new Set([...results.flatMap(({ warnings }) => warnings), ...more])],
  };
}

/** Searches this device and its remotes at once. */
export async function searchBoth(session: Session, input: SearchInput): Promise<SearchResult> {
  const request = parseInput(searchInput, input);
  const { brains = [], only } = request;
  const wanted = brains.length > 0 || session.brain === undefined ? brains : [session.brain];
  const here: string[] = [];
  for (const name of wanted) if (await isLocalBrain(session, name)) here.push(name);
  if (only && wanted.length > 0 && here.length === wanted.length) return search(session, input);

  const deadline = deadlineFor("beside");
  const found = await survey(session, deadline);
  const there = new Set<RemoteBrain>();
  for (const name of wanted.filter((one) => !here.includes(one))) {
    const isSilent = found.failures.length > 0 && here.length > 0;
    const brain = findBrain(isSilent ? { ...found, failures: [] } : found, name)?.brain;
    if (brain) there.add(brain);
    else if (!isSilent) here.push(name);
  }
  const isCovered = (brain: RemoteBrain) =>
    wanted.length > 0
      ? there.has(brain) || (!only && brain.info.recall === "always")
      : brain.inProject && brain.info.recall !== "never";

  // A source is in one place, so the others' not having it is no failure.
  let missing: unknown;
  const unlessElsewhere = (error: unknown) => {
    if (!input.source || !(error instanceof AcervoError) || error.code !== "not_found") throw error;
    missing ??= error;
    return [];
  };
  async function searchHere(): Promise<SearchWithBasis[]> {
    if (wanted.length === 0) return [await searchWithBasis(session, input)];
    const names = here.length > 0 || only ? here : await alwaysRecalled(session);
    return names.length > 0 ? [await searchWithBasis(session, { ...input, brains: names })] : [];
  }
  async function searchThere(server: Server): Promise<SearchWithBasis[]> {
    const names = server.brains.filter(isCovered).map(({ info }) => info.name);
    if (names.length === 0) return [];
    const { api } = server.connect(here.length === 0 && there.size > 0 ? undefined : deadline);
    const query = input.query && mask(input.query);
    const { result, basis } = await api.exchange.search({
      ...input,
      query,
      brains: names,
      only: true,
      history: false,
    });
    return [{ result: relabel(server, result), basis }];
  }
  const [remote, local] = await Promise.all([
    askEach(found, (server) => searchThere(server).catch(unlessElsewhere)),
    searchHere().catch(unlessElsewhere),
  ]);
  const results = [...local, ...remote.answers];
  if (results.length === 0 && missing) throw missing;
  return joined(session, results, request, remote.warnings);
}
