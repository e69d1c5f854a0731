import type { Candidate } from "../storage/passage-index.js";
import type { Question } from "./question.js";
import type { Scored } from "./spread-out.js";

/** A passage states the point that is asked about if it holds this share of the query. */
const LEAST_COVERAGE = 0.5;
const PLACES = 3;
/** Keeps the two apart where only scores are compared, as beside a server's hits. */
const STEP = 0.001;
/** Records that are closer in time were likely saved together, in an order that says nothing. */
const LEAST_GAP = 3_600_000;

function isLater(one: Candidate, than: Candidate): boolean {
  if (one.item !== than.item) return one.at - than.at >= LEAST_GAP;
  return one.speaker !== undefined && one.position > than.position;
}

/** A file's time is that of its last save or clone, not of what it says. */
const restates = (one: Candidate, best: Candidate) =>
  one.speaker === best.speaker &&
  one.file === undefined &&
  (one.held & best.held) === best.held &&
  (best.asks || !one.asks) &&
  isLater(one, best);

/**
 * Of statements on one point, the latest is likeliest to hold. So near the top, a hit gives its place
 * to a later one that is within `reach` of it and has all of the query's words that it has.
 */
export function laterFirst(ranked: Scored[], question: Question, reach: number): Scored[] {
  if (question.asksOfPast) return ranked;
  const ordered = [...ranked];
  for (let place = 0; place < PLACES; place++) {
    const hit = ordered[place];
    if (!hit || hit.candidate.coverage < LEAST_COVERAGE) continue;
    const latest = ordered
      .slice(place + 1)
      .filter(
        ({ candidate, score }) => hit.score - score < reach && restates(candidate, hit.candidate),
      )
      .reduce((last, one) => (isLater(one.candidate, last.candidate) ? one : last), hit);
    if (latest === hit) continue;
    ordered.splice(ordered.indexOf(latest), 1);
    ordered.splice(
      place,
      1,
      { ...latest, score: hit.score },
      { ...hit, score: Math.max(hit.score - STEP, ordered[place + 1]?.score ?? 0) },
    );
    place++;
  }
  return ordered;
}
