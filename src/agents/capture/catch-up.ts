import type { Session } from "../../core/access/session.js";
import { toAcervoError } from "../../errors.js";
import { captureRun, unreadRuns } from "./live-chats.js";

/** Reads what hooks left unread. One chat that cannot be read stops no other, and gives a warning. */
export async function captureUnread(session: Session): Promise<string[]> {
  const warnings: string[] = [];
  for (const run of await unreadRuns(session)) {
    await captureRun(session, run).catch((error: unknown) => {
      warnings.push(`Nothing was captured from ${run.ref}. ${toAcervoError(error).message}`);
    });
  }
  return warnings;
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
