import { expressionBuilder } from "kysely";
import { agentAuthor } from "../core/access/actor.js";
import { isHistory } from "../core/access/history-scope.js";
import { inReach } from "../core/access/item-scope.js";
import type { ScopedStore } from "../core/access/scoped-store.js";
import type { Session } from "../core/access/session.js";
import { storeScope } from "../core/access/store-scope.js";
import { conditionsOf, type Items, searchFilters, unexpired } from "../core/items/filters.js";
import { itemTypes } from "../core/items/item.js";
import { lifeCycles } from "../core/items/life-cycles.js";
import type { Workspace } from "../core/workspace/workspace.js";
import { AcervoError } from "../errors.js";
import { storeOf } from "../storage/layout.js";
import type { PassageFilter } from "../storage/passage-index.js";
import { comesBefore, lastsTo } from "../storage/time-conditions.js";
import type { Boundary, LocalPeriod, TimeZone } from "../text/dates/time-zone.js";
import { categoryMatcher } from "./category-glob.js";
import type { SearchRequest } from "./search-input.js";
import type { Parts } from "./search-parts.js";

export interface Times {
  now: number;
  since?: Boundary | undefined;
  before?: Boundary | undefined;
  /** Just after the last moment that it covers. */
  asOf?: Boundary | undefined;
}

/** Actions and tasks are never in force, so only a search that asks for them finds them. */
const canBeInForce = itemTypes.filter((type) => lifeCycles[type].inForce);

const startOf = ({ start, clock }: LocalPeriod) => ({ time: start, clock: clock.start });

const endOf = ({ start, end, clock }: LocalPeriod) => ({
  time: Math.max(start + 1, end),
  clock: Math.max(clock.start + 1, clock.end),
});

export async function readTimes(request: SearchRequest, zone: TimeZone): Promise<Times> {
  if (!(request.now || request.since || request.before || request.asOf)) return { now: Date.now() };
  const { requirePeriod } = await import("../text/dates/dates.js");
  const now = request.now ? requirePeriod(request.now, Date.now(), "now", zone).start : Date.now();
  const [since, before, asOf] = (["since", "before", "asOf"] as const).map((field) => {
    const typed = request[field];
    return typed === undefined ? undefined : requirePeriod(typed, now, field, zone);
  });
  if (since && before && since.start > before.start) {
    throw new AcervoError(
      "invalid_input",
      `Nothing can be both since "${request.since}" and before "${request.before}".`,
      "Give the earlier date as since, and the later one as before.",
    );
  }
  return {
    now,
    since: since && startOf(since),
    before: before && startOf(before),
    asOf: asOf && endOf(asOf),
  };
}

const ownProposals = (eb: Items, author: string) =>
  eb("status", "=", "proposed").and("author", "=", author).and("type", "in", canBeInForce);

/** The index holds what is in force today. A search with a `now` of its own may see an expiry otherwise. */
async function expiresBetween(store: ScopedStore, now: number): Promise<boolean> {
  const [from = 0, to = 0] = [now, Date.now()].sort((a, b) => a - b);
  const rows = (await store.items())
    .select("id")
    .where("expires", ">", from)
    .where("expires", "<=", to);
  return (await rows.limit(1).executeTakeFirst()) !== undefined;
}

/** The conversation itself has no one date: its messages are cut by their own times. */
const heldAt = (eb: Items, end: Boundary) =>
  eb.and([
    eb.or([
      comesBefore("validFrom", end),
      eb("type", "=", "conversation").and("validFrom", "is not", null),
    ]),
    lastsTo(end),
  ]);

const current = (eb: Items, { actor: { agent, person } }: Session, { types }: SearchRequest) =>
  eb.or([
    eb("inForce", "=", 1),
    eb("expires", "<=", Date.now()).and("status", "in", ["confirmed", "accepted"]),
    ...(agent === undefined ? [] : [ownProposals(eb, agentAuthor(agent, person))]),
    ...(types?.length
      ? [eb("type", "not in", canBeInForce).and("status", "not in", ["rejected", "dismissed"])]
      : []),
  ]);

/** A search that names no brain also covers the agent's own memories, and its lessons if asked. */
async function ownStore(session: Session, { brains = [], types = [] }: SearchRequest) {
  const { agent, limits } = session.actor;
  const isNarrowed = brains.length > 0 || session.brain !== limits.openedOn;
  if (agent === undefined || isNarrowed || !(await storeScope(session))) return undefined;
  const wanted = types.includes("lesson") ? ["memory", "lesson"] : ["memory"];
  return { name: storeOf(agent), types: wanted };
}

async function passageFilter(
  session: Session,
  part: Workspace,
  request: SearchRequest,
  brains: string[],
  { now, since, before, asOf }: Times,
  paths?: string[],
): Promise<PassageFilter> {
  const store = session.storeIn(part);
  const eb: Items = expressionBuilder();
  const narrowing = conditionsOf(searchFilters, eb, request, session.actor);
  if (request.entity) {
    const { namingEntity } = await import("../content/graph/entity-filter.js");
    const graphs = part === session.workspace ? brains : [];
    narrowing.push(await namingEntity(session, graphs, request.entity));
  }
  if (request.category) {
    const all = await (await store.items(brains)).select("category").distinct().execute();
    const matching = all.map((row) => row.category).filter(categoryMatcher(request.category));
    narrowing.push(eb("category", "in", matching));
  }
  if (paths) narrowing.push(eb("path", "in", paths));
  if (asOf !== undefined) narrowing.push(heldAt(eb, asOf));

  const own = await ownStore(session, request);
  if (narrowing.length === 0 && !(request.now && (await expiresBetween(store, now)))) {
    const inForce = { inForceIn: await inReach(session, brains), since, before };
    if (session.agent === undefined || session.actor.endUser) return inForce;
    const pending = (await store.items(brains))
      .select("id")
      .where(ownProposals(eb, await session.author()))
      .where(unexpired(eb, now));
    if (!own) return { ...inForce, items: pending };
    const kept = (await store.items(own.name)).select("id").where("type", "in", own.types);
    const holds = eb("inForce", "=", 1).or("status", "=", "proposed");
    return { ...inForce, items: pending.unionAll(kept.where(holds)) };
  }
  if (asOf === undefined && !request.status)
    narrowing.push(current(eb, session, request), unexpired(eb, now));
  if (own) narrowing.push(eb("brain", "!=", own.name).or("type", "in", own.types));
  const items = await store.items(own ? [...brains, own.name] : brains);
  return {
    inForceIn: [],
    items: items.select("id").where(eb.and(narrowing)),
    since,
    before,
    messagesBefore: asOf,
  };
}

/** The passages that a request may find in these brains, and only at `paths` if given. */
export async function partsFor(
  session: Session,
  request: SearchRequest,
  brains: string[],
  times: Times,
  paths?: string[],
): Promise<Parts> {
  const part = async (workspace: Workspace) => ({
    workspace,
    filter: await passageFilter(session, workspace, request, brains, times, paths),
  });
  const { workspace } = session;
  const reachesDevice =
    workspace.device !== workspace &&
    (brains.some(isHistory) || (await ownStore(session, request)));
  const shared = await part(workspace);
  return reachesDevice ? [shared, await part(workspace.device)] : [shared];
}
