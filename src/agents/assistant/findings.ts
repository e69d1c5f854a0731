import type { Link } from "../../content/records/links.js";
import type { Shown } from "../../content/records/show.js";
import { asData } from "../../models/chat-data.js";
import type { Hit, SearchResult } from "../../search/hit.js";
import { dayOf, type TimeZone } from "../../text/dates/time-zone.js";
import { placeName } from "../../text/places.js";
import { redact } from "../../text/secrets/secrets.js";
import type { Lookup, LookupHit, ReplyEvent } from "./events.js";

/** What a tool gives the model, and what the user is shown of it. */
export interface Finding {
  text: string;
  events: ReplyEvent[];
}

const LINE_LENGTH = 200;
const HIT_LENGTH = 1500;
const PAGE_LENGTH = 8000;
const GRAPH_LENGTH = 6000;
const MOST_LINKS = 50;

export const clipped = (text: string, length: number) =>
  text.length > length ? `${text.slice(0, length).replace(/\p{Cs}$/u, "")}…` : text;

const firstLine = (text: string) => clipped(/\S.*/.exec(text)?.[0] ?? "", LINE_LENGTH);

const joined = (...parts: (string | false | undefined)[]) => parts.filter(Boolean).join(", ");

export const lookupEvent = (tool: Lookup["tool"], query: string, hits: LookupHit[]) =>
  ({ type: "lookup", lookup: { tool, query, count: hits.length, hits } }) satisfies ReplyEvent;

function hitText(hit: Hit, zone: TimeZone): string {
  const marks = joined(
    dayOf(hit.at, zone),
    hit.speaker,
    placeName(hit),
    hit.weak && "weak: only the nearest, and probably no answer",
    hit.unreviewed && "unreviewed",
    hit.outside && "from outside content",
    hit.evidenceChanged && "evidence changed",
  );
  const title = hit.text.startsWith(hit.title.replace(/…$/, "")) ? "" : `${hit.title}: `;
  const text = hit.text.length > HIT_LENGTH ? `${hit.snippet} (an excerpt)` : hit.text;
  const newer = (hit.newer ?? []).map((one) => ` (A newer record may replace it: ${one.text})`);
  return `[${hit.ref}] (${marks}) ${title}${text}${newer.join("")}`;
}

function graphText({ entities = [], relationships = [], communities = [] }: SearchResult) {
  const lines = [
    ...communities.map(({ title, report }) => clipped(`${title}: ${report}`, HIT_LENGTH)),
    ...entities.map(({ name, type, description }) => joined(name, type, description)),
    ...relationships.map(({ source, type, target, description }) =>
      joined(`${source} → ${type} → ${target}`, description),
    ),
  ];
  return clipped(lines.join("\n"), GRAPH_LENGTH);
}

export function searchFinding(
  tool: Lookup["tool"],
  query: string,
  result: SearchResult,
  zone: TimeZone,
): Finding {
  const parts = [...result.hits.map((hit) => hitText(hit, zone)), graphText(result)].filter(
    Boolean,
  );
  const hits = result.hits.map(({ ref, title, text, similarity, weak }) => ({
    ref,
    title,
    line: firstLine(text),
    ...(similarity !== undefined && { similarity }),
    ...(weak && { weak }),
  }));
  const warnings = result.warnings.map(
    (message): ReplyEvent => ({ type: "notice", code: "search-warning", message }),
  );
  return {
    text: parts.length > 0 ? asData(parts.join("\n\n")) : "The search found nothing.",
    events: [lookupEvent(tool, query, hits), ...warnings],
  };
}

function bodyOf(shown: Shown): string {
  if (!("messages" in shown && shown.messages)) return shown.text;
  const prefix = shown.ref.replace("conversation:", "msg:");
  return shown.messages
    .map(({ id, speaker, text }) => `[${prefix}/${id}] ${speaker}: ${text}`)
    .join("\n");
}

export function readFinding(shown: Shown, offset: number, zone: TimeZone): Finding {
  const { ref, title } = shown;
  const item = "author" in shown ? shown : undefined;
  const marks = joined(
    shown.at && dayOf(shown.at, zone),
    item?.status === "proposed" ? "unreviewed" : item?.status,
    item?.supersededBy && `replaced by ${item.supersededBy}`,
    ...(item?.evidence ?? []).map((cited) => `evidence ${cited.ref} is ${cited.state}`),
  );
  // Half a secret would no longer be recognised, so they go before the text is cut into pages.
  const body = redact(bodyOf(shown)).text;
  const end = offset + PAGE_LENGTH;
  const page = asData(`[${ref}] (${marks}) ${title}\n${body.slice(offset, end)}`);
  return {
    text: end < body.length ? `${page}\nFor more, read it with offset ${end}.` : page,
    events: [lookupEvent("read", ref, [{ ref, title, line: firstLine(body) }])],
  };
}

export function linksFinding(ref: string, outgoing: Link[], incoming: Link[]): Finding {
  const hitsOf = (links: Link[], way: string) =>
    links
      .filter((link) => !link.missing)
      .slice(0, MOST_LINKS)
      .map(({ ref, title = ref, relation }) => ({ ref, title, line: `${way} ${relation}` }));
  const hits = [...hitsOf(outgoing, "outgoing"), ...hitsOf(incoming, "incoming")];
  const lines = hits.map((hit) => `${hit.line}: [${hit.ref}] ${firstLine(hit.title)}`);
  return {
    text: hits.length > 0 ? asData(lines.join("\n")) : "It has no links.",
    events: [lookupEvent("links", ref, hits)],
  };
}
