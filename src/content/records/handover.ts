import type { Session } from "../../core/access/session.js";
import { iso } from "../../core/formats/front-matter-fields.js";
import type { StoredItem } from "../../core/items/item.js";
import { validity } from "../../core/items/life-cycles.js";
import { AcervoError } from "../../errors.js";
import { DAY } from "../../text/dates/calendar.js";
import { dayOf, isStoredDay, timeAt } from "../../text/dates/time-zone.js";

/** When a stored time is reached. A day without a time is reached when it begins. */
function reachedAt({ timeZone }: Session, stored: string): number {
  const time = Date.parse(stored);
  return isStoredDay(time) ? timeAt(time, timeZone) : time;
}

/** The date that a record gives for itself, or else now. */
export const dateOf = (claim: Pick<StoredItem, "occurred" | "observed">) =>
  claim.occurred ?? claim.observed ?? iso(Date.now());

/** When `old` gives way to a record dated `from`, and whether that is yet to come. */
export function handover(session: Session, old: StoredItem, from: string) {
  const now = Date.now();
  const own = old.occurred ?? old.observed;
  const day = dayOf(from, session.timeZone);
  // What only speaks of the future, such as a promise, can be corrected today.
  const isPlan = own !== undefined && !old.startsAt && reachedAt(session, own) > now;
  if (
    own &&
    day < dayOf(own, session.timeZone) &&
    !(isPlan && day >= dayOf(iso(now), session.timeZone))
  ) {
    throw new AcervoError(
      "invalid_input",
      `${old.ref} holds from ${dayOf(own, session.timeZone)}, so what replaces it cannot be dated ${day}.`,
      "Give that date or a later one. If it never held, reverse it or mark it stale, and add the new one by itself.",
    );
  }
  const start = reachedAt(session, from);
  if (start > now && !isPlan) return { until: iso(start), isLater: true };
  // One with no date of its own holds from when it took effect, and cannot end before that.
  const began = own ? 0 : (validity(old)?.from ?? 0);
  return { until: Date.parse(from) + DAY <= began ? iso(began) : from, isLater: false };
}
