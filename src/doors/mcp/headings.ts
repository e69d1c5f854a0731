import type { Evidence } from "../../index.js";
import { dayOf, type TimeZone } from "../../text/dates/time-zone.js";
import { type Place, placeName } from "../../text/places.js";
import { joined, quoted, word } from "./frame.js";

/** What hits, items and excerpts have in common. */
interface Described extends Place {
  ref: string;
  title: string;
  text: string;
  at?: string | undefined;
  brain?: string | undefined;
  status?: string | undefined;
  speaker?: string | undefined;
  similarity?: number | undefined;
  expired?: true | undefined;
  changeAwaitsReview?: true | undefined;
  package?: string | undefined;
  outside?: true | undefined;
  pinned?: boolean | undefined;
  evidence?: Evidence[] | undefined;
  noEvidence?: true | undefined;
}

const inForce = ["confirmed", "accepted"];

function standing(status: string | undefined): string | undefined {
  if (status === "proposed") return "unreviewed";
  return status !== undefined && inForce.includes(status) ? undefined : status;
}

/** A title that only repeats the start of the text is not worth its tokens. */
const addsToText = (title: string, text: string) => !text.startsWith(title.replace(/…$/, ""));

/** The line above a stored text: what it is, and how far it can be relied on. */
export function heading(
  thing: Described,
  shownText: string,
  zone: TimeZone,
  ...marks: string[]
): string {
  const { at, brain, similarity, speaker, title } = thing;
  const hasEvidence = (state: string) => thing.evidence?.some((cited) => cited.state === state);
  return joined(
    word(thing.ref),
    at && dayOf(at, zone),
    brain && word(brain),
    similarity !== undefined && `${Math.round(similarity * 100)}%`,
    standing(thing.status),
    thing.expired && "expired",
    thing.changeAwaitsReview && "a change awaits review",
    thing.package && `in ${word(thing.package)}`,
    thing.outside && "from outside content",
    thing.pinned && "pinned",
    hasEvidence("changed") && "evidence changed",
    hasEvidence("missing") && "evidence missing",
    thing.noEvidence && "no evidence",
    ...marks,
    placeName(thing) && `at ${quoted(placeName(thing))}`,
    speaker && `said by ${quoted(speaker, 60)}`,
    addsToText(title, shownText) && quoted(title),
  );
}
