import * as z from "zod";
import { agentName } from "../../core/access/actor.js";
import { operation } from "../../core/access/operation.js";
import { DEFAULT_BRAIN, searchedBrains } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { brainKey } from "../../core/workspace/brain-key.js";
import { lineField } from "../../core/workspace/input.js";
import { projectOf } from "../../core/workspace/project.js";
import { limits } from "../../limits.js";
import { activeLessons, agentMemories } from "../store/recall.js";
import { hitEntry, itemEntries } from "./entries.js";
import { type Packed, pack } from "./pack.js";
import { profiles } from "./profiles.js";
import { newestRecords, pinnedRecords, type Records } from "./records.js";
import { type Offers, type SectionName, sections, type Widen } from "./sections.js";

const DEFAULT_BUDGET = 1500;
/** No entry costs less, so a section need not read more entries than the budget over this. */
const LEAST_ENTRY = 30;
const MOST_HITS = 6;

const contextInput = z.strictObject({
  /** Adds what is relevant to it. */
  query: z.string().max(limits.queryLength).optional(),
  /** Whose context a person wants to see. */
  agent: lineField().optional(),
  /** In tokens. */
  budget: z.int().min(1).max(limits.contextTokens).default(DEFAULT_BUDGET),
});

export type ContextInput = z.input<typeof contextInput>;

export interface Context extends Packed {
  budget: number;
}

type Read = Partial<Record<SectionName, Records>>;

function actingAs(session: Session, given: string | undefined): Session {
  const agent = given === undefined ? session.agent : agentName(given);
  if (agent !== session.agent) session.requirePerson("read another agent's context");
  return session.as({ agent });
}

/** Of the brains in reach, those that the project writes to or was linked to. */
async function ownBrains(session: Session, inReach: string[]): Promise<string[]> {
  const names = session.brain === undefined ? (await projectOf(session))?.brains : [session.brain];
  const keys = (names ?? [DEFAULT_BRAIN]).map(brainKey);
  return inReach.filter((name) => keys.includes(brainKey(name)));
}

async function agentStore(session: Session, limit: number): Promise<Read> {
  if (session.agent === undefined) return {};
  const { items, total } = await activeLessons(session, session.agent, limit);
  const outside = items.filter((lesson) => lesson.outside);
  return {
    lessons: { items: items.filter((lesson) => !lesson.outside), total: total - outside.length },
    known: await agentMemories(session, session.agent, limit),
    suggestions: { items: outside, total: outside.length },
  };
}

async function readRecords(session: Session, inReach: string[], own: string[], limit: number) {
  // What every project shares must not push this project's own out of sight.
  const first = own.filter((name) => name !== DEFAULT_BRAIN);
  const ofProject = await newestRecords(session, first, limit);
  const shared = await newestRecords(
    session,
    own.includes(DEFAULT_BRAIN) ? [DEFAULT_BRAIN] : [],
    limit,
  );
  return {
    pinned: await pinnedRecords(session, inReach, limit),
    ...(await agentStore(session, limit)),
    newest: {
      items: [...ofProject.items, ...shared.items].slice(0, limit),
      total: ofProject.total + shared.total,
    },
  } satisfies Read;
}

async function hitsFor(session: Session, brains: string[], query: string | undefined) {
  if (!query?.trim()) return [];
  const { relevantHits } = await import("./relevant-hits.js");
  return relevantHits(session, brains, { query, mode: "hybrid", limit: MOST_HITS });
}

async function gather(
  session: Session,
  query: string | undefined,
  limit: number,
  only?: string[],
): Promise<Offers> {
  const inReach = only ?? (await searchedBrains(session)).brains;
  const own = await ownBrains(session, inReach);
  const read: Read = await readRecords(session, inReach, own, limit);
  const paths = Object.values(read).flatMap(({ items }) => items.map(({ path }) => path));
  // In a large workspace, an edit by hand may not have been noticed yet.
  if (await session.workspace.recheck(paths)) return gather(session, query, limit, only);

  // Each thing stands once.
  const taken = new Set(read.pinned?.items.map(({ ref }) => ref));
  const hits = (await hitsFor(session, inReach, query)).filter(({ ref }) => !taken.has(ref));
  for (const { ref } of hits) taken.add(ref);
  const relevant = hits.map((hit) => hitEntry(hit, sections.relevant.each, session.timeZone));
  const offers: Offers = {
    relevant: { entries: relevant, total: relevant.length },
    brains: await profiles(session, [...new Set([...own, ...inReach])], limit),
  };
  for (const [name, { items, total }] of Object.entries(read) as [SectionName, Records][]) {
    const fresh = name === "pinned" ? items : items.filter(({ ref }) => !taken.has(ref));
    offers[name] = {
      entries: await itemEntries(session, fresh, sections[name].each),
      total: total - (items.length - fresh.length),
    };
  }
  return offers;
}

export const contextCall = (widen: Widen) =>
  operation({
    input: contextInput,
    access: { agentsToo: "read" },
    async run(session, { query, agent, budget }): Promise<Context> {
      const limit = Math.ceil(budget / LEAST_ENTRY);
      const caller = actingAs(session, agent);
      const local = (within: Session, only?: string[]) => gather(within, query, limit, only);
      const offers = await widen(caller, { query, limit }, local);
      return { ...pack(offers, budget), budget };
    },
  });
