import { cannotWrite, rightIn } from "../../core/access/brain-rights.js";
import { namedFor, visibleBrains } from "../../core/access/reach.js";
import { requireAccess } from "../../core/access/rights.js";
import type { Session } from "../../core/access/session.js";

export type Upload = { of: "files"; brain?: string | undefined } | { of: "brain" | "store" };

/**
 * Refuses an upload that no content could get through, before any of it is stored.
 * The call that takes the files checks again.
 */
export async function admitUpload(session: Session, upload: Upload): Promise<void> {
  requireAccess(session, {
    onlyPeople: upload.of === "store" ? "writeStores" : "write",
    to: upload.of === "brain" ? "move a brain" : "import files",
  });
  if (upload.of !== "files" || upload.brain === undefined) return;
  await session.workspace.refresh();
  // An export may be restored into a brain that does not exist yet.
  const brain = namedFor(session, await visibleBrains(session), upload.brain);
  if (brain && (await rightIn(session, brain.name)) === "read") throw cannotWrite(brain.name);
}
