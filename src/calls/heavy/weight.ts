import type { Session } from "../../core/access/session.js";
import { findItem } from "../../core/items/lookup.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { AcervoError } from "../../errors.js";
import { isObject, parseRoute, type Row } from "../row.js";

// Each of these is about a twentieth of a second of work.
const LONG_TEXT = 50_000;
const MANY_MESSAGES = 300;
const LARGE = { documents: 2000, entityNames: 3000 };

/** In characters, with each value counted as a short text for what it costs to check and to store. */
function sizeOf(value: unknown): number {
  if (typeof value === "string") return 20 + value.length;
  if (typeof value !== "object" || value === null) return 20;
  let size = 0;
  for (const part of Object.values(value)) {
    size += sizeOf(part);
    if (size > LONG_TEXT) break;
  }
  return size;
}

async function isLarge({ db }: Workspace): Promise<boolean> {
  const documents = db.selectFrom("documents").select("path").offset(LARGE.documents);
  const names = db
    .selectFrom("labels")
    .select("item")
    .where("kind", "=", "entity")
    .offset(LARGE.entityNames);
  return !!(
    (await documents.limit(1).executeTakeFirst()) ?? (await names.limit(1).executeTakeFirst())
  );
}

async function namesLongItem(session: Session, ref: string): Promise<boolean> {
  try {
    const item = await session.asCall((inCall) => findItem(inCall, ref));
    return (item?.text.length ?? 0) > LONG_TEXT || (item?.messageCount ?? 0) > MANY_MESSAGES;
  } catch (error) {
    // The call itself says what is wrong with its ref.
    if (error instanceof AcervoError) return false;
    throw error;
  }
}

/** Whether a call may keep the thread long enough for others to notice. */
export async function isHeavy(session: Session, { traits }: Row, input: unknown): Promise<boolean> {
  if (traits.streams) return false;
  if (traits.heavy === true || sizeOf(input) > LONG_TEXT) return true;
  const ref = isObject(input) && typeof input.ref === "string" ? input.ref : undefined;
  // One end user has little, however large the workspace is.
  if ((!traits.heavy || session.actor.endUser) && ref === undefined) return false;
  const { workspace } = session;
  if (!workspace.isBusy) await workspace.refresh();
  return ref === undefined ? isLarge(workspace) : namesLongItem(session, ref);
}

export const mayWrite = ({ signature }: Row) => parseRoute(signature).method !== "GET";
