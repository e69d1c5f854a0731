import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { relate } from "../content/related/relate.js";
import type { Workspace } from "../core/workspace/workspace.js";
import { toAcervoError } from "../errors.js";
import { embedInBackground } from "../models/worker-pool.js";
import { asEmbedder, embedBacklog, readyModel } from "../search/backlog.js";

const PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 300_000;

const GIVE_WAY_MS = 50;

/** Work in the background waits a little for the calls that are under way. */
async function giveWay({ shared }: Workspace): Promise<void> {
  await nextTurn();
  const until = Date.now() + GIVE_WAY_MS;
  while (shared.calls > 0 && Date.now() < until) await sleep(5, undefined, { ref: false });
}

async function workOff(workspace: Workspace): Promise<void> {
  const embedder = await workspace.embedder();
  if (!workspace.engine.exists()) return;
  if (embedder || workspace.isBusy) await workspace.refresh();
  if (!embedder) return;
  const { passages } = workspace.engine;
  const stored = await passages.model();
  const outdated = stored && stored.id !== embedder.id && (await passages.counts()).passages > 0;
  if (outdated || (await passages.hasBacklog())) {
    await asEmbedder(workspace, async () =>
      embedBacklog(workspace, await readyModel(workspace, embedder)),
    );
  }
}

/** Indexes saved files and embeds the backlog until the workspace closes. Its pauses do not keep the process alive. */
export async function keepCurrent(workspace: Workspace): Promise<void> {
  if (workspace.shared.isKeptCurrent) return;
  workspace.shared.isKeptCurrent = true;
  embedInBackground();
  const { watchFolders } = await import("../content/folders/watch.js");
  const { keepSummarizing } = await import("../agents/assistant/summaries.js");
  await Promise.all([
    watchFolders(workspace),
    keepEmbedding(workspace),
    keepSummarizing(workspace),
  ]);
}

async function keepEmbedding(workspace: Workspace): Promise<void> {
  const { signal } = workspace.closing;
  let pause = PAUSE_MS;
  while (!signal.aborted) {
    try {
      for (const part of workspace.parts) await workOff(part);
      if (workspace.engine.exists())
        await workspace.engine.claim("relating", () =>
          relate(workspace, { pause: () => giveWay(workspace) }),
        );
      pause = PAUSE_MS;
    } catch (error) {
      // Closing ends the calls under way, and that is no fault.
      if (signal.aborted) return;
      if (pause === PAUSE_MS)
        workspace.warn(`Embedding is paused. ${toAcervoError(error).message}`);
      pause = Math.min(pause * 4, LONGEST_PAUSE_MS);
    }
    await sleep(pause, undefined, { ref: false });
  }
}
