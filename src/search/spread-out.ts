import type { Candidate } from "../storage/passage-index.js";

/** Past this many better hits from one text or conversation, a further one loses no more. */
export const MOST_REPEATS = 10;

export interface Scored {
  candidate: Candidate;
  score: number;
}

/** Sorts are stable, so ties keep the candidates' order, newest first. */
export const byScore = (a: { score: number }, b: { score: number }) => b.score - a.score;

/** Sorts, and keeps one text or conversation from filling the list. */
export function spreadOut(scored: Scored[], repeat: number): Scored[] {
  const seen = new Map<number, number>();
  const lowered = scored.toSorted(byScore).map(({ candidate, score }) => {
    const earlier = seen.get(candidate.item) ?? 0;
    seen.set(candidate.item, earlier + 1);
    return { candidate, score: score + repeat * Math.min(earlier, MOST_REPEATS) };
  });
  return lowered.sort(byScore);
}
