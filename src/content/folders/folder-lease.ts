import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Folder } from "../../core/indexing/file-rows.js";
import { revise } from "../../core/indexing/revisions.js";
import { systemCode } from "../../errors.js";
import type { Transaction } from "../../storage/engine.js";
import { brainFolder } from "../../storage/layout.js";

/** Longer than any one file should take. If it runs out, work is repeated but nothing is harmed. */
const LEASE_MS = 30_000;

export const newHolder = () => `${hostname()} ${process.pid} ${randomUUID()}`;

function hasEnded(holder: string): boolean {
  const [host, pid] = holder.split(" ");
  if (host !== hostname()) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return systemCode(error) === "ESRCH";
  }
}

/** Whether someone is doing the work at this moment. */
export const isHeld = ({ holder, heldUntil }: Pick<Folder, "holder" | "heldUntil">) =>
  heldUntil > Date.now() && !hasEnded(holder);

/** Takes or renews the right to index a folder, so that several processes do the work once. */
export async function hold({ db }: Transaction, { id, brain }: Folder, holder: string) {
  const now = await db.selectFrom("folders").selectAll().where("id", "=", id).executeTakeFirst();
  if (!now) return "removed";
  if (now.holder !== holder && isHeld(now)) return "taken";
  const heldUntil = Date.now() + LEASE_MS;
  await db.updateTable("folders").set({ holder, heldUntil }).where("id", "=", id).execute();
  await revise(db, [brainFolder(brain)]);
  return "held";
}

export async function release(
  { db }: Transaction,
  { id, brain }: Folder,
  holder: string,
): Promise<void> {
  await db
    .updateTable("folders")
    .set({ holder: "", heldUntil: 0 })
    .where("id", "=", id)
    .where("holder", "=", holder)
    .execute();
  await revise(db, [brainFolder(brain)]);
}
