import { memoize } from "../memoize.js";
import {
  ANY_LANGUAGE,
  isPlainlyEnglish,
  otherLanguages,
  otherStems,
  withoutUmlauts,
} from "./other-languages.js";
import { termOf } from "./stems.js";
import { isStopWord, type Language, spanishVote } from "./stop-words.js";
import { splitWords, type Word } from "./words.js";

export interface QueryTerm {
  /** The index terms that count as this word. */
  forms: string[];
  stop: boolean;
  /** The word, folded. */
  word: string;
}

/** A stretch of text between spaces, with its terms in each language once they are asked for. */
interface Chunk extends Record<Language, Term[] | undefined> {
  text: string;
  words: Word[];
  isAscii: boolean;
  spanishVotes: number;
}

interface Term {
  term: string;
  role: "content" | "whole" | "stop";
}

// The bound keeps the backtracking stack of later patterns small.
const CHUNK = /[^\s\u200b]{1,65536}/g;
const SPANISH_SPELLING = /[¿¡]|^[a-z]*(?:[áéíóúñ]|[aeiou]\u0301|n\u0303)/;
const PUNCTUATED_WORD = /^([A-Za-z]+)[.,;:!?)]+$/;
const NON_ASCII = /[^\0-\x7f]/;
const MAX_QUERY_TERMS = 64;
const MAX_CACHED_CHUNKS = 20_000;
/** Longer ones are mostly code, and seldom come again. */
const LONGEST_CACHED_CHUNK = 14;

/** Spelled just so, these are names and not stop words. */
const NAMES = new Set(["IT", "US", "WHO", "May", "Will"]);
const SUBJECTS = new Set(["i", "you", "he", "she", "it", "we", "they", "the", "this", "there"]);
const BEFORE_MONTH = new Set(["in", "of", "since", "until", "during", "last", "next"]);
const IDEOGRAPH_OR_SYLLABLE = /^[\u3400-\u9fff\uac00-\ud7af\ud840-\ud8bf]/;

const cache = new Map<string, Chunk>();
const termIn = {
  en: memoize((word) => termOf(word, "en")),
  es: memoize((word) => termOf(word, "es")),
};

/**
 * The index terms of a text, in order and with repeats, except that a stop word is given once.
 * `length` counts content words. Terms hold no ASCII but lower-case letters and digits.
 */
export const textTerms = (text: string) => termsIn(chunksOf(text));

/** As `textTerms`, and with each word's stems in the other languages that the text may be in. */
export function indexTerms(text: string, languages?: string[]) {
  const chunks = chunksOf(text);
  const found = termsIn(chunks);
  const others = languages ?? otherLanguages(proseWords(chunks));
  for (const { words, isAscii } of chunks) {
    if (isAscii && others.length === 0) continue;
    for (const word of words) found.terms.push(...furtherTerms(word, others));
  }
  return found;
}

/** What `indexTerms` takes a text's other languages to be. */
export const languagesOf = (text: string) => otherLanguages(proseWords(chunksOf(text)));

const chunksOf = (text: string) => (text.match(CHUNK) ?? []).map(cachedChunk);

/** The parts of an identifier or an address say nothing about the prose around it. */
const proseWords = (chunks: Chunk[]) =>
  chunks.map(({ words }) => (words.length === 1 ? (words[0]?.text ?? "") : ""));

function furtherTerms({ kind, written }: Word, languages: string[], isAsked = false): string[] {
  if (kind !== "plain") return [];
  const stems = [...new Set(otherStems(written, languages, isAsked))];
  const respelled = withoutUmlauts(written);
  if (!respelled) return stems;
  return [...stems, termIn.en(respelled), ...(isAsked ? [termIn.es(respelled)] : [])];
}

function termsIn(chunks: Chunk[]): { terms: string[]; length: number } {
  const language = likelyLanguage(chunks);
  const terms: string[] = [];
  const stopsSeen = new Set<string>();
  let length = 0;
  for (const chunk of chunks) {
    chunk[language] ??= chunk.words.map((word) => toTerm(word, language));
    for (const { term, role } of chunk[language]) {
      if (role === "content") length++;
      if (role === "stop") {
        if (stopsSeen.has(term)) continue;
        stopsSeen.add(term);
      }
      terms.push(term);
    }
  }
  return { terms, length };
}

/**
 * The distinct words of a query, content words first. Each has its English and its Spanish stem,
 * since the language of a stored text is only a guess.
 */
export const queryTerms = (query: string) => askedIn(chunksOf(query), () => []);

/** As `queryTerms`, and with all the forms that `indexTerms` may have given a word. */
export function searchTerms(query: string): QueryTerm[] {
  const chunks = chunksOf(query);
  const others = isPlainlyEnglish(proseWords(chunks)) ? [] : ANY_LANGUAGE;
  return askedIn(chunks, (word) => furtherTerms(word, others, true));
}

function askedIn(chunks: Chunk[], further: (word: Word) => string[]): QueryTerm[] {
  const language = likelyLanguage(chunks);
  const words = chunks.flatMap((chunk) => worthAsking(chunk.words));
  const entries = new Map<string, QueryTerm>();
  // Single characters go last, so that the cut falls on them before the pairs.
  const order = [...words.entries()].sort(([, a], [, b]) => rank(a) - rank(b));
  for (const [at, word] of order) {
    const stop = isStopInQuery(word, words[at - 1], words[at + 1], language);
    const key = termIn[language](word.text);
    const known = entries.get(key);
    const forms = [
      ...(known?.forms ?? []),
      termIn.en(word.text),
      termIn.es(word.text),
      ...further(word),
    ];
    const shown = known && (stop || !known.stop) ? known : { stop, word: word.text };
    entries.set(key, { ...shown, forms: [...new Set(forms)] });
  }
  return [...entries.values()]
    .sort((a, b) => Number(a.stop) - Number(b.stop))
    .slice(0, MAX_QUERY_TERMS);
}

function rank(word: Word): number {
  return word.kind === "character" ? 1 : 0;
}

/** Drops single characters of unspaced scripts, except ideographs and Hangul in longer runs. */
function worthAsking(words: Word[]): Word[] {
  const isSentence = words.filter((word) => word.kind === "character").length > 2;
  return words.filter(
    (word) => word.kind !== "character" || (isSentence && IDEOGRAPH_OR_SYLLABLE.test(word.text)),
  );
}

function isStop(word: Word, language: Language): boolean {
  if (word.kind === "sign") return true;
  return word.kind !== "whole" && isStopWord(word.text, language) && !NAMES.has(word.written);
}

function isStopInQuery(
  word: Word,
  before: Word | undefined,
  after: Word | undefined,
  language: Language,
): boolean {
  if (word.text === "may" && BEFORE_MONTH.has(before?.text ?? "")) return false;
  const isModal = word.text === "may" || word.text === "will";
  if (isModal && !before && SUBJECTS.has(after?.text ?? "")) return true;
  return isStop(word, language);
}

function toTerm(word: Word, language: Language): Term {
  const term = termIn[language](word.text);
  if (isStop(word, language)) return { term, role: "stop" };
  return { term, role: word.kind === "whole" ? "whole" : "content" };
}

function likelyLanguage(chunks: Chunk[]): Language {
  let votes = 0;
  for (const chunk of chunks) votes += chunk.spanishVotes;
  return votes > 0 ? "es" : "en";
}

function cachedChunk(text: string): Chunk {
  if (text.length > LONGEST_CACHED_CHUNK) return newChunk(text);
  const known = cache.get(text);
  if (known) return known;
  // Numbers and codes seldom come again, and would push out the words that do.
  if (/\d.*\d/.test(text)) return newChunk(text);
  // A word shares one entry with all its punctuated spellings.
  const bare = PUNCTUATED_WORD.exec(text)?.[1];
  if (bare) return cachedChunk(bare);
  if (cache.size >= MAX_CACHED_CHUNKS) cache.clear();
  // V8 keeps a whole document alive for as long as a slice of it lives, so the cache holds a copy.
  const chunk = newChunk(` ${text}`.slice(1));
  cache.set(chunk.text, chunk);
  return chunk;
}

function newChunk(text: string): Chunk {
  const words = splitWords(text);
  // The parts of an identifier or an address (example.es) say nothing about the prose around it.
  const vote = words.length === 1 && words[0] ? spanishVote(words[0].text) : 0;
  const spanishVotes = vote || Number(SPANISH_SPELLING.test(text));
  const en = words.map((word) => toTerm(word, "en"));
  return { text, words, isAscii: !NON_ASCII.test(text), spanishVotes, en, es: undefined };
}
