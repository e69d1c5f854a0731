import { join, relative, sep } from "node:path";
import { presentAll } from "../content/records/present.js";
import type { Session } from "../core/access/session.js";
import { writeFileRef } from "../core/items/file-ref.js";
import { type Item, recordTypes, type StoredItem } from "../core/items/item.js";
import { itemOf } from "../core/items/lookup.js";
import { idOf } from "../core/items/refs.js";
import { hasOwnTitle, titleFrom } from "../core/items/titles.js";
import { isWithin } from "../core/workspace/paths.js";
import { type Project, projectOf } from "../core/workspace/project.js";
import type { FoundPassage } from "../storage/passage-index.js";
import { placeIn } from "../text/places.js";
import type { Hit } from "./hit.js";
import type { Ranked } from "./ranking.js";
import { snippetOf } from "./snippet.js";

export type Match = FoundPassage & Pick<Ranked, "score"> & Partial<Ranked>;

const isRecord = (item: StoredItem) => recordTypes.some((type) => type === item.type);

function evidenceFields({ evidence, noEvidence }: Item): Partial<Hit> {
  const changed = evidence.some(({ state }) => state === "changed" || state === "missing");
  return { evidence, ...(changed && { evidenceChanged: true }), ...(noEvidence && { noEvidence }) };
}

function toHit(match: Match, item: StoredItem, words: string[][]): Hit {
  const { message, speaker, similarity, firstLine, lastLine } = match;
  return {
    ref: message === null ? item.ref : `msg:${idOf(item.ref)}/${message}`,
    type: message === null ? item.type : "message",
    brain: item.brain,
    title: item.title,
    text: match.text,
    snippet: snippetOf(match.text, words, match.closestAt),
    score: Number(match.score.toFixed(4)),
    at: new Date(match.at).toISOString(),
    status: item.status,
    ...(similarity !== undefined && { similarity }),
    ...(match.weak && { weak: true }),
    path: item.path,
    ...(firstLine !== null && lastLine !== null && { lines: [firstLine, lastLine] }),
    ...(speaker === null ? placeIn(match.lead) : { speaker }),
    ...(item.status === "proposed" && { unreviewed: true }),
    ...(item.package && { package: item.package }),
    ...(item.outside && { outside: true }),
    ...(item.pinned && { pinned: true }),
    ...(item.metadata && { metadata: item.metadata }),
  };
}

/** A snippet is cut from masked text, since the cut may drop what gives a secret away. */
async function masked(found: { match: Match; item: StoredItem }[]) {
  const { mask, partMasker } = await import("../text/secrets/mask.js");
  const maskers = new Map<string, (part: string) => string>();
  return found.map(({ match, item }) => {
    const inItem = maskers.get(item.path) ?? partMasker(item.text);
    maskers.set(item.path, inItem);
    const title = hasOwnTitle(item) ? mask(item.title) : titleFrom(mask(item.text));
    return {
      match: { ...match, text: inItem(match.text), lead: mask(match.lead) },
      item: { ...item, title },
    };
  });
}

/** Gives a hit in an indexed file its place, and a ref that opens just that place for this caller. */
function placeInFile(hit: Hit, folder: string, project?: Project): Hit {
  const file = join(folder, hit.title);
  const inProject = project && isWithin(project.checkout, file);
  const path = (inProject ? relative(project.checkout, file) : file).replaceAll(sep, "/");
  const page = /\.pdf$/i.test(file) ? hit.page : undefined;
  return { ...hit, ref: writeFileRef({ path, lines: hit.lines, page }), path: hit.title, folder };
}

/** Turns passages into hits, with the present state of each record's evidence. */
export async function presentHits(
  session: Session,
  matches: Match[],
  words: string[][],
  forModel = session.agent !== undefined,
): Promise<Hit[]> {
  const stored = matches.map((match) => ({ match, item: itemOf(match) }));
  const found = forModel && stored.length > 0 ? await masked(stored) : stored;
  const records = await presentAll(session, found.map(({ item }) => item).filter(isRecord));
  const byPath = new Map(records.map((record) => [record.path, evidenceFields(record)]));
  const project = found.some(({ item }) => item.folder) ? await projectOf(session) : undefined;
  return found.map(({ match, item }) => {
    const hit = { ...toHit(match, item, words), ...byPath.get(item.path) };
    return item.folder ? placeInFile(hit, item.folder, project) : hit;
  });
}
