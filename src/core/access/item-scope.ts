import { type Expression, type ExpressionBuilder, expressionBuilder, type SqlBool } from "kysely";
import { ownerOf, storeOf } from "../../storage/layout.js";
import type { Tables } from "../../storage/tables.js";
import { agentAuthor } from "./actor.js";
import { belongsToAnother } from "./brain-owner.js";
import { brainRows, notOfUsers } from "./brain-rows.js";
import { historyInReach, isHistory } from "./history-scope.js";
import { hiddenBrains, readableBrains, visibleBrains } from "./reach.js";
import type { Session } from "./session.js";
import { storeScope } from "./store-scope.js";

// The conditions on `items` that scope it to a caller.

const eb: ExpressionBuilder<Tables, "items"> = expressionBuilder();

/** The owner in person, whose scope takes no query to work out. */
const isUnlimited = (session: Session) => session.agent === undefined && session.mayUseDevice;

/** Those of these brains and history partitions that the caller may read. */
export async function inReach(session: Session, names: string[]): Promise<string[]> {
  if (isUnlimited(session)) return names.filter((name) => !belongsToAnother(session, name));
  const namesBrain = names.some((name) => !isHistory(name) && ownerOf(name) === undefined);
  const readable = new Set([
    ...(namesBrain ? await readableBrains(session) : []).map(({ name }) => name),
    ...(names.some(isHistory) ? await historyInReach(session) : []),
  ]);
  return names.filter((name) => readable.has(name));
}

/** Other people's brains are left out by the query itself, so one that was just made is too. */
export async function notHidden(session: Session) {
  const { person, limits, endUser } = session.actor;
  if (endUser) return eb.or(inBrains((await visibleBrains(session)).map(({ name }) => name)));
  const others = brainRows(session.workspace.db).select("name").where("owner", "!=", person.handle);
  const notOthers = eb("items.brain", "not in", others).and(notOfUsers(eb));
  if (session.manages && !limits.brains) return notOthers;
  return notOthers.and("items.brain", "not in", await hiddenBrains(session));
}

async function inAnyBrain(session: Session, withHistory: boolean) {
  // The rows that hold entities' descriptions are no items.
  if (isUnlimited(session)) return eb("items.type", "!=", "entities").and(await notHidden(session));
  const brains = (await readableBrains(session)).map(({ name }) => name);
  if (session.actor.endUser) return eb.or(inBrains(brains));
  const partitions = withHistory ? await historyInReach(session) : [];
  // The expression keeps the planner from walking a whole brain instead of using the ref's index.
  return eb(eb("items.brain", "||", ""), "in", [...brains, ...partitions]).and(notOfUsers(eb));
}

/**
 * No condition for no brain, as SQLite scans the table for an OR with `false` in it. And `=` for
 * one, as only then does PostgreSQL read the index in its order.
 */
const inBrains = (names: string[]) =>
  names.length > 1
    ? [eb("items.brain", "in", names)]
    : names.map((name) => eb("items.brain", "=", name));

export async function readableBy(session: Session, names?: string[], withHistory = false) {
  const { agent, person, endUser } = session.actor;
  const places: Expression<SqlBool>[] = names
    ? inBrains(await inReach(session, names))
    : [await inAnyBrain(session, withHistory)];
  if (endUser) {
    const isPublished = eb("items.inForce", "=", 1);
    return eb.and([eb.or(places), isPublished.or("items.brain", "=", endUser.brain)]);
  }
  if (agent === undefined) return eb.or(places);
  const own = (names?.includes(storeOf(agent)) ?? true) && (await storeScope(session));
  // What another agent proposed stays unread until a person has let it in, as do drafts.
  const isOwn = eb("items.author", "=", agentAuthor(agent, person));
  const isOpen = eb("items.status", "not in", ["proposed", "rejected", "draft", "unsettled"]).or(
    isOwn.and("items.status", "!=", "unsettled"),
  );
  return eb.and([eb.or(own ? [...places, own(eb)] : places), isOpen]);
}
