import * as z from "zod";
import { captureAll } from "../agents/capture/catch-up.js";
import { indexAutomatic } from "../content/folders/index-folder.js";
import { relate } from "../content/related/relate.js";
import { operation } from "../core/access/operation.js";
import { hiddenBrains } from "../core/access/reach.js";
import type { IndexProblem } from "../core/indexing/problems.js";
import { rebuild } from "../core/indexing/rebuild.js";
import { vectorState } from "../core/indexing/vector-state.js";
import { visibleProblems, visibleVectors } from "../core/indexing/visible-index.js";
import type { Workspace } from "../core/workspace/workspace.js";
import type { Embedder } from "../models/embedder.js";
import { embedBacklog, ModelFault, readyModel, withProgress } from "../search/backlog.js";

const syncInput = z.strictObject({
  /** Reads every file again. Vectors stay cached. */
  rebuild: z.boolean().optional(),
  /** Also has the chat model, if there is one, describe each brain that changed. */
  summaries: z.boolean().optional(),
});

export interface SyncResult {
  /** Files that had to be read. */
  indexed: number;
  /** Passages that gained a vector, and those that still wait for one. */
  embedded: number;
  pending: number;
  problems: IndexProblem[];
  warnings: string[];
}

async function embedAll(workspace: Workspace, embedder: Embedder, count: (more: number) => void) {
  const { passages } = workspace.engine;
  if ((await passages.counts()).passages === 0) return;
  const model = await readyModel(workspace, embedder);
  const { pending, pendingWindows } = await passages.counts();
  if (pending + pendingWindows === 0) return;
  try {
    await withProgress(workspace, pending + pendingWindows, async (onStored) => {
      await embedBacklog(workspace, model, { onStored });
      // What is left was taken by another process, which may have ended since.
      const { newest, newestWindows } = await passages.survey(undefined, Infinity);
      await embedBacklog(workspace, model, { among: [...newest, ...newestWindows], onStored });
    });
  } finally {
    count(Math.max(0, pending - (await passages.counts()).pending));
  }
}

export const sync = operation({
  input: syncInput,
  access: { agentsToo: "manage" },
  refreshes: true,
  async run(session, { summaries, ...input }): Promise<SyncResult> {
    const { workspace } = session;
    let indexed = await workspace.refresh(input.rebuild ? "usual" : "thorough");
    if (input.rebuild) {
      indexed = 0;
      for (const part of workspace.parts) indexed += await rebuild(part);
      indexed += await workspace.refresh("thorough");
    }
    indexed += await indexAutomatic(workspace);
    for (const part of workspace.parts) await part.transact((tx) => tx.passages.pruneVectors());
    const before = (await hiddenBrains(session)).length > 0 && (await visibleVectors(session));
    let embedded = 0;
    const warnings = await captureAll(session);
    const embedder = await workspace.embedder();
    try {
      for (const part of workspace.parts) {
        if (!embedder) break;
        await embedAll(part, embedder, (more) => {
          embedded += more;
        });
      }
    } catch (error) {
      if (!(error instanceof ModelFault)) throw error;
      warnings.push(`The embedding model is not available. Keyword search works. ${error.message}`);
    }
    await relate(workspace);
    if (summaries) {
      const { refreshSummaries } = await import("../agents/assistant/summaries.js");
      warnings.push(...(await refreshSummaries(workspace)).warnings);
    }
    const now = await (before ? visibleVectors(session) : vectorState(workspace));
    const { pending } = now;
    if (before) {
      // The work was for the whole workspace, and its amount would tell of hidden brains.
      embedded = Math.max(0, now.embedded - before.embedded);
      const items = await session.store.items();
      indexed = Math.min(indexed, (await items.select("id").execute()).length);
    }
    const problems = await Promise.all(
      workspace.parts.map((part) => visibleProblems(session, part)),
    );
    return { indexed, embedded, pending, problems: problems.flat(), warnings };
  },
});
