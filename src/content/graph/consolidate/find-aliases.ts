import { alikeNames, nameBlocks } from "../../../core/indexing/similar-names.js";
import type { GraphEntity } from "../model.js";
import type { Suggestion } from "./plan.js";
import { addTo, type Ties } from "./ties.js";

/** A key that more names share says nothing, and comparing them all would take quadratic time. */
const LARGEST_BLOCK = 40;
/** Likenesses from which a name is a variant, and from which it differs only in form. */
const VARIANT = 0.8;
const SAME_LETTERS = 0.93;

/** Agents name types freely, so "DATABASE" may be "TECHNOLOGY". Only these sorts are kept apart. */
const sorts = {
  person: /^(person|people|user|contact|employee)$/i,
  organization: /^(organi[sz]ation|org|company|client|customer|vendor|team)$/i,
  place: /^(place|location|geo|city|country|region)$/i,
};
const sortOf = ({ type }: GraphEntity) =>
  type && (Object.entries(sorts).find(([, words]) => words.test(type))?.[0] ?? "thing");

function suggest(ties: Ties, keep: GraphEntity, merge: GraphEntity): Suggestion | undefined {
  const likeness = alikeNames(keep.name, merge.name);
  // A record that relates two entities says that they are two.
  if (likeness === 0 || ties.of(keep).has(merge)) return undefined;
  const known = new Set([sortOf(keep), sortOf(merge)].filter(Boolean));
  if (known.size > 1 || (known.has("person") && likeness < SAME_LETTERS)) return undefined;
  const isNear = ties.shareNeighbour(keep, merge);
  if (likeness < VARIANT && !isNear) return undefined;
  const typesDiffer =
    keep.type && merge.type && keep.type.toLowerCase() !== merge.type.toLowerCase();
  return {
    plan: { kind: "merge_aliases", keep: keep.name, merge: merge.name },
    title: `Merge "${merge.name}" into "${keep.name}"`,
    reason: `"${merge.name}" and "${keep.name}" look like two names for one thing${isNear ? ", and are related to the same entity" : ""}.`,
    confidence: likeness + (isNear ? 0.05 : 0) - (typesDiffer ? 0.15 : 0),
    evidence: [merge, keep].flatMap(({ records }) => records.slice(0, 2).map(({ ref }) => ref)),
  };
}

/** Each name is merged into the most used of those that it is like. */
export function findAliases(ties: Ties): Suggestion[] {
  const byUse = ties.entities.toSorted(
    (a, b) => b.records.length - a.records.length || b.name.length - a.name.length,
  );
  const blocks = new Map<string, GraphEntity[]>();
  const found: Suggestion[] = [];
  for (const entity of byUse) {
    const keys = nameBlocks(entity.name);
    const rivals = new Set(keys.flatMap((key) => blocks.get(key)?.slice(0, LARGEST_BLOCK) ?? []));
    const [best] = [...rivals]
      .flatMap((rival) => suggest(ties, rival, entity) ?? [])
      .sort((a, b) => b.confidence - a.confidence);
    if (best) found.push(best);
    else for (const key of keys) addTo(blocks, key, entity);
  }
  return found;
}
