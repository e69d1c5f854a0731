import type { Session } from "../../core/access/session.js";
import { unexpired } from "../../core/items/filters.js";
import type { Status } from "../../core/items/item.js";
import { toStored } from "../../core/items/lookup.js";
import { storeOf } from "../../storage/layout.js";

const newest =
  (type: "memory" | "lesson", status: Status) =>
  async ({ device }: Session, agent: string, limit: number) => {
    const query = (await device.items(storeOf(agent)))
      .where("type", "=", type)
      .where("status", "=", status)
      .where((eb) => unexpired(eb));
    const { total } = await query
      .select((eb) => eb.fn.countAll<number>().as("total"))
      .executeTakeFirstOrThrow();
    const rows = await query
      .select(["ref", "data"])
      .orderBy(type === "lesson" ? "at" : "created", "desc")
      .orderBy("path")
      .limit(limit)
      .execute();
    return { items: rows.map(toStored), total: Number(total) };
  };

/** What the agent knows about this project, newest first. */
export const agentMemories = newest("memory", "confirmed");

/** What was captured from its chats in this project and is unreviewed, newest first. See `isOnlySuggestion`. */
export const capturedMemories = newest("memory", "proposed");

/** Newest first. A lesson counts as new from the last time that it was learned. */
export const activeLessons = newest("lesson", "active");
