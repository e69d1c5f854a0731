import type { Candidate, Candidates } from "../storage/passage-index.js";
import { speaksOfTime } from "../text/dates/mentions.js";
import { type LocalPeriod, periodFor } from "../text/dates/time-zone.js";
import { largest, type Match, scaleMatches } from "./matches.js";
import type { Question } from "./question.js";
import { namedSpeakers } from "./speakers.js";
import type { Weights } from "./weights.js";

const DAY = 86_400_000;
/** People tell of an event in the days after it, and less often just before. */
export const TOLD_WITHIN = 7 * DAY;
const FORETOLD_WITHIN = 2 * DAY;
/** The messages whose words count towards the one at offset 0. */
const WINDOW = [-2, -1, 0, 1];
/** The least share of the query that a window must cover to count in full. */
const FULL_WINDOW = 0.7;
/** In content words. */
const SHORT_MESSAGE = 20;
const LONG_MESSAGE = { from: 40, full: 140 };

const QUESTION_MARK = /[?？]/;
const SENTENCE = /[^.!?。！？\n]+[.!?。！？]?/g;

/** Each runs from 0 to about 1. */
export type Signals = Record<Exclude<keyof Weights, "repeat" | "doubt">, number>;

interface ItemMatches {
  bestMeaning: number;
  byPosition: Map<number, Match>;
}

const share = (part: number, whole: number) => Math.min(1, Math.max(0, part / whole));

function closeness(at: number, period: LocalPeriod): number {
  const { start, end } = periodFor(at, period);
  if (at < start) return Math.exp((at - start) / FORETOLD_WITHIN);
  return at < end ? 1 : Math.exp((end - at) / TOLD_WITHIN);
}

/** The share of a text that is in sentences which ask something. */
function askingShare(text: string): number {
  if (!QUESTION_MARK.test(text)) return 0;
  const asked = text.match(SENTENCE)?.filter((sentence) => QUESTION_MARK.test(sentence)) ?? [];
  return asked.reduce((sum, sentence) => sum + sentence.length, 0) / text.length;
}

function groupByItem(matches: Match[]): Map<number, ItemMatches> {
  const items = new Map<number, ItemMatches>();
  for (const match of matches) {
    const item = items.get(match.candidate.item) ?? { bestMeaning: 0, byPosition: new Map() };
    item.bestMeaning = Math.max(item.bestMeaning, match.meaning);
    item.byPosition.set(match.candidate.position, match);
    items.set(match.candidate.item, item);
  }
  return items;
}

export function rarityOf(held: number, rarities: number[]): number {
  let sum = 0;
  for (let bits = held, at = 0; bits !== 0; bits >>>= 1, at++) {
    if (bits & 1) sum += rarities[at] ?? 0;
  }
  return sum;
}

/** What the form of a message, and the message before it, say of its worth. */
function messageSignals(message: Candidate, before: Match | undefined, question: Question) {
  const { length, opening, position } = message;
  const shortness = share(SHORT_MESSAGE, Math.max(length, 1));
  const answers = before && QUESTION_MARK.test(before.candidate.opening);
  const longness = share(length - LONG_MESSAGE.from, LONG_MESSAGE.full - LONG_MESSAGE.from);
  return {
    answer: answers ? (shortness * (before.words + before.meaning)) / 2 : 0,
    time: Number(question.asksWhen && speaksOfTime(opening)),
    onlyAsks: shortness * askingShare(opening),
    brief: 1 - share(length, SHORT_MESSAGE),
    late: position / (position + 2),
    lecture: question.aboutSelf ? longness : 0,
  };
}

/** A record or a chunk counts as a dated message of middling form, so neither buries the other. */
function standaloneSignals({ asksWhen }: Question) {
  return { answer: 0, time: Number(asksWhen), onlyAsks: 0, brief: 0.5, late: 0.5, lecture: 0 };
}

export function readSignals(
  found: Candidates,
  question: Question,
): { candidate: Candidate; signals: Signals }[] {
  const matches = scaleMatches(found);
  const items = groupByItem(matches);
  const speakers = namedSpeakers(found.candidates, question);
  const beside = ({ item, position }: Candidate, offset: number) =>
    items.get(item)?.byPosition.get(position + offset);

  const windows = found.candidates.map((candidate) => {
    let { held } = candidate;
    if (candidate.speaker !== undefined) {
      for (const offset of WINDOW) held |= beside(candidate, offset)?.candidate.held ?? 0;
    }
    // The speakers' names are in every window of their conversation.
    return rarityOf(held & ~speakers.words, found.rarities);
  });
  // One stray word of the query must not count in full just because nothing holds more.
  const wholeQuery = rarityOf(~speakers.words, found.rarities);
  const fullWindow = Math.max(...windows, wholeQuery * FULL_WINDOW) || 1;
  const bestItem = largest(found.candidates, (one) => one.itemBm25) || 1;

  return matches.map(({ candidate, words, meaning }, at) => ({
    candidate,
    signals: {
      meaning,
      itemMeaning: items.get(candidate.item)?.bestMeaning ?? 0,
      words,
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
