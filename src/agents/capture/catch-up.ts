import type { Session } from "../../core/access/session.js";
import { toAcervoError } from "../../errors.js";
import { captureRun, unreadRuns } from "./live-chats.js";

/** Reads what hooks left unread. One chat that cannot be read stops no other, and gives a warning. */
async function captureUnread(session: Session): Promise<string[]> {
  const warnings: string[] = [];
  for (const run of await unreadRuns(session)) {
    await captureRun(session, run).catch((error: unknown) => {
      warnings.push(`Nothing was captured from ${run.ref}. ${toAcervoError(error).message}`);
    });
  }
  return warnings;
}

/** So that a new chat's context has what was said in one that was killed. */
export async function captureAtStart(session: Session): Promise<void> {
  const { workspace } = session;
  if (!workspace.device.engine.exists() || !session.mayUseDevice) return;
  for (const warning of await captureUnread(session)) workspace.warn(warning);
}

/** For `sync`, which works for the whole device whoever calls it. */
export async function captureAll(caller: Session): Promise<string[]> {
  if (!caller.mayUseDevice) return [];
  const limits = { openedOn: undefined };
  const session = caller.as({ agent: undefined, limits }).with({ brain: undefined });
  const warnings = await captureUnread(session);
  await (await import("./imported-chats.js")).captureImported(session);
  return warnings;
}
