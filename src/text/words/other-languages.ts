import { createRequire } from "node:module";
import { fold } from "../fold.js";
import { memoize } from "../memoize.js";
import { isStopWord } from "./stop-words.js";

// Every word is indexed as English or Spanish. In other languages it gets further terms, so a wrong
// guess at the language never hides the word as it was written.

/** Snowball's stemmers for the Latin script, each with the name of its list of stop words. */
const LATIN = {
  danish: "dan",
  dutch: "nld",
  finnish: "fin",
  french: "fra",
  german: "deu",
  hungarian: "hun",
  indonesian: "ind",
  irish: "gle",
  italian: "ita",
  lithuanian: "lit",
  norwegian: "nob",
  portuguese: "por",
  romanian: "ron",
  serbian: "hrv",
  swedish: "swe",
  turkish: "tur",
};
export const ANY_LANGUAGE = Object.keys(LATIN);

const BY_SCRIPT: [script: RegExp, stemmers: string[]][] = [
  [/^[\u0370-\u03ff\u1f00-\u1fff]/, ["greek"]],
  [/^[\u0400-\u04ff]/, ["russian", "serbian"]],
  [/^[\u0530-\u058f]/, ["armenian"]],
  [/^[\u0600-\u06ff]/, ["arabic"]],
  [/^[\u0900-\u097f]/, ["indian", "nepali"]],
  [/^[\u0b80-\u0bff]/, ["tamil"]],
];
const LATIN_WORD = /^[a-z\u00df-\u024f]{3,}$/;
const LONGEST_WORD = 40;
/** Folding turns this character into "a", so no word ends in it. */
const MARK = "ª";

/** A text shows its language by this many stop words, which are this share of all its words. */
const TELLING = { words: 2, share: 0.1 };
const PLAINLY_ENGLISH = 0.25;
/** Up to this many words, a text that shows no language may be in any. Longer ones are data or code. */
const PHRASE = 40;
/** Where the language is unknown, shorter stems would join "market" to "Mark". */
const SHORTEST_GUESS = 5;

// English text needs none of this, so it is loaded when first wanted.
const load = createRequire(import.meta.url);
const stemmerOf = memoize(
  (name): ((word: string) => string) => load(`@orama/stemmers/${name}`).stemmer,
);
let stopWords: Map<string, string[]> | undefined;

function languagesByStopWord(): Map<string, string[]> {
  const lists: Record<string, string[]> = load("stopword");
  const byWord = new Map<string, string[]>();
  for (const [language, list] of Object.entries(LATIN)) {
    for (const word of new Set(lists[list]?.map(fold))) {
      byWord.set(word, [...(byWord.get(word) ?? []), language]);
    }
  }
  return byWord;
}

export function isPlainlyEnglish(words: string[]): boolean {
  const stops = words.filter((word) => isStopWord(word, "en")).length;
  return stops >= Math.max(TELLING.words, words.length * PLAINLY_ENGLISH);
}

/** The Latin-script languages other than English and Spanish that these folded words may be in. */
export function otherLanguages(words: string[]): string[] {
  if (isPlainlyEnglish(words)) return [];
  stopWords ??= languagesByStopWord();
  const votes = new Map<string, number>();
  for (const word of words) {
    // Single letters are as often names in code.
    if (word.length < 2) continue;
    const home = (["en", "es"] as const).filter((language) => isStopWord(word, language));
    for (const one of [...home, ...(stopWords.get(word) ?? [])]) {
      votes.set(one, (votes.get(one) ?? 0) + 1);
    }
  }
  const most = Math.max(0, ...votes.values());
  if (most >= Math.max(TELLING.words, words.length * TELLING.share)) {
    return ANY_LANGUAGE.filter((language) => votes.get(language) === most);
  }
  return words.length <= PHRASE ? ANY_LANGUAGE : [];
}

const withUmlauts = (word: string) =>
  word
    .replaceAll("ae", "ä")
    .replaceAll("oe", "ö")
    .replace(/(?<![aeq])ue/g, "ü");

function stemsBy(stemmers: string[], word: string): string[] {
  const stems = stemmers.map((name) =>
    stemmerOf(name)(name === "german" ? withUmlauts(word) : word),
  );
  return [...new Set(stems.map(fold))].filter(Boolean).map((stem) => stem + MARK);
}

const stemsInAny = memoize((word) => stemsBy(ANY_LANGUAGE, word));
const stemsIn = memoize((key) => stemsBy([key.split(" ")[0] ?? ""], key.split(" ")[1] ?? ""));

/** The terms of a word in its own script's languages or, if that is Latin, in `languages`. */
export function otherStems(written: string, languages: string[], isAsked = false): string[] {
  const word = written.toLowerCase();
  if (word.length > LONGEST_WORD) return [];
  if (LATIN_WORD.test(word)) {
    if (languages !== ANY_LANGUAGE) return languages.flatMap((one) => stemsIn(`${one} ${word}`));
    return stemsInAny(word).filter((term) => isAsked || term.length > SHORTEST_GUESS);
  }
  const [, stemmers = []] = BY_SCRIPT.find(([script]) => script.test(word)) ?? [];
  // Arabic is as often typed without its marks.
  const spelled = stemmers.includes("arabic") ? fold(word) : word;
  return stemmers.flatMap((one) => stemsIn(`${one} ${spelled}`));
}

export const isOtherStem = (term: string) => term.endsWith(MARK);

/** As German spells it where there are no umlauts: Mueller for Müller. */
export function withoutUmlauts(written: string): string | undefined {
  return /[äöü]/i.test(written) ? fold(written.replace(/[äöü]/gi, "$&e")) : undefined;
}
