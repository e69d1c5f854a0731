import type { Candidate, Candidates } from "../storage/passage-index.js";
import { textTerms } from "../text/terms.js";
import type { Question } from "./question.js";
import { similarityOf } from "./similarity.js";

/** How many candidates each kind of match gives, when fewer hits than that are asked for. */
export const DEPTH = 100;

/** The weight of words beside meaning, reached once a passage covers this much of the query. */
const KEYWORD_WEIGHT = 0.5;
const FULL_COVERAGE = 0.5;
/** Among a few passages the median is close to the best, which would blow up small differences. */
const LEAST_COSINE_SPREAD = 0.1;
/** Keeps the passages below the median in the order of their cosines. */
const COSINE_TRACE = 0.01;

/** What a message gains from the one at each offset. */
const NEIGHBOURS = [
  { offset: -1, weight: 0.4 },
  { offset: 1, weight: 0.2 },
  { offset: -2, weight: 0.2 },
  { offset: 2, weight: 0.2 },
];
export const SURROUNDINGS = Math.max(...NEIGHBOURS.map(({ offset }) => Math.abs(offset)));
/** A message of more content words than this leans less on its neighbours. */
const SHORT_MESSAGE = 20;
const CONVERSATION_WEIGHT = 0.4;
const SPEAKER_BONUS = 0.35;
/** Stands in for the neighbours and the conversation that a record or a chunk does not have. */
const STANDALONE_GAIN = 0.8;
const DATE_BONUS = 0.6;
/** Each further chunk of one text counts this much of the one before. */
const REPEAT_DECAY = 0.9;

export interface Ranked {
  id: number;
  score: number;
  similarity: number | undefined;
}

interface Scored extends Candidate {
  score: number;
}

const largest = (candidates: Candidate[], value: (candidate: Candidate) => number | undefined) =>
  candidates.reduce((most, candidate) => Math.max(most, value(candidate) ?? 0), 0);

const byScore = (a: Scored, b: Scored) => b.score - a.score;

/** Words mislead when no passage holds much of the query, as across languages. */
const keywordWeight = (bestCoverage: number) =>
  KEYWORD_WEIGHT * Math.min(1, bestCoverage / FULL_COVERAGE);

/** Blends words and meaning, each scaled to its best, into a score from 0 to about 1. */
function fuse({ candidates, medianCosine }: Candidates): Scored[] {
  const bestBm25 = largest(candidates, (one) => one.bm25) || 1;
  const bestCosine = largest(candidates, (one) => one.cosine);
  const spread = Math.max(bestCosine - medianCosine, LEAST_COSINE_SPREAD);
  const weight = bestCosine > 0 ? keywordWeight(largest(candidates, (one) => one.coverage)) : 1;
  return candidates.map((candidate) => {
    const { bm25, cosine, coverage } = candidate;
    const words = bm25 / bestBm25;
    // A passage that still waits for its vector is judged by its words.
    const meaning =
      cosine === undefined
        ? words * coverage
        : Math.max(0, 1 - (bestCosine - cosine) / spread) + COSINE_TRACE * cosine;
    return { ...candidate, score: weight * words + (1 - weight) * meaning };
  });
}

function speakerTest({ words }: Question): (speaker: string) => boolean {
  const asked = new Set(words.flatMap((word) => word.forms));
  const known = new Map<string, boolean>();
  return (speaker) => {
    const named = known.get(speaker) ?? textTerms(speaker).terms.some((term) => asked.has(term));
    known.set(speaker, named);
    return named;
  };
}

/** A message gains from those around it, from its conversation, and from who said it. */
function addStructure(scored: Scored[], question: Question): Scored[] {
  const scores = new Map(scored.map((one) => [`${one.item} ${one.position}`, one.score]));
  const bestItem = largest(scored, (one) => one.itemBm25) || 1;
  const isNamed = speakerTest(question);
  return scored.map((one) => {
    if (one.speaker === undefined) return { ...one, score: one.score * (1 + STANDALONE_GAIN) };
    let around = 0;
    for (const { offset, weight } of NEIGHBOURS) {
      around += weight * (scores.get(`${one.item} ${one.position + offset}`) ?? 0);
    }
    const gain =
      around * Math.min(1, SHORT_MESSAGE / Math.max(one.length, 1)) +
      (CONVERSATION_WEIGHT * one.itemBm25) / bestItem +
      (isNamed(one.speaker) ? SPEAKER_BONUS : 0);
    return { ...one, score: one.score + gain };
  });
}

/** Keeps one long text from filling the list. Takes and gives candidates best first. */
function spreadOut(scored: Scored[]): Scored[] {
  const seen = new Map<number, number>();
  const decayed = scored.map((one) => {
    if (one.speaker !== undefined) return one;
    const earlier = seen.get(one.item) ?? 0;
    seen.set(one.item, earlier + 1);
    return { ...one, score: one.score * REPEAT_DECAY ** earlier };
  });
  return decayed.sort(byScore);
}

function similarityIfNear({ near, cosine }: Candidate, model: string | undefined) {
  if (!near || cosine === undefined || model === undefined) return undefined;
  return similarityOf(cosine, model) || undefined;
}

/** By cosine alone. Sorts are stable, so ties keep the candidates' order, newest first. */
export function rankByMeaning({ candidates }: Candidates, model: string): Ranked[] {
  return candidates
    .map((one) => ({
      id: one.id,
      score: one.cosine ?? 0,
      similarity: similarityIfNear(one, model),
    }))
    .filter((one) => one.similarity !== undefined)
    .sort((a, b) => b.score - a.score);
}

/** By words, by meaning if there is a `model`, by structure and by the dates that were asked for. */
export function rank(found: Candidates, question: Question, model: string | undefined): Ranked[] {
  const isDated = ({ at }: Candidate) =>
    question.periods.some(({ start, end }) => at >= start && at < end);
  const isMatch = (one: Candidate) => one.bm25 > 0 || similarityIfNear(one, model) !== undefined;
  // A date alone finds a passage only when the rest of the query finds nothing in that time.
  const byDateAlone = !found.candidates.some((one) => isDated(one) && isMatch(one));
  const scored = addStructure(fuse(found), question)
    .filter((one) => isMatch(one) || (byDateAlone && isDated(one)))
    .map((one) => (isDated(one) ? { ...one, score: one.score + DATE_BONUS } : one));
  return spreadOut(scored.sort(byScore)).map((one) => ({
    id: one.id,
    score: one.score,
    similarity: similarityIfNear(one, model),
  }));
}
