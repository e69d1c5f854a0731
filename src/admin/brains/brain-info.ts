import * as z from "zod";
import type { Page } from "../../content/records/list.js";
import { isPersonal } from "../../core/access/brain-owner.js";
import { type Right, rightIn, rightsOf } from "../../core/access/brain-rights.js";
import { operation } from "../../core/access/operation.js";
import { type KnownBrain, named, readableBrains, requireBrain } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { trustedIn } from "../../core/access/trust.js";
import { type BrainType, brainTypes } from "../../core/items/item.js";
import type { BrainRights, Recall } from "../../core/workspace/brain-file.js";
import { lineField } from "../../core/workspace/input.js";
import { foldersLinked } from "../../core/workspace/project.js";
import { brainFolder } from "../../storage/layout.js";

export interface BrainInfo extends BrainRights {
  /** That of a personal brain ends in `@` and its owner. */
  name: string;
  /** Set on a personal brain, which no one else can see. */
  owner?: string;
  /** The most that the person behind the call may do in it. */
  may: Right;
  /** The team server that it is on, if it is not on this device. */
  remote?: string;
  /** What belongs in it. */
  description: string;
  /** What is in it now: its commonest categories and tags, and newest titles. `show` gives it. */
  summary?: string;
  recall: Recall;
  /** How many of its records and sources are in force. */
  entries: number;
  /** Those entries by type, with the actions, tasks and proposals that are still open. */
  counts: Record<BrainType, number>;
  /** All that it holds, whatever its status, which is what deleting it removes. */
  stored: number;
  /** Agents whose memories take effect at once. */
  trusted: string[];
  /** The folders that are linked to it. An agent sees only those of its own project. */
  projects: string[];
  /** Its folder, relative to the workspace. */
  path: string;
  /** How many secrets were taken out of the description that was just given. */
  redacted?: number;
}

export const countsByType = (count: (type: BrainType) => number) =>
  Object.fromEntries(brainTypes.map((type) => [type, count(type)])) as Record<BrainType, number>;

/** How many items each of these brains has, by type and status. */
async function tallies(session: Session, names: string[]) {
  const rows = await (await session.store.items(names))
    .select((eb) => ["brain", "type", "status", "inForce", eb.fn.countAll<number>().as("count")])
    .where("type", "in", brainTypes)
    .groupBy(["brain", "type", "status", "inForce"])
    .execute();
  const byBrain = new Map(names.map((name) => [name, rows.slice(0, 0)]));
  for (const row of rows) byBrain.get(row.brain)?.push(row);
  return byBrain;
}

type Tallies = Awaited<ReturnType<typeof tallies>>;

export async function describeBrain(
  session: Session,
  brain: KnownBrain,
  all?: Tallies,
): Promise<BrainInfo> {
  const rows = (all ?? (await tallies(session, [brain.name]))).get(brain.name) ?? [];
  const current = rows.filter(
    ({ type, status, inForce }) =>
      inForce ||
      (["action", "task", "proposal"].includes(type) && ["proposed", "open"].includes(status)),
  );
  const sum = (some: typeof rows) => some.reduce((total, row) => total + Number(row.count), 0);
  const access = isPersonal(brain.name)
    ? { owner: (await session.member()).name, writers: [], reviewers: [] }
    : await rightsOf(session, brain.name);
  return {
    name: brain.name,
    ...access,
    may: session.actor.limits.readOnly ? "read" : await rightIn(session, brain.name),
    description: brain.description,
    recall: brain.recall,
    entries: sum(rows.filter((row) => row.inForce)),
    counts: countsByType((type) => sum(current.filter((row) => row.type === type))),
    stored: sum(rows),
    trusted: await trustedIn(session, brain),
    projects: session.manages ? await foldersLinked(session, (name) => !!named([brain], name)) : [],
    path: brainFolder(brain.name),
  };
}

export async function describeBrains(session: Session): Promise<BrainInfo[]> {
  const brains = await readableBrains(session);
  const all = await tallies(
    session,
    brains.map(({ name }) => name),
  );
  const described: BrainInfo[] = [];
  for (const brain of brains) described.push(await describeBrain(session, brain, all));
  return described;
}

export const brainNamed = async (session: Session, name: string) =>
  describeBrain(session, await requireBrain(session, name));

export const brainInput = z.strictObject({ name: lineField() });

export const listBrains = operation({
  input: z.strictObject({}),
  access: { agentsToo: "read" },
  async run(session): Promise<Page<BrainInfo>> {
    const items = await describeBrains(session);
    return { items, total: items.length };
  },
});

export const showBrain = operation({
  input: brainInput,
  access: { agentsToo: "read" },
  async run(session, { name }): Promise<BrainInfo> {
    const brain = await requireBrain(session, name);
    const { brainSummary } = await import("../../agents/context/brain-summary.js");
    const summary = await brainSummary(session, brain.name);
    return { ...(await describeBrain(session, brain)), summary };
  },
});
