import * as z from "zod";
import { captureAll } from "../agents/capture/catch-up.js";
import { indexAutomatic } from "../content/folders/index-folder.js";
import { relate } from "../content/related/relate.js";
import { operation } from "../core/access/operation.js";
import type { Session } from "../core/access/session.js";
import type { IndexProblem } from "../core/indexing/problems.js";
import { rebuild } from "../core/indexing/rebuild.js";
import { vectorState } from "../core/indexing/vector-state.js";
import { hidesAny, visibleProblems, visibleVectors } from "../core/indexing/visible-index.js";
import type { Workspace } from "../core/workspace/workspace.js";
import type { Embedder } from "../models/embedder.js";
import { embedBacklog, ModelFault, readyModel, withProgress } from "../search/backlog.js";
import { brainFolder } from "../storage/layout.js";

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

function withoutModel(error: unknown): string {
  if (!(error instanceof ModelFault)) throw error;
  return `The embedding model is not available. Keyword search works. ${error.message}`;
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

/** One user's call does one user's work. */
async function syncUser(session: Session, brain: string): Promise<SyncResult> {
  const { workspace } = session;
  await workspace.refresh();
  const indexed = await workspace.refreshIn(brainFolder(brain));
  const items = (await session.store.items(brain)).select("id");
  const backlog = () => workspace.engine.passages.survey({ inForceIn: [], items }, Infinity);
  const embedder = await workspace.embedder();
  const { newest, newestWindows, pending: before } = await backlog();
  const warnings: string[] = [];
  const among = [...newest, ...newestWindows];
  try {
    if (embedder && among.length > 0)
      await embedBacklog(workspace, await readyModel(workspace, embedder), { among });
  } catch (error) {
    warnings.push(withoutModel(error));
  }
  await relate(workspace, { brain });
  const { pending } = await backlog();
  const problems = await visibleProblems(session);
  return {
    indexed,
    embedded: Math.max(0, before - pending),
    pending: embedder ? pending : 0,
    problems,
    warnings,
  };
}

export const sync = operation({
  input: syncInput,
  access: { agentsToo: "sync" },
  refreshes: true,
  async run(session, { summaries, ...input }): Promise<SyncResult> {
    const { workspace, actor } = session;
    if (actor.endUser) return syncUser(session, actor.endUser.brain);
    let indexed = await workspace.refresh(input.rebuild ? "usual" : "whole");
    if (input.rebuild) {
      indexed = 0;
      for (const part of workspace.parts) indexed += await rebuild(part);
      indexed += await workspace.refresh("whole");
    }
    indexed += await indexAutomatic(workspace);
    for (const part of workspace.parts) await part.transact((tx) => tx.passages.pruneVectors());
    const before = (await hidesAny(session)) && (await visibleVectors(session));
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
      warnings.push(withoutModel(error));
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
