import type { Hit } from "../../search/hit.js";
import { readQuestion } from "../../search/question.js";
import { textTerms } from "../../text/words/terms.js";

/**
 * A search scales its scores to its own best hit, so a poor best would tie with a good one. This
 * measures every hit alike: by the query's words in it, the rarer among all hits the more, and by
 * its similarity if every search gave that.
 */
function strengthOf(query: string, lists: Hit[][]): (hit: Hit) => number {
  const all = lists.flat();
  const terms = new Map(
    all.map((hit) => [
      hit,
      new Set(textTerms(`${hit.title} ${hit.speaker ?? ""} ${hit.text}`).terms),
    ]),
  );
  const words = readQuestion(query, Date.now()).words.map(({ forms }) => {
    const holders = new Set(all.filter((hit) => forms.some((form) => terms.get(hit)?.has(form))));
    return { holders, weight: Math.log(1 + all.length / Math.max(1, holders.size)) };
  });
  const whole = words.reduce((sum, { weight }) => sum + weight, 0) || 1;
  const byMeaning = lists.every((hits) => hits.some((hit) => hit.similarity !== undefined));
  return (hit) => {
    const held = words.reduce((sum, word) => sum + (word.holders.has(hit) ? word.weight : 0), 0);
    return byMeaning ? (held / whole + (hit.similarity ?? 0)) / 2 : held / whole;
  };
}

/** One ranking of several. Each keeps its own order, and a passage that two have stands once. */
export function mergeHits(given: Hit[][], query: string | undefined, limit: number): Hit[] {
  const lists = given.filter((hits) => hits.length > 0);
  if (lists.length < 2) return lists.flat();
  const strength = query ? strengthOf(query, lists) : () => 0;
  const ranked = lists.flatMap((hits) => {
    const scores = hits.map(strength).sort((a, b) => b - a);
    return hits.map((hit, at) => ({ at, hit: { ...hit, score: Number(scores[at]?.toFixed(4)) } }));
  });
  ranked.sort((a, b) =>
    query ? b.hit.score - a.hit.score || a.at - b.at : Date.parse(b.hit.at) - Date.parse(a.hit.at),
  );
  const seen = new Set<string>();
  return ranked
    .map(({ hit }) => hit)
    .filter(({ ref, text }) => !seen.has(ref + text) && seen.add(ref + text))
    .slice(0, limit);
}
