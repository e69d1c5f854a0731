import { type ExpressionBuilder, expressionBuilder } from "kysely";
import { DAY } from "../text/dates/calendar.js";
import type { Boundary } from "../text/dates/time-zone.js";
import type { Tables } from "./tables.js";

const eb: ExpressionBuilder<Tables, "items"> = expressionBuilder();

/** `isBefore` in SQL. At most one stored day lies between a time and its reading on a clock. */
export function comesBefore(column: "at" | "validFrom" | "validUntil", { time, clock }: Boundary) {
  const day = Math.ceil(Math.min(time, clock) / DAY) * DAY;
  const isEarlier = eb(column, "<", time);
  if (day >= Math.max(time, clock)) return isEarlier;
  return day < clock ? isEarlier.or(column, "=", day) : isEarlier.and(column, "!=", day);
}

/** It had not been replaced, reversed or marked stale before then. */
export const lastsTo = (end: Boundary) =>
  eb("validUntil", "is", null).or(eb.not(comesBefore("validUntil", end)));
