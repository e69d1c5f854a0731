import type { Candidate, Candidates, PassageQuery } from "../passage-index.js";
import type { Connection } from "./connection.js";
import { parseIds } from "./id-list.js";
import { scoreKeywords, type UsesOf } from "./keyword-scores.js";
import type { Scope } from "./scope.js";
import type { Slots } from "./slots.js";
import { topIds } from "./top-ids.js";
import type { VectorScan } from "./vector-scan.js";

/** The share of each kind of match, best first, whose surrounding messages join it. */
const SURROUNDED_SHARE = 0.3;
/** In characters. */
const OPENING = 480;

export function newestIds(slots: Slots, ids: ArrayLike<number>, count: number): number[] {
  const times = new Float64Array(slots.size);
  for (let at = 0; at < ids.length; at++) times[ids[at] ?? 0] = slots.at(ids[at] ?? 0);
  return topIds(ids, times, count, slots.compare).sort(slots.compare);
}

function within(periods: PassageQuery["periods"], slots: Slots, ids: ArrayLike<number>): number[] {
  const dated: number[] = [];
  for (let place = 0; place < ids.length; place++) {
    const id = ids[place] ?? 0;
    const at = slots.at(id);
    if (periods.some(({ start, end }) => at >= start && at < end)) dated.push(id);
  }
  return dated;
}

function messagesAround(connection: Connection, slots: Slots, ids: number[], reach: number) {
  const spans = ids
    .filter((id) => reach > 0 && slots.isMessage(id))
    .map((id) => [slots.item(id), slots.position(id) - reach, slots.position(id) + reach]);
  if (spans.length === 0) return [];
  return parseIds(
    connection.value(
      `SELECT group_concat(passages.id) FROM json_each(?) AS span CROSS JOIN passages
       ON item = span.value ->> 0 AND position BETWEEN span.value ->> 1 AND span.value ->> 2`,
      JSON.stringify(spans),
    ),
  );
}

function messagesOf(connection: Connection, ids: number[]): Record<number, [string, string]> {
  const json = connection.value<string>(
    `SELECT json_group_object(CAST(passages.id AS TEXT), json_array(speaker, substr(text, 1, ${OPENING})))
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
  { words, periods, depth, surroundings }: PassageQuery,
): Candidates {
  const { connection, slots, scope, scan } = source;
  const keywords = scoreKeywords(source.usesOf, slots, scope, words);
  const { matched, bm25, coverage, itemBm25 } = keywords;
  const byWords = topIds(matched, bm25, depth, slots.compare);
  const near = new Set(scan?.nearest(scope.ids, depth));
  const best = (ids: Iterable<number>, score: (id: number) => number | undefined) =>
    [...ids]
      .sort((a, b) => (score(b) ?? 0) - (score(a) ?? 0) || slots.compare(a, b))
      .slice(0, Math.ceil(depth * SURROUNDED_SHARE));
  const seeds = [...best(byWords, (id) => bm25[id]), ...best(near, (id) => scan?.cosines.get(id))];
  const chosen = new Set([...byWords, ...messagesAround(connection, slots, seeds, surroundings)]);

  if (periods.length > 0) {
    const dated = within(periods, slots, scope.ids);
    for (const id of topIds(within(periods, slots, matched), bm25, depth, slots.compare))
      chosen.add(id);
    for (const id of newestIds(slots, dated, depth)) chosen.add(id);
    for (const id of scan?.nearest(dated, depth) ?? []) near.add(id);
  }

  const ids = [...new Set([...chosen, ...near])].filter((id) => scope.allowed[id]);
  scan?.measure(ids);
  const messages = messagesOf(
    connection,
    ids.filter((id) => slots.isMessage(id)),
  );
  const files = filesOf(
    connection,
    ids.filter((id) => !slots.isMessage(id)),
  );
  return {
    medianCosine: scan?.median(scope.ids) ?? 0,
    rarities: keywords.rarities,
    candidates: ids.sort(slots.compare).map((id) => ({
      id,
      item: slots.item(id),
      position: slots.position(id),
      at: slots.at(id),
      length: slots.length(id),
      speaker: messages[id]?.[0],
      opening: messages[id]?.[1] ?? "",
      file: files[id],
      held: keywords.held[id] ?? 0,
      bm25: bm25[id] ?? 0,
      coverage: coverage[id] ?? 0,
      itemBm25: itemBm25[slots.item(id)] ?? 0,
      cosine: scan?.cosines.get(id),
      near: near.has(id),
    })),
  };
}
