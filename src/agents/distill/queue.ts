import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Session } from "../../core/access/session.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { digest } from "../../text/digest.js";
import { ownScript } from "../clients/launcher.js";
import { activeAgent } from "../store/chat-runs.js";
import { hasConsent } from "./reader.js";
import { stateOf } from "./state.js";

// The chats that ended and wait to be read. Each is an empty file, so a hook needs no lock.

const queueOf = (workspace: Workspace) => join(stateOf(workspace), "ended");

export const endings = (workspace: Workspace) =>
  existsSync(queueOf(workspace)) ? readdirSync(queueOf(workspace)) : [];

/** A chat that is resumed ends again, perhaps while its first part is being read. */
export const endingsOf = (ref: string, among: string[]) =>
  among.filter((ending) => ending.startsWith(digest(ref)));

export function dropEndings(workspace: Workspace, dropped: string[]): void {
  for (const ending of dropped) rmSync(join(queueOf(workspace), ending), { force: true });
}

/** With the person's consent, has the chat read by a process that outlives the hook. */
export async function distillLater(session: Session, ref: string): Promise<void> {
  const { workspace } = session;
  if (!(await hasConsent(workspace)) || !(await activeAgent(session))) return;
  mkdirSync(queueOf(workspace), { recursive: true });
  writeFileSync(join(queueOf(workspace), `${digest(ref)}-${Date.now()}`), "");
  const { ACERVO_AGENT, ...env } = process.env;
  const [node, script] = [process.execPath, ownScript()];
  // Naming a workspace that was only found would approve its endpoints.
  const where = workspace.found ? [] : ["--dir", workspace.dir];
  const child = spawn(node, [script, "distill", "--ended", ...where], {
    cwd: workspace.dir,
    env,
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  });
  await once(child, "spawn");
  child.unref();
}
