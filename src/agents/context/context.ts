import * as z from "zod";
import { agentName } from "../../core/access/actor.js";
import { operation } from "../../core/access/operation.js";
import { DEFAULT_BRAIN, searchedBrains } from "../../core/access/reach.js";
import type { Session } from "../../core/access/session.js";
import { brainKey } from "../../core/workspace/brain-key.js";
import { lineField } from "../../core/workspace/input.js";
import { foldersLinked, projectOf } from "../../core/workspace/project.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { isUserBrain } from "../../storage/layout.js";
import { briefOf } from "./brief/brief.js";
import type { Explained } from "./brief/explanation.js";
import { offersOf } from "./brief/offers.js";
import { type Packed, pack } from "./pack.js";
import { profiles } from "./profiles.js";
import { type OfferRequest, type Offers, sectionNames, type Widen } from "./sections.js";

/** Claude Code replaces a hook's text with a file's path past this many characters, and Codex bytes. */
const CLIENT_BYTES = 10_000;
/** As many tokens as those bytes hold of terse text. Codex states its limit in tokens. */
const DEFAULT_BUDGET = 3800;
const CODEX_BUDGET = 2500;
/** No entry costs less, so no more need be read in full than the budget over this. */
const LEAST_ENTRY = 20;
const MOST_HITS = 6;

const contextInput = z.strictObject({
  /** Adds what is relevant to it. */
  query: z.string().max(limits.queryLength).optional(),
  /** Whose context a person wants to see. */
  agent: lineField().optional(),
  /** The linked project folder that the owner wants to see it for, in place of their own. */
  project: z.string().max(limits.queryLength).optional(),
  /** In tokens. The default is as much as the agent's client takes from a hook. */
  budget: z.int().min(1).max(limits.contextTokens).optional(),
  /** Adds `explained`. */
  explain: z.boolean().default(false),
});

export type ContextInput = z.input<typeof contextInput>;

export interface Context extends Packed {
  budget: number;
  /** Each statement that was weighed: those that are in, in the text's order, then those that are out. */
  explained?: Explained[];
}

function actingAs(session: Session, given: string | undefined): Session {
  const agent = given === undefined ? session.agent : agentName(given);
  if (agent !== session.agent) session.requirePerson("read another agent's context");
  return session.as({ agent });
}

async function workingIn(session: Session, folder: string | undefined): Promise<Session> {
  if (folder === undefined) return session;
  session.requirePerson("read another project's context");
  if (session.mayUseDevice && (await foldersLinked(session, () => true)).includes(folder))
    return session.with({ folder });
  throw new AcervoError(
    "not_found",
    `No project of yours is linked at "${folder}".`,
    "Give one of the folders that a brain lists as its projects.",
  );
}

/** Of the brains in reach, those that the project writes to or was linked to. */
async function ownBrains(session: Session, inReach: string[]): Promise<string[]> {
  const names = session.brain === undefined ? (await projectOf(session))?.brains : [session.brain];
  const keys = (names ?? [session.actor.endUser?.brain ?? DEFAULT_BRAIN]).map(brainKey);
  return inReach.filter((name) => keys.includes(brainKey(name)));
}

async function hitsFor(session: Session, brains: string[], query: string | undefined) {
  if (!query?.trim()) return [];
  const { relevantHits } = await import("./relevant-hits.js");
  return relevantHits(session, brains, query, MOST_HITS);
}

async function gather(session: Session, request: OfferRequest, only?: string[]): Promise<Offers> {
  const { query, limit, explain = false } = request;
  const inReach = only ?? (await searchedBrains(session)).brains;
  const own = await ownBrains(session, inReach);
  const hits = await hitsFor(session, inReach, query);
  const wanted = hits.map(({ ref }) => ref);
  const brief = await briefOf(session, { inReach, own, withStore: true, limit }, wanted, explain);
  // An end user's brain has no name that a model needs.
  const listed = [...new Set([...own, ...inReach])].filter((name) => !isUserBrain(name));
  return {
    ...offersOf(brief, hits, session.timeZone),
    brains: await profiles(session, listed, limit),
  };
}

function explanationOf(offers: Offers, { included }: Packed): Explained[] {
  const places = new Map(included.map(({ ref }, at) => [ref, at]));
  const placeOf = ({ ref }: Explained) => places.get(ref) ?? places.size;
  const all = sectionNames.flatMap((section) => {
    const { entries = [], explained = [] } = offers[section] ?? {};
    const offered = entries.flatMap(({ ref, topic, why }): Explained[] => {
      if (!why) return [];
      const reasons = places.has(ref) ? why.reasons : ["room" as const, ...why.reasons];
      return [{ ref, section, topic, included: places.has(ref), ...why, reasons }];
    });
    return [...offered, ...explained];
  });
  return all.sort((a, b) => placeOf(a) - placeOf(b));
}

type Wishes = Pick<ContextInput, "query" | "budget" | "explain">;

export async function contextOf(caller: Session, wishes: Wishes, widen: Widen): Promise<Context> {
  const { query, explain = false, budget: given } = wishes;
  const budget =
    given ?? ((caller.client ?? caller.agent)?.includes("codex") ? CODEX_BUDGET : DEFAULT_BUDGET);
  const request = { query, limit: Math.ceil(budget / LEAST_ENTRY), explain };
  const offers = await widen(caller, request, (within, only) => gather(within, request, only));
  const packed = pack(offers, budget, given === undefined ? CLIENT_BYTES : undefined);
  return { ...packed, budget, ...(explain && { explained: explanationOf(offers, packed) }) };
}

export const contextCall = (widen: Widen) =>
  operation({
    input: contextInput,
    access: { agentsToo: "read" },
    run: async (session, { agent, project, ...wishes }) =>
      contextOf(actingAs(await workingIn(session, project), agent), wishes, widen),
  });
