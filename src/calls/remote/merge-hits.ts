import type { Hit } from "../../search/hit.js";

/**
 * One ranking of several, by `scores` or, without them, newest first. Each list keeps its own order,
 * and a passage that two have stands once.
 */
export function mergeHits(lists: Hit[][], scores: number[][] | undefined, limit: number): Hit[] {
  const ranked = lists.flatMap((hits, place) =>
    hits.map((hit, at) => ({
      at,
      hit: { ...hit, score: Number((scores?.[place]?.[at] ?? 0).toFixed(4)) },
    })),
  );
  ranked.sort((a, b) =>
    scores ? b.hit.score - a.hit.score || a.at - b.at : Date.parse(b.hit.at) - Date.parse(a.hit.at),
  );
  const seen = new Set<string>();
  return ranked
    .map(({ hit }) => hit)
    .filter(({ ref, text }) => !seen.has(ref + text) && seen.add(ref + text))
    .slice(0, limit);
}
