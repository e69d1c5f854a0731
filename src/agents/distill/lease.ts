import { isHeld, newHolder } from "../../content/folders/folder-lease.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { readState, writeState } from "./state.js";

/** Longer than one part can take with its retries. A lease also ends with its process. */
const LEASE_MS = 20 * 60_000;

/** Runs `work` unless another call is distilling, which would read the same chats and count on the same cap. */
export async function alone<T>(
  workspace: Workspace,
  work: (renew: () => void) => Promise<T>,
): Promise<T | undefined> {
  const holder = newHolder();
  const renew = () => writeState(workspace, "lease", { holder, heldUntil: Date.now() + LEASE_MS });
  const taken = await workspace.device.transact(async () => {
    if (isHeld(readState(workspace, "lease"))) return false;
    renew();
    return true;
  });
  if (!taken) return undefined;
  try {
    return await work(renew);
  } finally {
    writeState(workspace, "lease", { holder: "", heldUntil: 0 });
  }
}
