import { posix } from "node:path";
import type { Candidates } from "../storage/passage-index.js";
import { namesInLead } from "../text/code/code-lead.js";
import { roleOf } from "../text/code/file-roles.js";
import { textTerms } from "../text/words/terms.js";
import { largest, raritiesOf } from "./matches.js";
import type { Question } from "./question.js";

/** In characters. A term this long stands for those that start with it, as auth does. */
const SHORTEST_PREFIX = 4;

/** An identifier's whole comes first, and then its parts. */
const termsOf = (name: string) => [...new Set(textTerms(name).terms)];

function isAkin(a: string, b: string): boolean {
  if (Math.min(a.length, b.length) < SHORTEST_PREFIX) return a === b;
  return a.startsWith(b) || b.startsWith(a);
}

/** Reads what names and paths say of one query. Each signal runs from 0 to 1. */
export function fileSignals(found: Candidates, { words, roles }: Question) {
  const rarities = raritiesOf(found.holders, found.passages);
  const asked = words.flatMap((word) => word.forms);
  const wholeQuery = rarities.reduce((sum, rarity) => sum + rarity, 0) || 1;

  /** The share of the query that is in the name, times the share of the name that is in the query. */
  function fit(name: string): number {
    const terms = termsOf(name);
    const shared = terms.filter((term) => asked.includes(term));
    if (shared.length === 0) return 0;
    const covered = words.reduce(
      (sum, { forms }, at) =>
        sum + (forms.some((form) => shared.includes(form)) ? (rarities[at] ?? 0) : 0),
      0,
    );
    return (covered / wholeQuery) * (shared.length / terms.length);
  }

  return {
    defines: (lead: string) => largest(namesInLead(lead), fit),
    fileName(path: string): number {
      const [stem = ""] = posix.basename(path).split(".");
      const [whole = "", ...parts] = termsOf(stem);
      if (asked.includes(whole)) return 1;
      const own = parts.length > 0 ? parts : [whole];
      return own.filter((term) => asked.some((form) => isAkin(form, term))).length / own.length;
    },
    aside(path: string) {
      const role = roleOf(path);
      return role !== undefined && !roles.includes(role) ? role : undefined;
    },
  };
}
