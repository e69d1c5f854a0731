import { setTimeout as sleep } from "node:timers/promises";
import type { Workspace } from "../core/workspace/workspace.js";
import { toAcervoError } from "../errors.js";

const PAUSE_MS = 400;
const PAUSE_AFTER_FAILURE_MS = 30_000;

/** A file that is edited by hand counts as changed once it is indexed. */
async function followEdits(workspace: Workspace, signal: AbortSignal): Promise<void> {
  const ended = () => signal.aborted || workspace.closing.signal.aborted;
  while (!ended()) {
    let pause = PAUSE_MS;
    try {
      await workspace.refresh();
    } catch (error) {
      if (ended()) return;
      workspace.warn(`Edits by hand are not being followed. ${toAcervoError(error).message}`);
      pause = PAUSE_AFTER_FAILURE_MS;
    }
    await sleep(pause, undefined, { ref: false });
  }
}

/** Calls `listener` after writes by any process, until the function that it returns is called. */
export function onChange(workspace: Workspace, listener: () => void): () => void {
  const stopped = new AbortController();
  const stops = workspace.parts.map(({ engine }) => engine.onChange(() => listener()));
  void followEdits(workspace, stopped.signal);
  return () => {
    stopped.abort();
    for (const stop of stops) stop();
  };
}
