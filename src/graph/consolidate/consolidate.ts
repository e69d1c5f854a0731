import * as z from "zod";
import { AcervoError } from "../../errors.js";
import type { Citation, Item, StoredItem } from "../../records/item.js";
import { itemAt, selectItems, toStored } from "../../records/lookup.js";
import { newRecord } from "../../records/new-record.js";
import { presentAll } from "../../records/present.js";
import { idOf } from "../../records/refs.js";
import type { Change } from "../../storage/engine.js";
import type { Database } from "../../storage/tables.js";
import { operation } from "../../workspace/operation.js";
import { listedBrains } from "../../workspace/reach.js";
import type { Session } from "../../workspace/session.js";
import { readDecisions } from "../graph-file.js";
import { loadGraph } from "../load-graph.js";
import type { Graph } from "../model.js";
import { checkPlan } from "./carry-out.js";
import { keyIn } from "./deed.js";
import { findAliases } from "./find-aliases.js";
import { findDuplicates } from "./find-duplicates.js";
import { findGroups } from "./find-groups.js";
import { moveFor } from "./find-moves.js";
import { findSplits } from "./find-splits.js";
import { isMovable, type Plan, planOf, type Suggestion, tidyKinds } from "./plan.js";
import { Precedents } from "./precedents.js";
import { Ties } from "./ties.js";

const MOST_EVIDENCE = 6;
/** Proposals are saved in batches, so that other writers get their turn in between. */
const BATCH = 500;

const consolidateInput = z.strictObject({ kinds: z.array(z.enum(tidyKinds)).min(1).optional() });
export type ConsolidateInput = z.input<typeof consolidateInput>;

export interface Consolidated {
  /** The proposals that this run wrote, the surest first. */
  items: Item[];
  total: number;
  /** How many proposals of earlier runs still wait. */
  waiting: number;
}

const itemsOf = (db: Database, brain: string, types: string[]) =>
  selectItems(db).where("brain", "=", brain).where("type", "in", types);

async function suggestions({ workspace }: Session, graph: Graph): Promise<Suggestion[]> {
  const ties = Ties.of(graph);
  const groups = findGroups(ties);
  const { homes, communities } = await readDecisions(workspace, graph.brain);
  // A community is meant to span folders, and a home that a person chose is settled.
  const staying = [
    ...groups.flatMap(({ plan }) => (plan.kind === "discover_community" ? plan.entities : [])),
    ...communities.flatMap(({ entities }) => entities),
    ...homes.map(({ entity }) => entity),
  ];
  const settled = new Set(staying.map((name) => keyIn(graph, name)));
  const known = new Precedents(
    graph,
    communities.map((community) => ({ ...community, kind: "discover_community" })),
  );
  const claims = await itemsOf(workspace.db, graph.brain, ["memory", "fact"])
    .where("inForce", "=", 1)
    .orderBy("created")
    .orderBy("ref")
    .execute();
  return [
    ...findAliases(ties),
    ...groups.filter(({ plan }) => !known.covers(plan)),
    ...ties.entities.flatMap((one) => (settled.has(one.key) ? [] : (moveFor(ties, one) ?? []))),
    ...findSplits(ties),
    ...findDuplicates(claims.map(toStored), graph),
  ];
}

/** A waiting move, split or group that can no longer be accepted makes way for a fresh one. */
async function stillStands(session: Session, proposal: StoredItem, plan: Plan): Promise<boolean> {
  if (proposal.status !== "proposed" || plan.kind.startsWith("merge_")) return true;
  try {
    await checkPlan(session, proposal);
    return true;
  } catch (error) {
    if (error instanceof AcervoError && error.code === "conflict") return false;
    throw error;
  }
}

async function citations(db: Database, refs: string[]): Promise<Citation[]> {
  const cited = [...new Set(refs)].slice(0, MOST_EVIDENCE);
  const query = db.selectFrom("items").select(["ref", "fingerprint"]).where("ref", "in", cited);
  const prints = new Map((await query.execute()).map((row) => [row.ref, row.fingerprint]));
  return cited.map((ref) => ({ ref, fingerprint: isMovable(ref) ? prints.get(ref) : undefined }));
}

async function drafts(session: Session, brain: string, batch: Suggestion[]) {
  const changes = new Map<string, Change>();
  for (const { plan, title, reason, confidence, evidence } of batch) {
    const { kind, ...payload } = plan;
    const fields = {
      kind,
      confidence: Math.round(Math.min(0.99, confidence) * 100) / 100,
      payload: JSON.stringify(payload),
      evidence: await citations(session.workspace.db, evidence),
    };
    const draft = { type: "proposal", brain, status: "proposed", title, text: reason } as const;
    const { ref, change } = await newRecord(session, { ...draft, fields });
    const isTaken = changes.has(change.path);
    const path = isTaken ? change.path.replace(/\.md$/, `-${idOf(ref)}.md`) : change.path;
    changes.set(path, { ...change, path });
  }
  return changes;
}

async function propose(session: Session, graph: Graph, found: Suggestion[]) {
  const { workspace } = session;
  const written: StoredItem[] = [];
  const seen = new Set<string>();
  const plans: Plan[] = [];
  for (let done = 0; done < found.length; done += BATCH) {
    await workspace.write(async ({ db, save }) => {
      // Looked up under the lock, so that two runs at once do not both write a proposal.
      for (const row of await itemsOf(db, graph.brain, ["proposal"]).execute()) {
        if (seen.has(row.ref)) continue;
        seen.add(row.ref);
        const earlier = toStored(row);
        const plan = planOf(earlier);
        if (plan && (await stillStands(session, earlier, plan))) plans.push(plan);
      }
      const precedents = new Precedents(graph, plans);
      const fresh = found.slice(done, done + BATCH).filter(({ plan }) => !precedents.covers(plan));
      const changes = await drafts(session, graph.brain, fresh);
      await save([...changes.values()]);
      for (const path of changes.keys()) written.push(await itemAt(db, path));
      for (const { ref } of written) seen.add(ref);
    });
    const total = found.length;
    const step = { task: "Writing proposals", done: Math.min(total, done + BATCH), total };
    if (total > BATCH) workspace.progress({ ...step, unit: "items" });
  }
  return written;
}

/** Looks for what could be tidier, and writes proposals. Nothing else changes. */
export const consolidate = operation({
  input: consolidateInput,
  onlyPeople: false,
  access: "write",
  async run(session, { kinds = [...tidyKinds] }): Promise<Consolidated> {
    const { workspace } = session;
    const written: StoredItem[][] = [];
    let waiting = 0;
    for (const { name } of await listedBrains(session)) {
      const earlier = itemsOf(workspace.db, name, ["proposal"]).where("status", "=", "proposed");
      waiting += (await earlier.where("kind", "in", kinds).execute()).length;
      const graph = await loadGraph(workspace, name);
      const found = await suggestions(session, graph);
      const wanted = found.filter(({ plan }) => kinds.includes(plan.kind));
      written.push(await propose(session, graph, wanted));
    }
    const surest = written.flat().sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0));
    return { items: await presentAll(session, surest), total: surest.length, waiting };
  },
});
