import { isUserBrain } from "../../storage/layout.js";
import { DAY } from "../../text/dates/calendar.js";
import { isStoredDay } from "../../text/dates/time-zone.js";
import { wasSaid } from "./captured.js";
import type { StoredItem } from "./item.js";
import { lifeCycles } from "./life-cycles.js";

/** What says that something is so, and can therefore be repeated or replaced. */
export const statementTypes = ["memory", "fact", "lesson"] as const;

export const isStatement = ({ type }: Pick<StoredItem, "type">) =>
  statementTypes.some((known) => known === type);

/** When it was said, which decides the newer of two. Neither a plan's date nor "today" tells that. */
export function statedAt(item: Pick<StoredItem, "observed" | "occurred" | "created">): number {
  const created = Date.parse(item.created);
  const own = Date.parse(item.observed ?? item.occurred ?? item.created);
  return isStoredDay(own) && created - own < 1.5 * DAY ? created : Math.min(own, created);
}

/** Oldest first, in an order that depends on the files alone. */
export const byStated = (a: StoredItem, b: StoredItem) =>
  statedAt(a) - statedAt(b) || Number(a.ref > b.ref) - Number(a.ref < b.ref);

const isPerson = (name: string) => !name.startsWith("agent:");

/** Whether a person wrote, pinned or confirmed it. What a trusted agent saved is only in force. */
export function isPersonConfirmed(item: StoredItem): boolean {
  const { inForce } = lifeCycles[item.type];
  if (item.status === "proposed") return false;
  return (
    isPerson(item.author) ||
    item.pinned === true ||
    item.decisions.some(({ status, by }) => status === inForce && isPerson(by))
  );
}

/** Nothing is taken for chatter that a person wrote, confirmed or said, or that was saved as more than a note. */
export const mayBeChatter = (item: StoredItem) =>
  (item.type === "memory" || item.type === "fact") &&
  item.kind !== "preference" &&
  item.kind !== "decision" &&
  // A correction is about a point, and hiding it would leave the point untold.
  !item.supersedes &&
  !isPerson(item.author) &&
  // The classifier knows only the chatter of coding agents.
  !isUserBrain(item.brain) &&
  !isPersonConfirmed(item) &&
  !wasSaid(item);
