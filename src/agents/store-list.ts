import type { Status, StoredItem } from "../records/item.js";
import { type Page, readCursor, writeCursor } from "../records/list.js";
import { toStored } from "../records/lookup.js";
import { storeOf } from "../storage/layout.js";
import type { Session } from "../workspace/session.js";
import { requireMemoryOn } from "./store.js";
import type { StoreType } from "./store-file.js";
import { heldIn, projectRoot } from "./store-scope.js";

interface Wanted {
  type: StoreType;
  /** Every agent's, if none is named. The caller has checked that it may read them. */
  agent: string | undefined;
  status?: Status | undefined;
  limit: number;
  cursor?: string | undefined;
}

/** Newest first. A person sees every project, and an agent the one that it is in. */
export async function storePage(session: Session, wanted: Wanted): Promise<Page<StoredItem>> {
  const { type, agent, status, limit, cursor } = wanted;
  let query = session.workspace.db.selectFrom("items").where("type", "=", type);
  if (agent !== undefined) query = query.where("brain", "=", storeOf(agent));
  if (status) query = query.where("status", "=", status);
  if (session.agent !== undefined) {
    await requireMemoryOn(session, agent ?? session.agent);
    query = query.where(heldIn(await projectRoot(session)));
  }
  const { total } = await query
    .select((eb) => eb.fn.countAll<number>().as("total"))
    .executeTakeFirstOrThrow();
  if (cursor) {
    const { created, path } = readCursor(cursor);
    query = query.where((eb) =>
      eb("created", "<", created).or(eb("created", "=", created).and("path", ">", path)),
    );
  }
  const rows = await query
    .select(["ref", "data", "created", "path"])
    .orderBy("created", "desc")
    .orderBy("path")
    .limit(limit + 1)
    .execute();
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit).map(toStored),
    total: Number(total),
    ...(last && { cursor: writeCursor(last.created, last.path) }),
  };
}
