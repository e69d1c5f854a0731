import type { ItemType, Status } from "../records/item.js";
import type { ListInput } from "../records/list.js";
import type { Session } from "../workspace/session.js";

export interface Reason {
  reason?: string | undefined;
}

export interface Seen {
  /** The `version` of each item that was read, by its ref. One that has changed since fails. */
  seen?: Record<string, string> | undefined;
}

export interface Destination {
  brain?: string | undefined;
  category?: string | undefined;
}

/** The calls that several types of item share. */
export function itemCalls(session: Session, type: ItemType) {
  const types = [type];
  return {
    reading: {
      /** Newest first, in any status. */
      list: async (input: ListInput = {}) =>
        (await import("../records/list.js")).listItems(session, { ...input, type }),
      /** The whole of it, which for a conversation includes `messages`. */
      show: async (ref: string) =>
        (await import("../records/show.js")).showItem(session, { ref, types }),
    },
    stepTo:
      (status: Status) =>
      async (ref: string, options: Reason & Seen = {}) =>
        (await import("../records/decide.js")).decide(session, { ...options, ref, status, types }),
    move: async (ref: string, to: Destination) =>
      (await import("../records/move.js")).moveItem(session, { ...to, ref, types }),
    remove: async (ref: string, options: Reason = {}) =>
      (await import("../records/remove.js")).removeItem(session, { ...options, ref, types }),
  };
}
