import type { Candidate, Candidates } from "../storage/passage-index.js";
import { periodFor } from "../text/dates/time-zone.js";
import { rankCodeFolders, tradePlaces } from "./file-ranking.js";
import { laterFirst } from "./later-first.js";
import { trustInWords } from "./matches.js";
import type { Question } from "./question.js";
import { readSignals, type Signals, TOLD_WITHIN } from "./signals.js";
import { similarityOf } from "./similarity.js";
import { byScore, MOST_REPEATS, type Scored, spreadOut } from "./spread-out.js";
import { weakAmong } from "./weak.js";
import { FILE_WEIGHTS, type FileWeights, WEIGHTS, type Weights } from "./weights.js";

/** How many candidates each kind of match gives, when fewer hits than that are asked for. */
export const DEPTH = 100;
/** How many messages on each side of a good match are looked at. */
const SURROUNDINGS = 2;

export interface Ranked extends Pick<Candidate, "id" | "closestAt"> {
  score: number;
  similarity: number | undefined;
  weak: boolean;
}

/** What the index must look up for `rank`. */
export function wantedFor({ words, periods }: Question) {
  return {
    words: words.map((word) => word.forms),
    periods: periods.map(({ start, end, clock }) => ({
      start: Math.min(start, clock.start),
      end: end + TOLD_WITHIN,
    })),
    surroundings: SURROUNDINGS,
  };
}

/** Penalties are counted as bonuses for their absence, so that no score is below 0. */
function scorer(weights: Weights, trust: number): (signals: Signals) => number {
  const { repeat, doubt, later: _, ...plain } = weights;
  const forWords = 1 - doubt * (1 - trust);
  const scaled = Object.entries({
    ...plain,
    words: plain.words * forWords,
    introduces: plain.introduces * forWords,
    itemWords: plain.itemWords * forWords,
    windowWords: plain.windowWords * forWords,
  }) as [keyof Signals, number][];
  const base = scaled.reduce(
    (sum, [, weight]) => sum - Math.min(0, weight),
    -repeat * MOST_REPEATS,
  );
  return (signals) => {
    let score = base;
    for (const [name, weight] of scaled) score += weight * signals[name];
    return score;
  };
}

function similarityIfNear({ near, cosine }: Candidate, model: string | undefined) {
  if (!near || cosine === undefined || model === undefined) return undefined;
  return similarityOf(cosine, model) || undefined;
}

const toRanked =
  (model: string | undefined, isWeak: (candidate: Candidate) => boolean) =>
  ({ candidate, score }: Scored): Ranked => ({
    id: candidate.id,
    score,
    closestAt: candidate.closestAt,
    similarity: similarityIfNear(candidate, model),
    weak: isWeak(candidate),
  });

/** By cosine alone. */
export function rankByMeaning(found: Candidates, model: string): Ranked[] {
  return found.candidates
    .filter((candidate) => similarityIfNear(candidate, model) !== undefined)
    .map((candidate) => ({ candidate, score: candidate.cosine ?? 0 }))
    .sort(byScore)
    .map(toRanked(model, weakAmong(found, model)));
}

/** By words, by meaning if there is a `model`, by structure and by the dates that were asked for. */
export function rank(
  found: Candidates,
  question: Question,
  model: string | undefined,
  weights: Weights = WEIGHTS,
  fileWeights: FileWeights = FILE_WEIGHTS,
): Ranked[] {
  const isDated = ({ at }: Candidate) =>
    question.periods.some((period) => {
      const { start, end } = periodFor(at, period);
      return at >= start && at < end;
    });
  const isMatch = (one: Candidate) => one.bm25 > 0 || similarityIfNear(one, model) !== undefined;
  // A date alone finds a passage only when the rest of the query finds nothing in that time.
  const byDateAlone = !found.candidates.some((one) => isDated(one) && isMatch(one));
  const scoreOf = scorer(weights, trustInWords(found, question));
  const scored = readSignals(found, question)
    .filter(
      ({ candidate, signals }) =>
        isMatch(candidate) ||
        (model !== undefined && signals.answer > 0) ||
        (byDateAlone && isDated(candidate)),
    )
    .map(({ candidate, signals }) => ({ candidate, score: scoreOf(signals) }));
  const files = rankCodeFolders(scored, found, question, fileWeights);
  const ordered = laterFirst(spreadOut(scored, weights.repeat), question, weights.later);
  const isWeak = weakAmong(found, model);
  return tradePlaces(ordered, files).map(toRanked(model, (one) => isWeak(one) && !isDated(one)));
}
