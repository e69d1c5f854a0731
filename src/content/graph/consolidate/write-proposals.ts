import type { ScopedStore } from "../../../core/access/scoped-store.js";
import type { Session } from "../../../core/access/session.js";
import type { Citation, StoredItem } from "../../../core/items/item.js";
import { toStored } from "../../../core/items/lookup.js";
import { idOf } from "../../../core/items/refs.js";
import type { Change } from "../../../storage/engine.js";
import { newRecord } from "../../records/new-record.js";
import type { Graph } from "../model.js";
import { isMovable, type Plan, planOf, type Suggestion } from "./plan.js";
import { Precedents } from "./precedents.js";

const MOST_EVIDENCE = 6;
/** Proposals are saved in batches, so that other writers get their turn in between. */
const BATCH = 500;

/** Other agents' too, so that none is made twice. */
export const proposalsIn = async (store: ScopedStore, brain: string) =>
  (await store.itemsForChecks()).where("brain", "=", brain).where("type", "=", "proposal");

/** A folder that was split can fill up again. */
const isSpent = ({ kind, status }: StoredItem) => kind === "split_folder" && status === "applied";

async function citations({ store }: Session, refs: string[]): Promise<Citation[]> {
  const cited = [...new Set(refs)].slice(0, MOST_EVIDENCE);
  const query = (await store.items()).select(["ref", "fingerprint"]).where("ref", "in", cited);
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
      evidence: await citations(session, evidence),
    };
    const draft = { type: "proposal", brain, status: "proposed", title, text: reason } as const;
    const { ref, change } = await newRecord(session, { ...draft, fields });
    const isTaken = changes.has(change.path);
    const path = isTaken ? change.path.replace(/\.md$/, `-${idOf(ref)}.md`) : change.path;
    changes.set(path, { ...change, path });
  }
  return changes;
}

/** Writes those that have not been put to the person before, and returns them. */
export async function writeProposals(session: Session, graph: Graph, found: Suggestion[]) {
  const { workspace } = session;
  const written: StoredItem[] = [];
  const seen = new Set<string>();
  const plans: Plan[] = [];
  for (let done = 0; done < found.length; done += BATCH) {
    await session.store.write(async ({ store, save }) => {
      // Looked up under the lock, so that two runs at once do not both write a proposal.
      const proposals = await proposalsIn(store, graph.brain);
      for (const row of await proposals.select(["ref", "data"]).execute()) {
        if (seen.has(row.ref)) continue;
        seen.add(row.ref);
        const earlier = toStored(row);
        const plan = planOf(earlier);
        if (plan && !isSpent(earlier)) plans.push(plan);
      }
      const precedents = new Precedents(graph, plans);
      const fresh = found.slice(done, done + BATCH).filter(({ plan }) => !precedents.covers(plan));
      const changes = await drafts(session, graph.brain, fresh);
      await save([...changes.values()]);
      for (const path of changes.keys()) written.push(await store.itemAt(path));
      for (const { ref } of written) seen.add(ref);
    });
    const total = found.length;
    const step = { task: "Writing proposals", done: Math.min(total, done + BATCH), total };
    if (total > BATCH) workspace.progress({ ...step, unit: "items" });
  }
  return written;
}
