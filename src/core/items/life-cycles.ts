import { DAY } from "../../text/dates/calendar.js";
import type { ItemType, Status, StoredItem } from "./item.js";

interface LifeCycle {
  /** The folder of a brain that holds this type, which is also its noun in the CLI. */
  folder: string;
  start: { person: Status; agent: Status };
  next: Partial<Record<Status, Status[]>>;
  /** The status that a person's yes gives to one that waits. */
  yes?: Status;
  /** The status in which it reaches search by default. */
  inForce?: Status;
}

const source = {
  start: { person: "confirmed", agent: "proposed" },
  next: { proposed: ["confirmed", "rejected"] },
  yes: "confirmed",
  inForce: "confirmed",
} satisfies Omit<LifeCycle, "folder">;

export const lifeCycles: Record<ItemType, LifeCycle> = {
  memory: {
    folder: "memories",
    start: { person: "confirmed", agent: "proposed" },
    next: {
      proposed: ["confirmed", "rejected"],
      confirmed: ["stale", "superseded"],
      stale: ["confirmed", "superseded"],
    },
    yes: "confirmed",
    inForce: "confirmed",
  },
  fact: {
    folder: "facts",
    start: { person: "accepted", agent: "proposed" },
    next: { proposed: ["accepted", "rejected"], accepted: ["superseded", "reversed"] },
    yes: "accepted",
    inForce: "accepted",
  },
  action: {
    folder: "actions",
    start: { person: "proposed", agent: "proposed" },
    next: { proposed: ["approved", "rejected"] },
    yes: "approved",
  },
  task: {
    folder: "tasks",
    start: { person: "open", agent: "open" },
    next: { open: ["done", "dismissed"] },
  },
  proposal: {
    folder: "proposals",
    start: { person: "proposed", agent: "proposed" },
    next: { proposed: ["applied", "rejected"], applied: ["undone"], undone: ["applied"] },
    yes: "applied",
  },
  lesson: {
    folder: "lessons",
    start: { person: "active", agent: "active" },
    next: { active: ["retired"], retired: ["active"] },
    inForce: "active",
  },
  run: {
    folder: "runs",
    start: { person: "running", agent: "running" },
    next: { running: ["finished", "rejected"], finished: ["rejected"] },
  },
  note: { folder: "notes", ...source },
  article: {
    folder: "articles",
    start: { person: "draft", agent: "draft" },
    next: { draft: ["published"] },
    inForce: "published",
  },
  conversation: { folder: "conversations", ...source },
  file: {
    folder: "folders",
    start: { person: "confirmed", agent: "confirmed" },
    next: {},
    inForce: "confirmed",
  },
};

type Standing = Pick<StoredItem, "type" | "status">;

export const isInForce = (item: Standing) => lifeCycles[item.type].inForce === item.status;

/** Whether it reaches search today. A replacement with a future date is accepted, and yet waits. */
export const holdsNow = (item: StoredItem) =>
  isInForce(item) && item.startsAt === undefined && !item.expired;

/** When it goes out of force by its `expires`. A bare day, as written by hand, holds to its end in UTC. */
export function expiryOf({ expires }: Pick<StoredItem, "expires">): number | undefined {
  if (expires === undefined) return undefined;
  const time = Date.parse(expires);
  return time % DAY === 0 ? time + DAY : time;
}

export function canBecome(item: Standing, status: Status): boolean {
  return lifeCycles[item.type].next[item.status]?.includes(status) ?? false;
}

export function statusesOf(type: ItemType): Status[] {
  const { start, next } = lifeCycles[type];
  return [...new Set([start.agent, start.person, ...Object.values(next).flat()])];
}

/**
 * When an item held, for searches as of a date. It runs from the date that the item gives for
 * itself, or else from when it took effect, until it was replaced, reversed or marked stale.
 */
export function validity(item: StoredItem): { from: number; until?: number } | undefined {
  const ended = ["superseded", "reversed", "stale"].includes(item.status);
  if (!ended && !isInForce(item)) return undefined;
  const tookEffect = item.decisions.find((made) => made.status === lifeCycles[item.type].inForce);
  const isRecord = item.type === "memory" || item.type === "fact";
  const from = isRecord
    ? (item.occurred ?? item.observed ?? tookEffect?.at ?? item.created)
    : item.at;
  const endedAt = item.decisions.at(-1)?.at ?? item.updated;
  const until = ended ? (item.until ?? endedAt) : awaitsSuccessor(item) && item.until;
  // One that is withdrawn before its successor's date ends at once.
  const last = until && ended && item.status !== "superseded" && endedAt < until ? endedAt : until;
  const end = Math.min(last ? Date.parse(last) : Infinity, expiryOf(item) ?? Infinity);
  return { from: Date.parse(from), ...(end < Infinity && { until: end }) };
}

/** Whether its file names a successor that takes over at `until`, and leaves its status till then. */
export function awaitsSuccessor(item: StoredItem): boolean {
  if (!item.supersededBy || !item.until || !canBecome(item, "superseded")) return false;
  // A status that was set back by hand stands.
  return !item.decisions.some(({ status }) => status === "superseded");
}
