import type { Candidate, Candidates } from "../storage/passage-index.js";
import { type LocalPeriod, periodFor } from "../text/dates/time-zone.js";
import { largest, type Match, raritiesOf, rarityOf, scaleMatches } from "./matches.js";
import type { Question } from "./question.js";
import { isAssistant, namedSpeakers } from "./speakers.js";
import type { Weights } from "./weights.js";

const DAY = 86_400_000;
/** People tell of an event in the days after it, and less often just before. */
export const TOLD_WITHIN = 7 * DAY;
const FORETOLD_WITHIN = 2 * DAY;
/** The messages whose words count towards the one at offset 0. */
const WINDOW = [-2, -1, 0, 1];
/** The least share of the query that a window must cover to count in full. */
const FULL_WINDOW = 0.7;
/** In content words. A short message leans on those around it, and a long one speaks for itself. */
const SHORT_MESSAGE = 20;

/** Each runs from 0 to about 1. */
export type Signals = Record<Exclude<keyof Weights, "repeat" | "doubt" | "later">, number>;

interface ItemMatches {
  bestMeaning: number;
  byPosition: Map<number, Match>;
  /** By position, the words of the query that earlier messages hold. */
  saidBefore: Map<number, number>;
}

const share = (part: number, whole: number) => Math.min(1, Math.max(0, part / whole));

const shortness = ({ length }: Candidate) => share(SHORT_MESSAGE, Math.max(length, 1));

function closeness(at: number, period: LocalPeriod): number {
  const { start, end } = periodFor(at, period);
  if (at < start) return Math.exp((at - start) / FORETOLD_WITHIN);
  return at < end ? 1 : Math.exp((end - at) / TOLD_WITHIN);
}

function groupByItem(matches: Match[]): Map<number, ItemMatches> {
  const items = new Map<number, ItemMatches & { said: number }>();
  for (const match of matches.toSorted((a, b) => a.candidate.position - b.candidate.position)) {
    const { item: id, position, speaker, held } = match.candidate;
    const item = items.get(id) ?? {
      bestMeaning: 0,
      said: 0,
      byPosition: new Map(),
      saidBefore: new Map(),
    };
    item.bestMeaning = Math.max(item.bestMeaning, match.meaning);
    item.byPosition.set(position, match);
    item.saidBefore.set(position, item.said);
    if (speaker !== undefined) item.said |= held;
    items.set(id, item);
  }
  return items;
}

/** What a message's speaker, its form and the message before it say of its worth. */
function messageSignals(message: Candidate, before: Match | undefined, question: Question) {
  const byAssistant = isAssistant(message.speaker);
  return {
    answer: before?.candidate.asks
      ? (shortness(message) * shortness(before.candidate) * (before.words + before.meaning)) / 2
      : 0,
    time: Number(question.asksWhen && message.speaksOfTime),
    firstHand: Number(message.isFirstHand && !byAssistant && question.seeks !== "advice"),
    advice: Number(byAssistant && question.seeks === "advice"),
    aboutAsker: Number(byAssistant && question.seeks === "asker"),
  };
}

/** A record or a chunk was written to be kept, so it counts as a message by the right speaker. */
function standaloneSignals({ asksWhen, seeks }: Question) {
  const advice = Number(seeks === "advice");
  return {
    answer: 0,
    time: Number(asksWhen),
    firstHand: 1 - advice,
    advice,
    aboutAsker: 0,
  };
}

export function readSignals(
  found: Candidates,
  question: Question,
): { candidate: Candidate; signals: Signals }[] {
  const matches = scaleMatches(found);
  const rarities = raritiesOf(found.holders, found.passages);
  const items = groupByItem(matches);
  const speakers = namedSpeakers(found.candidates, question);
  const beside = ({ item, position }: Candidate, offset: number) =>
    items.get(item)?.byPosition.get(position + offset);

  const introduced = ({ item, position, held }: Candidate) =>
    held & ~speakers.words & ~(items.get(item)?.saidBefore.get(position) ?? 0);
  const windows = found.candidates.map((candidate) => {
    let { held } = candidate;
    if (candidate.speaker !== undefined) {
      for (const offset of WINDOW) {
        const near = beside(candidate, offset)?.candidate;
        if (near && near.length <= 2 * SHORT_MESSAGE) held |= near.held;
      }
    }
    // The speakers' names are in every window of their conversation.
    return rarityOf(held & ~speakers.words, rarities);
  });
  // One stray word of the query must not count in full just because nothing holds more.
  const wholeQuery = rarityOf(~speakers.words, rarities);
  const fullWindow = Math.max(...windows, wholeQuery * FULL_WINDOW) || 1;
  const bestItem = largest(found.candidates, (one) => one.itemBm25) || 1;

  return matches.map(({ candidate, words, meaning }, at) => ({
    candidate,
    signals: {
      meaning,
      itemMeaning: items.get(candidate.item)?.bestMeaning ?? 0,
      words,
      introduces: rarityOf(introduced(candidate), rarities) / (wholeQuery || 1),
      itemWords: candidate.itemBm25 / bestItem,
      windowWords: (windows[at] ?? 0) / fullWindow,
      speaker: speakers.shareOf(candidate),
      date: largest(question.periods, (period) => closeness(candidate.at, period)),
      ...(candidate.speaker === undefined
        ? standaloneSignals(question)
        : messageSignals(candidate, beside(candidate, -1), question)),
    },
  }));
}
