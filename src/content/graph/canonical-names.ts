import { foldName } from "../../core/indexing/fold-name.js";
import type { Entity } from "../../core/items/item.js";
import type { Decisions } from "./graph-file.js";

/** Each folded alias with the one name that claims it. An alias that two claim stands for neither. */
function soleClaims(declared: Entity[], keyOf: (name: string) => string): [string, string][] {
  const claims = new Map<string, Set<string>>();
  for (const { name, aliases = [] } of declared) {
    for (const alias of aliases.map(foldName)) {
      claims.set(alias, (claims.get(alias) ?? new Set<string>()).add(keyOf(name)));
    }
  }
  return [...claims].flatMap(([alias, [owner, ...rivals]]) =>
    owner !== undefined && rivals.length === 0 ? [[alias, owner] as [string, string]] : [],
  );
}

/** Gives the key of the entity that a name stands for, after merges and then aliases. */
export function canonicalNames(declared: Entity[], merges: Decisions["merges"]) {
  const parents = new Map<string, string>();
  function keyOf(name: string): string {
    const trail: string[] = [];
    let key = foldName(name);
    for (let up = parents.get(key); up !== undefined; up = parents.get(key)) {
      trail.push(key);
      key = up;
    }
    for (const step of trail) parents.set(step, key);
    return key;
  }
  const join = (name: string, into: string) => {
    const [from, to] = [keyOf(name), keyOf(into)];
    if (from !== to) parents.set(from, to);
  };
  for (const { name, into } of merges) join(name, into);
  for (const [alias, owner] of soleClaims(declared, keyOf)) join(alias, owner);
  return keyOf;
}
