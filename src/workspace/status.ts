import * as z from "zod";
import { indexProblems } from "../indexing/problems.js";
import { modelState } from "../models/embeddings.js";
import type { ItemType } from "../records/item.js";
import { readableItems, toStored } from "../records/lookup.js";
import { presentAll } from "../records/present.js";
import { vectorState } from "../search/vector-state.js";
import { FORMAT_VERSION } from "../storage/folder/manifest.js";
import { type BrainInfo, countsByType, describeBrains } from "./brain-info.js";
import { operation } from "./operation.js";
import { projectOf } from "./project.js";
import { named } from "./reach.js";
import type { Session } from "./session.js";

export interface WorkspaceStatus {
  dir: string;
  /** False until the first write creates it. */
  exists: boolean;
  formatVersion: number;
  project?: { root: string; brains?: string[] };
  brains: BrainInfo[];
  counts: Record<ItemType, number>;
  /** `evidence` counts the records in force whose sources changed. */
  review: { waiting: number; proposed: number; evidence: number };
  index: {
    documents: number;
    passages: number;
    embedded: number;
    pending: number;
    rebuilding: boolean;
    problems: { path: string; problem: string }[];
  };
  model: { name?: string; state: "off" | "ready" | "not-downloaded" | "damaged" | "remote" };
}

async function indexStatus(session: Session): Promise<WorkspaceStatus["index"]> {
  const { workspace } = session;
  const { query } = await readableItems(session);
  const paths = new Set((await query.clearSelect().select("path").execute()).map((r) => r.path));
  const { passages, embedded, pending, rebuilding } = await vectorState(workspace);
  const problems = (await indexProblems(workspace.db)).filter(
    ({ path }) => session.agent === undefined || paths.has(path),
  );
  return { documents: paths.size, passages, embedded, pending, rebuilding, problems };
}

export const workspaceStatus = operation({
  input: z.strictObject({}),
  onlyPeople: false,
  async run(session): Promise<WorkspaceStatus> {
    const { workspace } = session;
    const { embeddings } = await workspace.settings();
    await workspace.refresh(true);
    const brains = await describeBrains(session);
    const project = await projectOf(session);
    const linked = project?.brains?.filter((name) => named(brains, name));
    const { proposed, evidence } = await countWaiting(session);
    return {
      dir: workspace.dir,
      exists: workspace.engine.exists(),
      formatVersion: FORMAT_VERSION,
      ...(project && { project: { root: project.root, ...(linked && { brains: linked }) } }),
      brains,
      counts: countsByType((type) => brains.reduce((sum, brain) => sum + brain.counts[type], 0)),
      review: { waiting: proposed + evidence, proposed, evidence },
      index: await indexStatus(session),
      model: embeddings
        ? { name: embeddings.model, state: (await modelState(embeddings)).state }
        : { state: "off" },
    };
  },
});

async function countWaiting(session: Session) {
  const { query } = await readableItems(session);
  const proposed = await query.where("status", "=", "proposed").execute();
  const held = await presentAll(
    session,
    (await query.where("inForce", "=", 1).execute()).map(toStored),
  );
  const shaken = held.filter((item) =>
    item.evidence.some(({ state }) => state === "changed" || state === "missing"),
  );
  return { proposed: proposed.length, evidence: shaken.length };
}
