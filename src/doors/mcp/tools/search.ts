import { sessionOf } from "../../../calls/sdk/acervo.js";
import { searchInput } from "../../../calls/sdk/schemas.js";
import type { Hit, SearchResult } from "../../../index.js";
import { limits } from "../../../limits.js";
import type { TimeZone } from "../../../text/dates/time-zone.js";
import { field, fieldsOf } from "../arguments.js";
import {
  clipped,
  DATA_NOTICE,
  fitted,
  framed,
  indented,
  joined,
  oneLine,
  quoted,
  word,
} from "../frame.js";
import { heading } from "../headings.js";
import { tool, unchecked } from "../tool.js";

const DEFAULT_HITS = 6;
/** A passage up to this long is shown whole, which saves a call to `read`. */
const WHOLE_LENGTH = 400;
const HIT_BYTES = 900;
const NEWER_BYTES = 200;
/** For each list beside the hits. */
const GRAPH_BYTES = 2000;
const LINE_BYTES = 300;

function hitText(hit: Hit, zone: TimeZone, all: Hit[]): string {
  const isShort = hit.text.length <= WHOLE_LENGTH && Buffer.byteLength(hit.text) <= HIT_BYTES;
  const text = isShort ? hit.text : clipped(hit.snippet, HIT_BYTES);
  const newer = (hit.newer ?? []).slice(0, 1).map(({ ref, text }) => {
    const isHit = all.some((one) => one.ref === ref);
    return `may be replaced by ${word(ref)}${isHit ? "" : ` ${quoted(text, NEWER_BYTES)}`}`;
  });
  const marks = [...(hit.weak ? ["weak"] : []), ...(isShort ? [] : ["excerpt"]), ...newer];
  return `${heading(hit, text, zone, ...marks)}\n${framed(indented(text))}`;
}

function graphText({ entities = [], relationships = [], communities = [] }: SearchResult) {
  const line = (...parts: (string | undefined)[]) => oneLine(joined(...parts), LINE_BYTES);
  const lists = {
    Entities: entities.map(({ name, type, description }) => line(name, type, description)),
    Relationships: relationships.map(({ source, type, target, description }) =>
      line(`${source} → ${type} → ${target}`, description),
    ),
    Communities: communities.map(({ title, report }) => oneLine(`${title}: ${report}`, HIT_BYTES)),
  };
  const bytes = communities.length > 0 ? 2 * GRAPH_BYTES : GRAPH_BYTES;
  return Object.entries(lists)
    .filter(([, rows]) => rows.length > 0)
    .map(([name, rows]) => `${name}\n${framed(indented(fitted(rows, bytes).join("\n")))}`);
}

const { now: _, only: __, ...offered } = searchInput.shape;

export const search = tool({
  name: "search",
  description:
    "Search long-term memory (memories, facts, notes, past conversations) by meaning and by words. Use it before a task, and when earlier work comes up. With no query, lists the newest that pass the filters.",
  effect: "reads",
  fields: fieldsOf(offered, {
    query: "A question or keywords, in any language",
    limit: `Default ${DEFAULT_HITS}, at most ${limits.mcpHits}`,
    mode: "local: an entity; cascade: two hops; global: themes",
    source: "Only within this ref",
    brains: "Default: those of this project",
    history: "Also search old chats, whose claims may be outdated",
    since: "An ISO date, 7d or last week",
    before: "",
    asOf: "What was in force on this date",
    types: "",
    kind: "Such as preference or decision",
    category: "A glob, such as work/acme/**",
    tags: "",
    scope: "",
    // Twenty values would cost every chat more tokens than they are worth.
    status: field.text("Default: what is in force"),
    subject: "",
  }),
  async run(acervo, { limit = DEFAULT_HITS, ...filters }) {
    const result = await acervo.search(
      unchecked({ ...filters, limit: Math.min(limit, limits.mcpHits) }),
    );
    const { hits, warnings } = result;
    const doubt = hits.every(({ weak }) => weak) ? "Nothing matches well. Only the nearest: " : "";
    const summary =
      hits.length === 0
        ? "No hits. Try other words or fewer filters."
        : `${doubt}${hits.length} ${hits.length === 1 ? "hit" : "hits"}. ${DATA_NOTICE}`;
    const notes = warnings.map((warning) => `Note: ${oneLine(warning, 300)}`);
    const texts = hits.map((hit) => hitText(hit, sessionOf(acervo).timeZone, hits));
    return [summary, ...notes, ...texts, ...graphText(result)].join("\n");
  },
});
