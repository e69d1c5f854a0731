import type { Hit } from "../../../search/hit.js";
import type { TimeZone } from "../../../text/dates/time-zone.js";
import { hitEntry, marksOf, textOf } from "../entries.js";
import { prose, stored, word } from "../frame.js";
import { type Entry, isList, type Offers, sectionNames, sections } from "../sections.js";
import { type Brief, type Briefed, excerpt } from "./brief.js";

/** With more unreviewed lines than this, a sign costs less than the word. */
const MOST_SPELLED_OUT = 8;

function entryOf({ placing, ...item }: Briefed, zone: TimeZone, hasMany: boolean): Entry {
  const { section, topic, weight, needs, of, dated, awaitsReview, reasons } = placing;
  const [day, ...states] = marksOf(item, zone);
  const isSigned = hasMany && isList(section) && item.status === "proposed";
  const marks = [
    (dated || !isList(section)) && day,
    item.package && `in ${word(item.package)}`,
    reasons.includes("earlier") && "earlier, may no longer hold",
    ...states.filter((state) => !isSigned || state !== "unreviewed"),
    awaitsReview && "a change awaits review",
  ].filter(Boolean);
  const text = (isList(section) ? prose : stored)(textOf(item), sections[section].each);
  const head = `${of ? "  " : ""}${isSigned ? "?" : "-"} ${word(item.ref)}`;
  return {
    ref: item.ref,
    line: marks.length > 0 ? `${head} (${marks.join(", ")}) ${text}` : `${head} ${text}`,
    isSigned,
    topic,
    weight,
    needs,
    why: { text: excerpt(item.text), reasons, of },
  };
}

/** A brief as lines, with those of the hits that it does not hold as statements. */
export function offersOf({ items, rest, covered }: Brief, hits: Hit[], zone: TimeZone): Offers {
  const offers: Offers = {};
  const hasMany = items.filter(({ status }) => status === "proposed").length > MOST_SPELLED_OUT;
  const held = new Set([...covered, ...items.map(({ ref }) => ref)]);
  const passages = hits
    .filter(({ ref }) => !held.has(ref))
    .map((hit): Entry => {
      const why = { text: excerpt(hit.snippet), reasons: ["relevant" as const] };
      return { ...hitEntry(hit, sections.relevant.each, zone), why };
    });
  for (const name of sectionNames) {
    const own = items.filter(({ placing }) => placing.section === name);
    const entries = own.map((item) => entryOf(item, zone, hasMany));
    if (name === "relevant") entries.push(...passages);
    const { count = 0, topics, explained } = rest[name] ?? {};
    offers[name] = { entries, total: entries.length + Number(count), topics, explained };
  }
  return offers;
}
