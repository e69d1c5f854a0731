import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import type { ImportReport } from "./import-report.js";

/** The imports and crawls under way in this process, with the handle of whoever started each. */
const running = new Set<{ workspace: Workspace; handle: string; stop: AbortController }>();

/** Runs an import that its caller can stop. Its report then has `stopped`. */
export async function stoppable<Report extends ImportReport>(
  { workspace, handle }: Session,
  work: (signal: AbortSignal) => Promise<Report>,
): Promise<Report> {
  const entry = { workspace: workspace.background, handle, stop: new AbortController() };
  running.add(entry);
  const report = await work(entry.stop.signal).finally(() => running.delete(entry));
  return entry.stop.signal.aborted ? { ...report, stopped: true } : report;
}

/** Passes over what was being read at the stop, whether that ends in a result or a failure. */
export async function* untilStopped<T>(results: AsyncIterable<T> | T[], signal: AbortSignal) {
  try {
    for await (const result of results) {
      if (signal.aborted) return;
      yield result;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

export const stopImports = operation({
  input: z.strictObject({}),
  access: { onlyPeople: "write", to: "stop an import" },
  refreshes: true,
  async run({ workspace, handle }): Promise<{ stopped: number }> {
    const own = [...running].filter(
      (one) => one.workspace === workspace.background && one.handle === handle,
    );
    for (const { stop } of own) stop.abort();
    return { stopped: own.length };
  },
});
