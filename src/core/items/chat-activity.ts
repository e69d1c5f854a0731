// What memory did in each chat. It is a log beside the run, as a hook cannot wait for the write lock.

import { rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import * as z from "zod";
import { deviceLog, pruneLogs } from "../../storage/device-log.js";
import type { Workspace } from "../workspace/workspace.js";
import { idOf } from "./refs.js";

const entry = z.object({
  at: z.string(),
  /** `told` is what a hook added, at the `moment` given. */
  kind: z.enum(["told", "lookup", "saved"]),
  moment: z.enum(["start", "prompt", "tool"]).optional(),
  /** Of a lookup: the tool, and what it was asked. */
  tool: z.string().optional(),
  query: z.string().optional(),
  refs: z.array(z.string()),
});
export type ChatActivity = z.output<typeof entry>;

/** Past this, a chat's further activity is not noted. */
const MOST_BYTES = 1_000_000;
/** A client may start a chat that never gets a prompt, and so no run. */
const KEPT_MS = 90 * 24 * 60 * 60 * 1000;

const logOf = ({ dir }: Workspace, run: string) => deviceLog(dir, `chats/${idOf(run)}.jsonl`);

export function noteActivity(
  workspace: Workspace,
  run: string,
  made: Omit<ChatActivity, "at">,
): void {
  // A brief also introduces the brains, which are no records.
  const refs = made.refs.filter((ref) => !ref.startsWith("brain:"));
  if (refs.length === 0 && made.kind !== "lookup") return;
  const log = logOf(workspace, run);
  if ((statSync(log.file, { throwIfNoEntry: false })?.size ?? 0) > MOST_BYTES) return;
  log.append({ at: new Date().toISOString(), ...made, refs });
  if (made.moment === "start") pruneLogs(dirname(log.file), KEPT_MS);
}

export const activityOfRun = (workspace: Workspace, run: string): ChatActivity[] =>
  logOf(workspace, run)
    .read()
    .flatMap((line) => entry.safeParse(line).data ?? []);

export const forgetActivity = (workspace: Workspace, run: string) =>
  rmSync(logOf(workspace, run).file, { force: true });
