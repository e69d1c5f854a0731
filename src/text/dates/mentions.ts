import { type Period, shift } from "./calendar.js";
import { type Phrase, phraseFinder } from "./phrases.js";
import type { Groups } from "./rules.js";
import { lenient, MONTH, NAMED_DAY, SEASON, SHORT_WEEKDAY, UNIT, WEEKDAY } from "./words.js";

interface DateMention extends Period {
  index: number;
  /** The words of the date, without a preposition that leads to it. */
  text: string;
  /** True if it counts from when it was said ("yesterday"), false if it names a date ("May"). */
  relative: boolean;
}

interface Match {
  phrase: Phrase;
  groups: Groups;
  from: number;
  to: number;
}

/** How much text on each side of a phrase decides whether it is a date. */
const CONTEXT = 24;

const endsWith = (words: string) => new RegExp(`(?:^|[^\\wÀ-ÿ])(?:${lenient(words)})\\s+$`, "i");
const PREPOSITIONS = "in|during|since|until|till|before|after|from|around|en|desde|hasta|durante";

/** What must come before a phrase that is as often a name, a verb or a number. */
const LEADS: Partial<Record<Phrase["kind"], RegExp>> = {
  "bare month": endsWith(
    `(?:${PREPOSITIONS}|by|for|over|through|of|de)(?: the| el| la)?|para|antes del`,
  ),
  "bare year": endsWith(`${PREPOSITIONS}|year|año|(?:en|desde|hasta) el|(?:antes|después) de`),
  "bare weekday": endsWith(`(?:${PREPOSITIONS}|on|by|over|at)(?: the)?|el|del`),
};

/** A phrase that matches the first pattern is no date if the text before it matches the second. */
const FALSE_FRIENDS: [phrase: RegExp, before: RegExp][] = [
  [/^[\d./-]+$/, endsWith("version|versión|v|build")],
  [/^ma\S{1,2}ana$/i, endsWith("la|una|cada|de|esa|aquella|media")],
  [/^(?:last|next|previous)\s+[a-z]+$/i, endsWith("my|your|his|her|its|our|their")],
  [/^(?:next|previous)\s+[a-z]+$/i, endsWith("the")],
  [/^(?:[uú]\u0301?ltim)/i, endsWith("mi|mis|tu|tus|su|sus")],
];

/** Words with a commoner meaning. They are dates only before punctuation or a function word. */
const DOUBTFUL_END = /\b(?:may|march|mar|ago|sat|sun|wed|[Ff]all|[Ss]pring)$/;
const CLAUSE_GOES_ON = new RegExp(
  "^(?:\\s*(?:$|[.,;:!?)\\]\"'\\n])|\\s+(?:and|or|but|to|at|in|on|for|with|about|when|while|so|" +
    "because|after|before|that|i|we|you|he|she|they|it|the|did|was|were|is|what|regarding)\\b)",
  "i",
);
const QUANTITY_GOES_ON = new RegExp(
  `^(?:%|\\s(?:${UNIT.pattern}|ms|px|[kmg]b|(?:second|byte|token|word|line|row|step|file|user|` +
    "character|item|record|request|time|case|dollar|euro|metre|meter|mile|segundo|palabra)s)\\b)",
  "i",
);
const RANGE_OPENS = /\b(between|entre|from|desde|del?)\s+(?:(?:the|el)\s+)?$/i;
const RANGE_JOINS = /^,?\s+(?:(and|y)|to|through|until|till|al?|hasta)\s+(?:(?:the|el)\s+)?$/i;

// Every phrase holds one of these, so most text is passed over after a single scan.
const CLUES = [
  ...[MONTH, SEASON, WEEKDAY, NAMED_DAY, UNIT].map(({ pattern }) => pattern),
  `(?:last|this|next|past|coming) ${SHORT_WEEKDAY.pattern}`,
  "weekend|\\d{4}",
];
const CLUE = new RegExp(`\\b(?:${lenient(CLUES.join("|"))})(?![a-z])`);

// A date is not part of a longer word, number, version or price. A time may follow it after a T.
const STARTS = "(?<![\\wà-ÿ$€£#]|\\d[-./:,])";
const ENDS = "(?:(?![\\wà-ÿ]|[-./:,]\\d)|(?=t\\d))";
const scanners = phraseFinder((pattern) => new RegExp(`${STARTS}(?:${pattern})${ENDS}`, "g"));

/** Whether text holds a word of time, such as a month, "yesterday" or "years". */
export function speaksOfTime(text: string): boolean {
  return CLUE.test(text.toLowerCase());
}

/** The dates that English or Spanish text mentions, in order, as seen from `now`. */
export function findDates(text: string, now: number): DateMention[] {
  // İ is the one letter that grows in lower case, which would move every later index.
  const lowerCase = text.replaceAll("İ", "I").toLowerCase();
  if (!CLUE.test(lowerCase)) return [];
  const matches = longestMatches(lowerCase);
  const mentions: DateMention[] = [];
  for (let at = 0; at < matches.length; at++) {
    const [match, next] = matches.slice(at, at + 2);
    if (!match) continue;
    const range = next && asRange(text, match, next, now);
    const mention = range ?? asDate(text, match, now);
    if (mention) mentions.push(mention);
    if (range) at++;
  }
  return mentions;
}

function longestMatches(lowerCase: string): Match[] {
  const found: Match[] = [];
  for (const [phrase, scanner] of scanners(lowerCase)) {
    for (let hit = scanner.exec(lowerCase); hit; hit = scanner.exec(lowerCase)) {
      found.push({
        phrase,
        groups: hit.groups ?? {},
        from: hit.index,
        to: hit.index + hit[0].length,
      });
    }
  }
  const kept: Match[] = [];
  for (const match of found.sort((a, b) => a.from - b.from || b.to - a.to)) {
    const last = kept.at(-1);
    if (!last || match.from >= last.to) kept.push(match);
    else if (match.to - match.from > last.to - last.from) kept[kept.length - 1] = match;
  }
  return kept;
}

function before(text: string, match: Match): string {
  return text.slice(Math.max(0, match.from - CONTEXT), match.from);
}

function isRelative({ phrase, groups }: Match): boolean {
  const byName = phrase.kind !== "relative" && phrase.kind !== "bare weekday";
  return !byName || /^\D/.test(groups.year ?? "");
}

function readsAsDate(text: string, match: Match): boolean {
  const words = text.slice(match.from, match.to);
  const after = text.slice(match.to, match.to + CONTEXT);
  if (match.phrase.kind === "bare year") return !QUANTITY_GOES_ON.test(after);
  if (!match.groups.count && DOUBTFUL_END.test(words)) return CLAUSE_GOES_ON.test(after);
  return !FALSE_FRIENDS.some(
    ([phrase, lead]) => phrase.test(words) && lead.test(before(text, match)),
  );
}

function asDate(text: string, match: Match, now: number): DateMention | undefined {
  const lead = LEADS[match.phrase.kind];
  if ((lead && !lead.test(before(text, match))) || !readsAsDate(text, match)) return undefined;
  const period = match.phrase.resolve(match.groups, now, true);
  const words = text.slice(match.from, match.to);
  return period && { ...period, index: match.from, text: words, relative: isRelative(match) };
}

/** "Between March and May 2023". An end with no year takes it from the other. */
function asRange(text: string, first: Match, last: Match, now: number): DateMention | undefined {
  const opening = RANGE_OPENS.exec(before(text, first));
  const joint = opening && RANGE_JOINS.exec(text.slice(first.to, last.from));
  if (!opening || !joint || !readsAsDate(text, last)) return undefined;
  // "From May and June" names two dates.
  if (Boolean(joint[1]) !== /^(?:between|entre)/i.test(opening[0])) return undefined;

  const resolve = (match: Match, from: number) => match.phrase.resolve(match.groups, from, true);
  const lacksYear = (match: Match) => !match.groups.year && !isRelative(match);
  let [from, to] = [resolve(first, now), resolve(last, now)];
  if (from && lacksYear(last)) to = resolve(last, shift(from.start, 1, "year") - 1);
  else if (to && lacksYear(first)) from = resolve(first, to.start);
  if (!from || !to || to.end <= from.start) return undefined;

  const index = first.from - opening[0].length;
  const relative = isRelative(first) || isRelative(last);
  return { start: from.start, end: to.end, index, text: text.slice(index, last.to), relative };
}
