import { DEFAULT_MODEL } from "../models/embeddings.js";
import type { Candidate, Candidates } from "../storage/passage-index.js";

/**
 * A hit is weak if its cosine, with `words` times the share of the query that it holds, is under the
 * bar. docs/benchmarks.md says how the default model's were chosen. Another model's cosines have no
 * known scale, so its bar is one that few models put a true match under.
 */
const DEFAULT_RULE = { bar: 0.68, words: 0.1 };
const CAUTIOUS_RULE = { bar: 0.3, words: 1.5 };
/** A name or a number is found by its words, however little it sways a vector. */
const ALL_WORDS = 0.99;

function isWeak({ cosine, coverage }: Candidate, model: string | undefined): boolean {
  const isKnown = cosine !== undefined && model?.startsWith(DEFAULT_MODEL);
  const { bar, words } = isKnown ? DEFAULT_RULE : CAUTIOUS_RULE;
  return coverage < ALL_WORDS && (cosine ?? 0) + words * coverage < bar;
}

/** A reply is as good as the question before it, with which it may share no word. */
export function weakAmong({ candidates }: Candidates, model: string | undefined) {
  const replies = new Set(
    candidates
      .filter((one) => one.asks && !isWeak(one, model))
      .map(({ item, position }) => `${item} ${position + 1}`),
  );
  return (one: Candidate) => isWeak(one, model) && !replies.has(`${one.item} ${one.position}`);
}
