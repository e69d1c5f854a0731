import type { StoredItem } from "../../core/items/item.js";
import { hasOwnTitle } from "../../core/items/titles.js";
import { queryTerms } from "../../text/words/terms.js";

export const NEIGHBOURS = 8;

export interface Statement {
  text: string;
  vector?: Float32Array | undefined;
}

export const statementOf = (item: StoredItem): Statement => ({
  text: (hasOwnTitle(item) ? `${item.title}\n${item.text}` : item.text).slice(0, 1000),
});

const wordsOf = ({ text }: Statement) =>
  new Set(queryTerms(text).flatMap(({ stop, forms }) => (stop ? [] : (forms[0] ?? []))));

/** The share of their words that two statements have in common. */
export function overlap(a: Statement, b: Statement): number {
  const [ours, theirs] = [wordsOf(a), wordsOf(b)];
  const shared = [...ours].filter((word) => theirs.has(word)).length;
  return (2 * shared) / (ours.size + theirs.size || 1);
}
