import { type ExpressionBuilder, expressionBuilder } from "kysely";
import { isHistory } from "../core/access/history-scope.js";
import { agentAuthor, type Session } from "../core/access/session.js";
import { storeScope } from "../core/access/store-scope.js";
import { itemTypes } from "../core/items/item.js";
import { lifeCycles } from "../core/items/life-cycles.js";
import { visibleTo } from "../core/items/lookup.js";
import { labelName } from "../core/items/refs.js";
import type { Workspace } from "../core/workspace/workspace.js";
import { AcervoError } from "../errors.js";
import type { PassageFilter } from "../storage/passage-index.js";
import type { Database, Tables } from "../storage/tables.js";
import { comesBefore, lastsTo } from "../storage/time-conditions.js";
import type { Boundary, LocalPeriod, TimeZone } from "../text/dates/time-zone.js";
import { fold } from "../text/fold.js";
import { categoryMatcher } from "./category-glob.js";
import type { SearchRequest } from "./search-input.js";
import type { Parts } from "./search-parts.js";

type Items = ExpressionBuilder<Tables, "items">;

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

/** The conversation itself has no one date: its messages are cut by their own times. */
const heldAt = (eb: Items, end: Boundary) =>
  eb.and([
    eb.or([
      comesBefore("validFrom", end),
      eb("type", "=", "conversation").and("validFrom", "is not", null),
    ]),
    lastsTo(end),
  ]);

const current = (eb: Items, { agent, member }: Session, { types }: SearchRequest) =>
  eb.or([
    eb("inForce", "=", 1),
    ...(agent === undefined ? [] : [ownProposals(eb, agentAuthor(agent, member))]),
    ...(types?.length
      ? [eb("type", "not in", canBeInForce).and("status", "not in", ["rejected", "dismissed"])]
      : []),
  ]);

/** Matches a `prefix:name` column in any case, with or without its prefix. */
function namedAs(eb: Items, column: "author" | "subject", name: string, prefixes: string[]) {
  const spellings = [name, labelName(name), ...prefixes.map((prefix) => `${prefix}:${name}`)];
  const lower = spellings.map((spelling) => eb.fn<string>("lower", [eb.val(spelling)]));
  return eb(eb.fn<string>("lower", [column]), "in", lower);
}

/** `claude` also means `agent:claude@ana`. "A" is the byte after "@". */
function anyMembersAgent(eb: Items, name: string) {
  const author = agentAuthor(name.toLowerCase().replace(/^agent:/, ""));
  return eb("author", ">", `${author}@`).and("author", "<", `${author}A`);
}

const tagged = (eb: Items, value: string) =>
  eb(
    "id",
    "in",
    eb
      .selectFrom("labels")
      .select("item")
      .where("labels.kind", "=", "tag")
      .where("value", "=", fold(value)),
  );

function conditions(eb: Items, request: SearchRequest) {
  const { types = [], tags = [], kind, scope, status, subject, author } = request;
  const authorKinds = ["agent", "person"];
  const wantedTypes = types.map((type) => (type === "message" ? "conversation" : type));
  return [
    types.length > 0 && eb("type", "in", wantedTypes),
    kind && eb(eb.fn<string>("lower", ["kind"]), "=", eb.fn<string>("lower", [eb.val(kind)])),
    scope && eb("scope", "=", scope),
    status && eb("status", "=", status),
    subject && namedAs(eb, "subject", subject, ["person", "project"]),
    author &&
      (authorKinds.includes(author)
        ? eb("author", "like", `${author}:%`)
        : namedAs(eb, "author", author, authorKinds).or(anyMembersAgent(eb, author))),
    !!request.minConfidence && eb("confidence", ">=", request.minConfidence),
    ...tags.map((tag) => tagged(eb, tag)),
  ].filter((condition) => typeof condition === "object");
}

async function categoriesLike(db: Database, brains: string[], glob: string): Promise<string[]> {
  const rows = await db
    .selectFrom("items")
    .select("category")
    .distinct()
    .where("brain", "in", brains)
    .execute();
  return rows.map((row) => row.category).filter(categoryMatcher(glob));
}

/** A search that names no brain also covers the agent's own memories, and its lessons if asked. */
async function ownStore(session: Session, { brains = [], types = [] }: SearchRequest) {
  const isNarrowed = brains.length > 0 || session.brain !== session.openedOn;
  const scope = isNarrowed ? undefined : await storeScope(session);
  const eb: Items = expressionBuilder();
  const wanted = types.includes("lesson") ? ["memory", "lesson"] : ["memory"];
  return scope && eb.and([scope(eb), eb("type", "in", wanted)]);
}

async function passageFilter(
  session: Session,
  { db }: Workspace,
  request: SearchRequest,
  brains: string[],
  { since, before, asOf }: Times,
  paths?: string[],
): Promise<PassageFilter> {
  const { agent } = session;
  const eb: Items = expressionBuilder();
  const narrowing = conditions(eb, request);
  if (request.entity) {
    const { namingEntity } = await import("../content/graph/entity-filter.js");
    const graphs = db === session.workspace.db ? brains : [];
    narrowing.push(await namingEntity(session.workspace, graphs, request.entity));
  }
  if (request.category) {
    narrowing.push(eb("category", "in", await categoriesLike(db, brains, request.category)));
  }
  if (paths) narrowing.push(eb("path", "in", paths));
  if (asOf !== undefined) narrowing.push(heldAt(eb, asOf));

  const all = db.selectFrom("items").select("id");
  const own = await ownStore(session, request);
  if (narrowing.length === 0) {
    // The expression keeps the planner on the few proposals instead of the whole brain.
    const inBrains = eb(eb.fn("trim", ["brain"]), "in", brains);
    const pending =
      agent === undefined
        ? undefined
        : all.where(ownProposals(eb, agentAuthor(agent, session.member))).where(inBrains);
    const items = own ? pending?.unionAll(all.where(own).where("inForce", "=", 1)) : pending;
    return { inForceIn: brains, items, since, before };
  }
  if (asOf === undefined && !request.status) narrowing.push(current(eb, session, request));
  return {
    inForceIn: [],
    items: all
      .where(eb.or([eb("brain", "in", brains), ...(own ? [own] : [])]))
      .where(visibleTo(session))
      .where(eb.and(narrowing)),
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
