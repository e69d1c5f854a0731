import * as z from "zod";
import { type Page, pageFields } from "../../content/records/list.js";
import { presentVersioned } from "../../content/records/review-version.js";
import { agentName } from "../../core/access/actor.js";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import { callersPlace } from "../../core/access/store-scope.js";
import { agentMemoryIsOn, readSwitches } from "../../core/access/switches.js";
import type { Item } from "../../core/items/item.js";
import { lineField } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import { AGENTS_ROOT, brainFolder, storeOf } from "../../storage/layout.js";
import { whichAgent } from "./store.js";
import { storePage } from "./store-list.js";

export interface AgentInfo {
  name: string;
  /** Whether its store is read and added to. */
  memory: boolean;
  /** The agents that may reject its runs. */
  reviewers: string[];
  /** `lessons` counts the active ones. */
  counts: { memories: number; lessons: number; retired: number; runs: number };
  path: string;
}

export interface AgentDetail extends AgentInfo {
  /** What it knows, newest first. `cursor` leads to more. */
  memories: Item[];
  cursor?: string;
  lessons: Item[];
}

async function agentNames({ workspace }: Session): Promise<string[]> {
  const paths = (await workspace.device.engine.documents.list(AGENTS_ROOT)).map((path) =>
    path.split("/"),
  );
  const folders = new Set(paths.filter((parts) => parts.length > 2).map((parts) => parts[1] ?? ""));
  return [...folders]
    .filter((name) => /[\p{L}\p{N}]/u.test(name) && agentName(name) === name)
    .sort();
}

export async function requireAgent(session: Session, named: string | undefined): Promise<string> {
  const name = whichAgent(session, named);
  if (session.agent !== undefined || (await agentNames(session)).includes(name)) return name;
  const hint = { step: "find", subject: "agents" } as const;
  throw new AcervoError("not_found", `The agent "${name}" has no store here.`, hint);
}

async function describe(session: Session, name: string): Promise<AgentInfo> {
  const { workspace } = session;
  const memory = await agentMemoryIsOn(workspace, name);
  if (session.agent !== undefined) await callersPlace(session);
  const rows = await (await session.device.items(storeOf(name)))
    .select((eb) => ["type", "status", eb.fn.countAll<number>().as("count")])
    .groupBy(["type", "status"])
    .execute();
  const count = (type: string, status?: string) =>
    rows
      .filter((row) => row.type === type && row.status === (status ?? row.status))
      .reduce((sum, row) => sum + Number(row.count), 0);
  return {
    name,
    memory,
    reviewers: (await readSwitches(workspace, name)).reviewers,
    counts: {
      memories: count("memory", "confirmed"),
      lessons: count("lesson", "active"),
      retired: count("lesson", "retired"),
      runs: count("run"),
    },
    path: brainFolder(storeOf(name)),
  };
}

export const listAgents = operation({
  input: z.strictObject({}),
  access: { agentsToo: "readStores" },
  async run(session): Promise<Page<AgentInfo>> {
    const names = session.agent === undefined ? await agentNames(session) : [session.agent];
    const items = await Promise.all(names.map((name) => describe(session, name)));
    return { items, total: items.length };
  },
});

export const showAgent = operation({
  input: z.strictObject({ name: lineField().optional(), ...pageFields }),
  access: { agentsToo: "readStores" },
  async run(session, { name, limit, cursor }): Promise<AgentDetail> {
    const agent = await requireAgent(session, name);
    const wanted = { agent, limit };
    const known = await storePage(session, {
      ...wanted,
      type: "memory",
      status: "confirmed",
      cursor,
    });
    const lessons = await storePage(session, { ...wanted, type: "lesson", status: "active" });
    return {
      ...(await describe(session, agent)),
      memories: await presentVersioned(session, known.items),
      ...(known.cursor && { cursor: known.cursor }),
      lessons: await presentVersioned(session, lessons.items),
    };
  },
});
