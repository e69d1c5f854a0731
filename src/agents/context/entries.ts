import { presentAll } from "../../content/records/present.js";
import type { Session } from "../../core/access/session.js";
import type { Item, StoredItem } from "../../core/items/item.js";
import { hasOwnTitle } from "../../core/items/titles.js";
import type { Hit } from "../../search/hit.js";
import { dayOf, type TimeZone } from "../../text/dates/time-zone.js";
import { placeName } from "../../text/places.js";
import { stored, word } from "./frame.js";
import type { Entry } from "./sections.js";

type Marked = Pick<Hit, "ref" | "at" | "status" | "evidence" | "outside">;

/** Its day, and then whatever a reader should be wary of. */
export function marksOf({ at, status, outside, evidence = [] }: Marked, zone: TimeZone): string[] {
  const states = evidence.map(({ state }) => state);
  return [
    dayOf(at, zone),
    status === "proposed" && "unreviewed",
    outside && "from outside content",
    states.includes("changed") && "evidence changed",
    states.includes("missing") && "evidence missing",
  ].filter((mark) => typeof mark === "string");
}

function entry(marked: Marked, text: string, tokens: number, zone: TimeZone): Entry {
  const marks = marksOf(marked, zone).join(", ");
  return { ref: marked.ref, line: `- ${word(marked.ref)} (${marks}) ${stored(text, tokens)}` };
}

const titled = (title: string, text: string) => (text.includes(title) ? text : `${title}: ${text}`);

export const textOf = (item: Item) =>
  hasOwnTitle(item) ? titled(item.title, item.text) : item.text;

export const itemEntry = (item: Item, tokens: number, zone: TimeZone) =>
  entry(item, textOf(item), tokens, zone);

export async function itemEntries(session: Session, items: StoredItem[], tokens: number) {
  return (await presentAll(session, items)).map((item) =>
    itemEntry(item, tokens, session.timeZone),
  );
}

export function hitEntry(hit: Hit, tokens: number, zone: TimeZone): Entry {
  const passage = hit.text.length > 2 * tokens ? hit.snippet : hit.text;
  if (hit.speaker) return entry(hit, `${hit.speaker}: ${passage}`, tokens, zone);
  const text = hasOwnTitle(hit) ? titled(hit.title, passage) : passage;
  const place = placeName(hit);
  return entry(hit, place ? `[${place}] ${text}` : text, tokens, zone);
}
