import { newestPage, type Page } from "../../content/records/list.js";
import type { Session } from "../../core/access/session.js";
import { callersPlace } from "../../core/access/store-scope.js";
import type { StoreType } from "../../core/formats/store-file.js";
import type { Status, StoredItem } from "../../core/items/item.js";
import { storeOf } from "../../storage/layout.js";
import { requireMemoryOn } from "./store.js";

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
  const { type, agent, status } = wanted;
  let reader = session;
  if (session.agent !== undefined) {
    // A reviewer reads another agent's runs as that agent does.
    reader = session.as({ agent: agent ?? session.agent });
    await requireMemoryOn(session, agent ?? session.agent);
    await callersPlace(session);
  }
  const query = (await reader.device.items(agent && storeOf(agent))).where("type", "=", type);
  return newestPage(status ? query.where("status", "=", status) : query, wanted);
}
