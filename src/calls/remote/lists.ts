import { type BrainInfo, countsByType } from "../../admin/brains/brain-info.js";
import type { WorkspaceStatus } from "../../admin/status.js";
import { type Page, writeCursor } from "../../content/records/list.js";
import type { Session } from "../../core/access/session.js";
import type { Item } from "../../core/items/item.js";
import { projectOf } from "../../core/workspace/project.js";
import { request } from "../http/client-for.js";
import type { Call } from "./call.js";
import { deadlineFor } from "./connection.js";
import { presentBrain, relabel } from "./present.js";
import { askEach, type Server, type Survey, survey } from "./servers.js";

const PAGE = 50;

async function gather<T>(
  session: Session,
  ask: (server: Server, deadline: AbortSignal) => Promise<T[]>,
): Promise<{ answers: T[]; found: Survey }> {
  const deadline = deadlineFor("beside");
  const found = await survey(session, deadline);
  const { answers, warnings } = await askEach(found, (server) => ask(server, deadline));
  for (const warning of warnings) session.workspace.warn(warning);
  return { answers, found };
}

const brainsOn = (session: Session, server: Server) =>
  Promise.all(server.brains.map((brain) => presentBrain(session, server, brain)));

export async function brainsOfBoth({ session, local }: Call): Promise<Page<BrainInfo>> {
  const own = (await local()) as Page<BrainInfo>;
  const { answers } = await gather(session, (server) => brainsOn(session, server));
  return { items: [...own.items, ...answers], total: own.total + answers.length };
}

/** A cursor names a time and a path, and so means the same place in every workspace's list. */
export async function itemsOfBoth({ session, name, row, input, local }: Call): Promise<Page<Item>> {
  const own = (await local()) as Page<Item>;
  const isReview = name === "review.list";
  const { answers } = await gather(session, async (server, deadline) => {
    const { options } = server.connect(deadline);
    const listed = server.brains.filter(({ inProject }) => isReview || inProject);
    const isAll = listed.length > 0 && listed.length === server.brains.length;
    const places = isAll ? [undefined] : listed.map(({ info }) => info.name);
    const pages = await Promise.all(places.map((brain) => request(options, row, input, brain)));
    return relabel(server, pages as Page<Item>[]);
  });
  const pages = [own, ...answers];
  const limit = Number(input.limit) || PAGE;
  const all = pages
    .flatMap(({ items }) => items)
    .sort(
      (a, b) =>
        (isReview ? 1 : -1) * (Date.parse(a.created) - Date.parse(b.created)) ||
        Number(a.path > b.path) - Number(a.path < b.path),
    );
  const items = all.slice(0, limit);
  const last = (all.length > limit || pages.some(({ cursor }) => cursor)) && items.at(-1);
  return {
    items,
    total: pages.reduce((sum, { total }) => sum + total, 0),
    ...(last && { cursor: writeCursor(Date.parse(last.created), last.path) }),
  };
}

export async function statusOfBoth({ session, local }: Call): Promise<WorkspaceStatus> {
  const own = (await local()) as WorkspaceStatus;
  const { answers, found } = await gather(session, async (server, deadline) => {
    const { review } = await server.connect(deadline).api.exchange.waiting();
    return [{ name: server.name, review, brains: await brainsOn(session, server) }];
  });
  const brains = [...own.brains, ...answers.flatMap((answer) => answer.brains)];
  const waiting = (key: keyof WorkspaceStatus["review"]) =>
    answers.reduce((sum, { review }) => sum + review[key], own.review[key]);
  const links = (await projectOf(session))?.brains;
  const linked = links?.filter((name) => name.includes("/") || own.project?.brains?.includes(name));
  const remotes = [...found.servers, ...found.failures].map(({ name }) => {
    const answer = answers.find((one) => one.name === name);
    const entries = answer?.brains.reduce((sum, brain) => sum + brain.entries, 0) ?? 0;
    const counts = {
      brains: answer?.brains.length ?? 0,
      entries,
      waiting: answer?.review.waiting ?? 0,
    };
    return { name, reachable: answer !== undefined, ...counts };
  });
  return {
    ...own,
    ...(own.project && linked && { project: { ...own.project, brains: linked } }),
    brains,
    counts: countsByType((type) => brains.reduce((sum, brain) => sum + brain.counts[type], 0)),
    review: {
      waiting: waiting("waiting"),
      proposed: waiting("proposed"),
      evidence: waiting("evidence"),
    },
    remotes,
  };
}
