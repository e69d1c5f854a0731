import type { Workspace } from "../core/workspace/workspace.js";
import type {
  Candidates,
  FoundPassage,
  PassageFilter,
  PassageQuery,
} from "../storage/passage-index.js";
import { NO_CANDIDATES, pooled } from "./pool.js";

/** One index that a search covers, and what it may find there. */
export interface Part {
  workspace: Workspace;
  filter: PassageFilter;
}

/** The workspace's own index, then the device's if that is another and the search reaches it. */
export type Parts = [shared: Part, device?: Part];

/** The two indexes number their rows alike, so the device's count down from -1. */
const apart = (id: number) => -1 - id;

/** Ranks the candidates of both together, as a score means something only beside the best one. */
export async function searchParts<Choice extends { id: number }>(
  [shared, device]: Parts,
  query: Omit<PassageQuery, "filter">,
  choose: (found: Candidates) => Choice[],
): Promise<(Choice & FoundPassage)[]> {
  const search = <Chosen extends { id: number }>(
    { workspace, filter }: Part,
    pick: (found: Candidates) => Chosen[],
  ) => workspace.engine.passages.search({ ...query, filter }, pick);
  if (!device) return search(shared, choose);

  let onDevice = NO_CANDIDATES;
  const read = await search(device, (found) => {
    const candidates = found.candidates.map((one) => ({
      ...one,
      id: apart(one.id),
      item: apart(one.item),
    }));
    onDevice = { ...found, candidates };
    return found.candidates.map(({ id }) => ({ id }));
  });
  let ranked: Choice[] | undefined;
  const inShared = await search(shared, (found) => {
    ranked = choose(pooled([found, onDevice]));
    return ranked.filter(({ id }) => id >= 0);
  });
  const passages = new Map<number, FoundPassage>([
    ...read.map((passage) => [apart(passage.id), passage] as const),
    ...inShared.map((passage) => [passage.id, passage] as const),
  ]);
  return (ranked ?? choose(onDevice)).flatMap((choice) => {
    const passage = passages.get(choice.id);
    return passage ? [{ ...passage, ...choice }] : [];
  });
}

export async function newestIn([shared, device]: Parts, limit: number): Promise<FoundPassage[]> {
  const newest = ({ workspace, filter }: Part) => workspace.engine.passages.newest(filter, limit);
  if (!device) return newest(shared);
  const passages = [...(await newest(shared)), ...(await newest(device))];
  return passages.sort((a, b) => b.at - a.at).slice(0, limit);
}
