import type { Session } from "../../core/access/session.js";
import { parseInput } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import type { SearchResult } from "../../search/hit.js";
import { search } from "../../search/search.js";
import { type SearchInput, searchInput } from "../../search/search-input.js";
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

function joined(results: SearchResult[], request: SearchInput, limit: number, more: string[]) {
  const mode = results[0]?.mode ?? request.mode ?? "hybrid";
  const query = mode === "recall" ? undefined : request.query?.trim();
  const lists = results.map(({ hits }) => hits);
  let hits = mergeHits(lists, query, limit);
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
  const { brains = [], only, limit } = parseInput(searchInput, input);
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
  async function searchHere(): Promise<SearchResult[]> {
    if (wanted.length === 0) return [await search(session, input)];
    const names = here.length > 0 || only ? here : await alwaysRecalled(session);
    return names.length > 0 ? [await search(session, { ...input, brains: names })] : [];
  }
  async function searchThere(server: Server): Promise<SearchResult[]> {
    const names = server.brains.filter(isCovered).map(({ info }) => info.name);
    if (names.length === 0) return [];
    const { api } = server.connect(here.length === 0 && there.size > 0 ? undefined : deadline);
    const query = input.query && mask(input.query);
    const result = await api.search({ ...input, query, brains: names, only: true, history: false });
    return [relabel(server, result)];
  }
  const [remote, local] = await Promise.all([
    askEach(found, (server) => searchThere(server).catch(unlessElsewhere)),
    searchHere().catch(unlessElsewhere),
  ]);
  const results = [...local, ...remote.answers];
  if (results.length === 0 && missing) throw missing;
  return joined(results, input, limit, remote.warnings);
}
