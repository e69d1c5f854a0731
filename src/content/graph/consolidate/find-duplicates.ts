import type { Session } from "../../../core/access/session.js";
import { foldName } from "../../../core/indexing/fold-name.js";
import { exactParts, plainWording } from "../../../core/items/gist.js";
import type { StoredItem } from "../../../core/items/item.js";
import { labelName } from "../../../core/items/refs.js";
import { hasOwnTitle } from "../../../core/items/titles.js";
import { linksAt } from "../../related/relations.js";
import type { Graph } from "../model.js";
import type { Suggestion } from "./plan.js";
import { addTo } from "./ties.js";

/** Records of one wording that differ in subject or title are compared with this many at most. */
const MOST_RIVALS = 20;
const FILLERS = new Set(
  "a an the that really very also actually currently indeed simply".split(" "),
);
const CONTRACTIONS: [RegExp, string][] = [
  [/\b(can't|cannot)/gi, "can not"],
  [/\bwon't/gi, "will not"],
  [/n't\b/gi, " not"],
  [/'re\b/gi, " are"],
  [/'ve\b/gi, " have"],
  [/'ll\b/gi, " will"],
  [/\b(it|he|she|that|there)'s\b/gi, "$1 is"],
  [/ & /g, " and "],
];
/** "On Fridays, Kai rests" is "Kai rests on Fridays". */
const OPENING = /^((?:on|in|at|for|since|during|after|before|every) [^,.]{1,60}), (.+)$/i;
/** A number with its sign and separators, a word, or a symbol that is more than punctuation. */
const TOKEN = /(?<![\p{L}\p{N}])[-−.]?\p{N}+(?:[.,:]\p{N}+)*|[\p{L}\p{M}\p{N}]+|!=|[\p{S}%#?@/]/gu;

/** The words that carry a text's meaning, in order: who owes whom depends on it. */
function wordsOf(text: string, graph: Graph): string[] {
  const spelled = CONTRACTIONS.reduce(
    (plain, [short, long]) => plain.replace(short, long),
    plainWording(text.replaceAll("`", "")),
  );
  const tokens = spelled.replace(OPENING, "$2 $1").match(TOKEN) ?? [];
  // The "A" of "plan A" is a name.
  return tokens
    .filter((token, at) => !FILLERS.has(token.toLowerCase()) || (token === "A" && at > 0))
    .map((token) => graph.names.get(foldName(token)) ?? token.toLowerCase());
}

function isAboutTheSame(a: StoredItem, b: StoredItem, graph: Graph): boolean {
  const differs = (["subject", "project", "occurred", "scope"] as const).some((key) => {
    const [ours, theirs] = [a[key], b[key]];
    return ours && theirs && foldName(labelName(ours)) !== foldName(labelName(theirs));
  });
  const titleAdds = (one: StoredItem, other: StoredItem) => {
    const said = new Set([...wordsOf(other.title, graph), ...wordsOf(other.text, graph)]);
    return hasOwnTitle(one) && wordsOf(one.title, graph).some((word) => !said.has(word));
  };
  const namesMore = (one: StoredItem, other: StoredItem) => {
    const keys = (item: StoredItem) =>
      (item.entities ?? []).map(({ name }) => graph.names.get(foldName(name)));
    const theirs = new Set(keys(other));
    return keys(one).some((key) => !theirs.has(key));
  };
  if (differs || (titleAdds(a, b) && titleAdds(b, a))) return false;
  return !(namesMore(a, b) && namesMore(b, a));
}

const sortOf = (item: StoredItem) => (item.type === "fact" ? item.kind : item.type);

const claimOf = (item: StoredItem, graph: Graph) =>
  [sortOf(item), ...wordsOf(item.text, graph), ...exactParts(item.text.replaceAll("`", ""))].join(
    " ",
  );

/** The pairs among these that the judge of relations is sure say the same, the older first. */
export async function paraphrases(session: Session, records: StoredItem[], graph: Graph) {
  const byRef = new Map(records.map((item) => [item.ref, item]));
  return (await linksAt(session, "newer", [...byRef.keys()])).flatMap(({ older, newer, sure }) => {
    const [keep, merge] = [byRef.get(older), byRef.get(newer)];
    const isPair =
      sure && keep && merge && sortOf(keep) === sortOf(merge) && isAboutTheSame(keep, merge, graph);
    return isPair ? [{ keep, merge }] : [];
  });
}

export const saySame = async (session: Session, a: StoredItem, b: StoredItem, graph: Graph) =>
  (claimOf(a, graph) === claimOf(b, graph) && isAboutTheSame(a, b, graph)) ||
  (await paraphrases(session, [a, b], graph)).length > 0;

/** The proposal outlives records that are forgotten, so it holds none of their words. */
const merging = (
  keep: StoredItem,
  merge: StoredItem,
  alike: string,
  confidence: number,
): Suggestion => ({
  plan: { kind: "merge_duplicates", keep: keep.ref, merge: merge.ref },
  title: `Merge ${merge.ref} into ${keep.ref}`,
  reason: `The two ${alike}. ${keep.ref} would supersede the other, and gain its evidence, tags, links and entities.`,
  confidence,
  evidence: [keep.ref, merge.ref],
});

/** `records` are oldest first, and the oldest is kept, unless only a later one has a title. */
export async function findDuplicates(session: Session, records: StoredItem[], graph: Graph) {
  const claims = new Map<string, StoredItem[]>();
  const found: Suggestion[] = [];
  const titled = records.filter(hasOwnTitle);
  for (const item of [...titled, ...records.filter((one) => !hasOwnTitle(one))]) {
    const claim = claimOf(item, graph);
    const keep = claims
      .get(claim)
      ?.slice(-MOST_RIVALS)
      .find((earlier) => isAboutTheSame(earlier, item, graph));
    if (!keep) {
      addTo(claims, claim, item);
      continue;
    }
    const isApart = keep.category !== item.category;
    const alike = `say the same thing in nearly the same words${isApart ? ", in different folders" : ""}`;
    found.push(merging(keep, item, alike, isApart ? 0.8 : 0.95));
  }
  const taken = new Set(found.flatMap(({ evidence }) => evidence));
  for (const { keep, merge } of await paraphrases(session, records, graph)) {
    if (taken.has(keep.ref) || taken.has(merge.ref)) continue;
    taken.add(keep.ref).add(merge.ref);
    found.push(merging(keep, merge, "seem to say the same thing in other words", 0.6));
  }
  return found;
}
