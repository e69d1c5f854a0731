import type { Session } from "../../core/access/session.js";
import { revisionFor } from "../../core/indexing/revisions.js";
import { visibleVectors } from "../../core/indexing/visible-index.js";
import { SETTINGS_FILE } from "../../storage/manifest.js";

interface View {
  revision: string;
  /** Passages that wait for a vector. Storing one changes no document. */
  pending: number;
}

async function viewOf(session: Session, earlier: View | undefined): Promise<View> {
  const { parts, engine } = session.workspace;
  const revisions = await Promise.all(parts.map(({ db }) => revisionFor(db, session.handle)));
  // Settings that are edited by hand are not indexed.
  const revision = [...revisions, await engine.documents.stamp(SETTINGS_FILE)].join();
  if (earlier?.revision === revision && earlier.pending === 0) return earlier;
  return { revision, pending: (await visibleVectors(session)).pending };
}

/** Gives a check of whether anything that the caller can see has changed since the last check. */
export async function visibleChanges(session: Session): Promise<() => Promise<boolean>> {
  let seen = await viewOf(session, undefined);
  let last: Promise<unknown> = Promise.resolve();
  let isWaiting = false;
  return async () => {
    // A check that has yet to begin will see this change too, and report it.
    if (isWaiting) return false;
    isWaiting = true;
    const check = last.then(async () => {
      isWaiting = false;
      const before = seen;
      seen = await viewOf(session, before);
      return seen.revision !== before.revision || seen.pending !== before.pending;
    });
    last = Promise.allSettled([check]);
    return check;
  };
}
