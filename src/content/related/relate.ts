import { Pending } from "../../core/indexing/statement-rows.js";
import type { StoredItem } from "../../core/items/item.js";
import { type ItemQuery, toStored, unscopedItems } from "../../core/items/lookup.js";
import { byStated, mayBeChatter, statedAt } from "../../core/items/statements.js";
import { areApart } from "../../core/workspace/packages.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { chatterScore, isChatter } from "../../models/classifiers/chatter.js";
import { isUserBrain } from "../../storage/layout.js";
import type { RelationRow } from "../../storage/tables.js";
import { takeTurns } from "../../take-turns.js";
import { judge } from "./judge.js";
import { earlierNeighbours, type Neighbour, nearestIn, type Subject } from "./neighbours.js";
import { NEIGHBOURS, statementOf } from "./pair-features.js";
import { type Pool, poolFinder } from "./pools.js";

const BATCH = 64;
const SURELY_CHATTER = 0.8;
/** How many of the later statements nearest to an edited or backdated one are related anew. */
const LATER_DEPTH = 128;

interface Due extends Subject {
  id: number;
  basis: string;
  /** Whether later statements have yet to take it into account. */
  isNew: boolean;
}

interface Related extends Due {
  pool: Pool;
  rows: RelationRow[];
}

async function readDue(part: Workspace, ids: number[]): Promise<Due[]> {
  const { passages } = part.engine;
  const rows = await unscopedItems(part.db)
    .innerJoin("statements", "statements.item", "items.id")
    .select(["id", "statements.ref", "data", "basis", "pending", "model"])
    .where("id", "in", ids)
    .execute();
  const model = (await passages.model())?.id;
  const vectors = await passages.vectorsOf(ids);
  const due = rows.flatMap((row) => {
    const vector = vectors.get(row.id);
    const meaning = model && vector ? { model, vector } : undefined;
    const isNew = row.pending === Pending.itself || (!!meaning && row.model !== model);
    if (!isNew && row.pending === Pending.no) return [];
    return { id: row.id, basis: row.basis, item: toStored(row), meaning, isNew };
  });
  return due.sort((a, b) => byStated(a.item, b.item));
}

async function vectorsOf(neighbours: Neighbour[]) {
  const vectors = new Map<Workspace, Map<number, Float32Array>>();
  for (const part of new Set(neighbours.map((one) => one.part))) {
    const ids = neighbours.filter((one) => one.part === part).map(({ id }) => id);
    vectors.set(part, await part.engine.passages.vectorsOf(ids));
  }
  return neighbours.map(({ part, id }) => vectors.get(part)?.get(id));
}

/** What its author or a reviewer said of a statement needs no guess. */
function declared({ ref: newer, supersedes, repeats, beside }: StoredItem): RelationRow[] {
  const said = (older: string | undefined, relation: RelationRow["relation"]) =>
    older
      ? [
          {
            newer,
            older,
            relation,
            chance: Number(!!relation),
            sure: Number(relation === "repeats"),
          },
        ]
      : [];
  return [...said(beside, null), ...said(repeats, "repeats"), ...said(supersedes, "replaces")];
}

async function rowsOf(pool: Pool, due: Due, last: StoredItem): Promise<RelationRow[]> {
  const { item, meaning } = due;
  const nearest = await earlierNeighbours(pool, due, last);
  const vectors = meaning ? await vectorsOf(nearest) : [];
  const scoreOf = (one: StoredItem, vector: Float32Array | undefined) =>
    mayBeChatter(one) ? chatterScore(one.text, meaning && vector && { ...meaning, vector }) : 0;
  const own = scoreOf(item, meaning?.vector);
  // Chatter is on no point. What only looks like it may still change one.
  const isPeer = (older: StoredItem, vector: Float32Array | undefined) =>
    isChatter(older.text, scoreOf(older, vector))
      ? isChatter(item.text, own)
      : (own ?? 0) < SURELY_CHATTER;
  const neighbours = nearest
    .map((one, at) => ({ ...statementOf(one.item), item: one.item, vector: vectors[at] }))
    .filter((one) => isPeer(one.item, one.vector) && !areApart(one.item.package, item.package))
    .slice(0, NEIGHBOURS);
  const judged = judge(
    { ...statementOf(item), vector: meaning?.vector },
    neighbours,
    meaning?.model,
  );
  const guessed = judged.map((judgement, at) => ({
    newer: item.ref,
    older: neighbours[at]?.item.ref ?? "",
    ...judgement,
  }));
  // Its point is known, so a guess at another is no more than near.
  for (const row of item.supersedes || item.repeats ? guessed : []) row.relation &&= "near";
  return [...new Map([...guessed, ...declared(item)].map((row) => [row.older, row])).values()];
}

/** Works out the relations of these statements, and writes nothing. */
async function work(
  workspace: Workspace,
  part: Workspace,
  ids: number[],
  pause = takeTurns,
): Promise<Related[]> {
  const due = ids.length > 0 ? await readDue(part, ids) : [];
  if (due.length === 0) return [];
  const poolOf = await poolFinder(workspace);
  const pooled = due.map((one) => ({ ...one, pool: poolOf(one.item) }));
  const related: Related[] = [];
  for (const key of new Set(pooled.map(({ pool }) => pool.key))) {
    const batch = pooled.filter(({ pool }) => pool.key === key);
    for (const one of batch) {
      await pause();
      related.push({ ...one, rows: await rowsOf(one.pool, one, (batch.at(-1) ?? one).item) });
    }
  }
  return related;
}

/** Has the later statements that this one may be a neighbour of related anew. Returns if any is. */
async function disturbLater({ pool, ...subject }: Related): Promise<boolean> {
  const settled = (part: Workspace) =>
    part.db
      .selectFrom("statements")
      .select("item")
      .where("pending", "=", Pending.no)
      .where("model", "=", subject.meaning?.model ?? "")
      .where("stated", ">=", statedAt(subject.item));
  let disturbed = false;
  for (const member of pool.members) {
    const { part } = member;
    if (!(await settled(part).limit(1).executeTakeFirst())) continue;
    const narrow = (items: ItemQuery) =>
      isUserBrain(subject.item.brain)
        ? items.where((eb) => eb.exists(settled(part).where("item", "=", eb.ref("items.id"))))
        : items.where("items.id", "in", settled(part));
    const later = await nearestIn({ ...pool, members: [member] }, subject, narrow, LATER_DEPTH);
    const ids = later.filter(({ item }) => byStated(item, subject.item) > 0).map(({ id }) => id);
    if (ids.length === 0) continue;
    disturbed = true;
    await part.transact(({ db }) =>
      db
        .updateTable("statements")
        .set({ pending: Pending.neighbour })
        .where("item", "in", ids)
        .where("pending", "=", Pending.no)
        .execute(),
    );
  }
  return disturbed;
}

function store(part: Workspace, related: Related[]) {
  return part.transact(async ({ db }) => {
    for (const { id, basis, item, meaning, rows } of related) {
      const settled = await db
        .updateTable("statements")
        .set({
          pending: Pending.no,
          model: meaning?.model ?? "",
          chatter: chatterScore(item.text, meaning) ?? null,
        })
        .where("item", "=", id)
        .where("basis", "=", basis)
        .returning("item")
        .executeTakeFirst();
      // It was edited or removed meanwhile.
      if (!settled) continue;
      await db.deleteFrom("relations").where("newer", "=", item.ref).execute();
      if (rows.length > 0) await db.insertInto("relations").values(rows).execute();
    }
  });
}

/** The statements that wait and, given a model, those not yet related by its vectors. */
function dueIn(part: Workspace, model: string | undefined, brain: string | undefined) {
  const all = part.db.selectFrom("statements").select("item");
  if (brain !== undefined) {
    // These conditions fit no index, so the brain's few items are read, and not everyone's backlog.
    const own = unscopedItems(part.db).select("id").where("brain", "=", brain);
    return all
      .where("item", "in", own)
      .where((eb) =>
        eb.or([eb("pending", "!=", Pending.no), ...(model ? [eb("model", "!=", model)] : [])]),
      );
  }
  return all.where((eb) => {
    const waits = eb("pending", ">", Pending.no);
    if (model === undefined) return waits;
    const settled = eb("pending", "=", Pending.no);
    return eb.or([waits, settled.and("model", "<", model), settled.and("model", ">", model)]);
  });
}

/**
 * Brings the relations up to date with the index, by the vectors that it has. It loads no model, so
 * call it after embedding. With `most`, it leaves a longer backlog to `sync` and the background.
 */
export async function relate(
  workspace: Workspace,
  {
    most = Infinity,
    pause = takeTurns,
    brain,
  }: { most?: number; pause?: typeof takeTurns; brain?: string | undefined } = {},
): Promise<void> {
  for (let again = true; again; ) {
    again = false;
    for (const part of workspace.parts) {
      if (!part.engine.exists()) continue;
      const due = dueIn(part, (await part.engine.passages.model())?.id, brain);
      if (most < Infinity && (await due.limit(most + 1).execute()).length > most) continue;
      const ids = (await due.orderBy("stated").orderBy("ref").execute()).map(({ item }) => item);
      for (let done = 0; done < ids.length; done += BATCH) {
        if (workspace.closing.signal.aborted) return;
        const related = await work(workspace, part, ids.slice(done, done + BATCH), pause);
        for (const one of related) if (one.isNew && (await disturbLater(one))) again = true;
        if (related.length > 0) await store(part, related);
        await new Promise(setImmediate);
      }
    }
  }
}

/** The relations of statements that wait for `relate`, worked out with no lock or model. */
export const relationsOf = async (workspace: Workspace, part: Workspace, ids: number[]) =>
  (await work(workspace, part, ids)).flatMap(({ rows }) => rows);
