import type { Candidate, Candidates, PassageQuery } from "../../passage-index.js";
import { parseIds } from "../../scoring/id-list.js";
import { scoreKeywords, type UsesOf } from "../../scoring/keyword-scores.js";
import type { Scope } from "../../scoring/scope.js";
import { type Span, shortlist, toCandidate, within, withWindows } from "../../scoring/shortlist.js";
import type { Slots } from "../../scoring/slots.js";
import type { Connection } from "../connection.js";
import type { VectorScan } from "./vector-search.js";

function messagesIn(connection: Connection, spans: Span[]) {
  if (spans.length === 0) return [];
  return parseIds(
    connection.value(
      `SELECT group_concat(passages.id) FROM json_each(?) AS span CROSS JOIN passages
       ON item = span.value ->> 0 AND position BETWEEN span.value ->> 1 AND span.value ->> 2`,
      JSON.stringify(spans),
    ),
  );
}

function speakersOf(connection: Connection, ids: number[]): Record<number, string> {
  const json = connection.value<string>(
    `SELECT json_group_object(CAST(passages.id AS TEXT), speaker)
     FROM json_each(?) AS wanted CROSS JOIN passages ON passages.id = wanted.value`,
    JSON.stringify(ids),
  );
  return JSON.parse(json ?? "{}");
}

function filesOf(connection: Connection, ids: number[]): Record<number, Candidate["file"]> {
  const json = connection.value<string>(
    `SELECT json_group_object(CAST(passages.id AS TEXT), json_object(
       'folder', data ->> 'folder', 'path', title, 'lead', lead))
     FROM json_each(?) AS wanted CROSS JOIN passages ON passages.id = wanted.value
     CROSS JOIN items ON items.id = item WHERE items.type = 'file'`,
    JSON.stringify(ids),
  );
  return JSON.parse(json ?? "{}");
}

/** Gathers the best passages by words, by meaning and by date, and scores each in every way. */
export function gatherCandidates(
  source: {
    connection: Connection;
    slots: Slots;
    scope: Scope;
    scan: VectorScan | undefined;
    usesOf: UsesOf;
  },
  query: PassageQuery,
): Candidates {
  const { connection, slots, scope, scan } = source;
  const keywords = scoreKeywords(source.usesOf, slots, scope, query.words);
  const scores = { slots, keywords, cosines: scan?.cosines, closestAt: new Map() };
  const dated = within(query.periods, slots, scope.ids);
  const nearest = (ids: ArrayLike<number>) => scan?.nearest(ids, query.depth) ?? [];
  const closest = withWindows(scores, nearest(scope.ids), nearest(scope.windows), query.depth);
  const listed = shortlist(scores, { near: closest, dated }, query);
  const near = new Set([...closest, ...nearest(dated)]);
  const chosen = new Set([...listed.ids, ...messagesIn(connection, listed.spans), ...near]);
  const ids = [...chosen].filter((id) => scope.allowed[id]);
  scan?.measure(ids);
  const speakers = speakersOf(
    connection,
    ids.filter((id) => slots.isMessage(id)),
  );
  const files = filesOf(
    connection,
    ids.filter((id) => !slots.isMessage(id)),
  );
  return {
    medianCosine: scan?.median(scope.ids) ?? 0,
    passages: scope.ids.length,
    holders: keywords.holders,
    candidates: ids
      .sort(slots.compare)
      .map((id) =>
        toCandidate(scores, id, { speaker: speakers[id], file: files[id], near: near.has(id) }),
      ),
  };
}
