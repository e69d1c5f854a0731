import { fold, INVISIBLE, normalForm } from "../fold.js";
import { memoize } from "../memoize.js";

export interface Word {
  /** Folded, and never empty. */
  text: string;
  /** As it was written, where letter case can tell a name from a stop word. */
  written: string;
  /**
   * - `plain`: a word, a number, an emoji or the smallest part of an identifier
   * - `whole`: an identifier or a pair of characters, whose parts are listed too
   * - `character`: one of a run of characters in a script that puts no spaces between words
   * - `sign`: punctuation that stands alone
   */
  kind: "plain" | "whole" | "character" | "sign";
}

/** Chinese, Japanese, Korean, Thai, Lao, Myanmar and Khmer. */
const UNSPACED =
  "\u0e00-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u31f0-\u31ff" +
  "\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\u{20000}-\u{3ffff}";
const NON_ASCII = /[^\0-\x7f]/;
/** Most chunks are one word or number with punctuation around it, and need no other rule. */
const SIMPLE_WORD = /^[("*[]{0,3}([A-Za-z][a-z]*|[A-Z]+|\d+)[)"*\].,;:!?]{0,4}$/;
const CLITIC = /(?<=[^'])'(?:s|ll|re|ve|d|m)(?![a-z0-9'])/gi;
const NEGATION = /(?<=n)'(?=t(?![a-z0-9]))/gi;
const THOUSANDS = /(?<=\d),(?=\d{3}(?!\d))/g;
const QUOTED_SIGN = /^["'`([]{0,3}([^"'`()[\].,;:]+)["'`)\].,;:]{0,3}$/;
const LONGEST_SPLIT_WORD = 80;

/** Where an identifier divides, from the loosest joint to the tightest. */
const JOINTS = [/[/\\@:]+/, /(?<!\d)\.|\.(?!\d)/, /[-_']+/];

function patternsFor(letter: string, lower: string, upper: string, symbol: string, flag: string) {
  const word = `${letter}+(?:\\+\\+|#(?!\\w))?`;
  const hump = new RegExp(
    `(?<=${lower}|\\d)(?=${upper}${lower})|(?<=${lower})(?=${upper})|(?<=${upper})(?=${upper}${lower}{2})`,
    flag,
  );
  // In code, the stretches between spaces seldom repeat, but the identifiers in them do.
  const wordsOf = memoize((identifier): Word[] => {
    const parts = partsOf(identifier, hump);
    if (!parts) return asWord(identifier, "plain");
    // lock_account, lock-account and lockAccount are one word, but 3-4 is not 34.
    const whole = identifier.replace(/(?<![\d_])[-_']+|(?<=\d)[-_']+(?![\d_])/g, "");
    return asWord(whole, "whole").concat(parts.flatMap((part) => wordsOf(part)));
  });
  return {
    token: new RegExp(`(${word}(?:(?:[-./\\\\@']|_+|::?)${word})*)|${symbol}`, `g${flag}`),
    wordsOf,
  };
}

function unicodePatterns() {
  const symbol =
    "[\\u{1f1e6}-\\u{1f1ff}]{2}|(?![\\u{1f3fb}-\\u{1f3ff}\\ufffd])[\\p{So}\\u{1f000}-\\u{1faff}]";
  return {
    ...patternsFor("[\\p{L}\\p{N}\\p{M}]", "\\p{Ll}", "\\p{Lu}", symbol, "u"),
    unspaced: new RegExp(`((?:(?=[${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+)`, "u"),
    character: /\P{M}\p{M}*/gu,
  };
}

const ascii = patternsFor("[A-Za-z0-9]", "[a-z]", "[A-Z]", "(?!)", "");
// Unicode classes take milliseconds to compile, which a cold search in ASCII should not pay.
let unicode: ReturnType<typeof unicodePatterns> | undefined;

/** The words in a stretch of text that holds no white space, wholes before their parts. */
export function splitWords(chunk: string): Word[] {
  const simple = SIMPLE_WORD.exec(chunk)?.[1];
  if (simple) return [{ text: simple.toLowerCase(), written: simple, kind: "plain" }];
  const words: Word[] = [];
  const text = NON_ASCII.test(chunk) ? normalise(chunk) : chunk;
  if (NON_ASCII.test(text)) {
    unicode ??= unicodePatterns();
    for (const [at, stretch] of text.split(unicode.unspaced).entries()) {
      if (at % 2 === 0) addTokens(words, stretch, unicode);
      else addRun(words, fold(stretch).match(unicode.character) ?? []);
    }
  } else {
    addTokens(words, text, ascii);
  }
  if (words.length === 0) {
    const sign = fold(text).replace(/[^!-~\u00a1-\ud7ff\ue000-\u{10ffff}]/gu, "");
    return asWord(QUOTED_SIGN.exec(sign)?.[1] ?? sign, "sign");
  }
  return words;
}

function normalise(chunk: string): string {
  const visible = chunk.replace(/[’‘ʼ´]/g, "'").replace(INVISIBLE, "");
  return normalForm(visible, "NFKC").replaceAll("\u2010", "-");
}

function asWord(written: string, kind: Word["kind"]): Word[] {
  const text = fold(written);
  return text ? [{ text, written, kind }] : [];
}

/** With no dictionary to find word breaks, every character and every pair is a word. */
function addRun(words: Word[], characters: string[]): void {
  const kind = characters.length > 1 ? "character" : "plain";
  for (const [at, character] of characters.entries()) {
    const next = characters[at + 1];
    if (next) words.push({ text: character + next, written: character + next, kind: "whole" });
    words.push({ text: character, written: character, kind });
  }
}

function addTokens(words: Word[], stretch: string, patterns: typeof ascii): void {
  const text = stretch.replace(CLITIC, "").replace(NEGATION, "").replace(THOUSANDS, "");
  // matchAll would copy the pattern for every chunk.
  for (let hit = patterns.token.exec(text); hit; hit = patterns.token.exec(text)) {
    const [token, identifier] = hit;
    if (identifier) for (const word of patterns.wordsOf(identifier)) words.push(word);
    // A repeated symbol, as in a line of ─, counts once.
    else if (token !== words.at(-1)?.written) words.push(...asWord(token, "plain"));
  }
}

function partsOf(identifier: string, hump: RegExp): string[] | undefined {
  const joint = JOINTS.find((candidate) => candidate.test(identifier));
  if (joint) return identifier.split(joint);
  // Encoded data and hashes would split into many meaningless parts.
  if (identifier.length > LONGEST_SPLIT_WORD) return undefined;
  // count++ holds the word count, but C++ is not C.
  const counted = /^([^+#]{2,})(?:\+\+|#)$/.exec(identifier)?.[1];
  if (counted) return [counted];
  if (hump.test(identifier)) return identifier.split(hump);
  return (
    /^([a-z]+)(\d[\d.]*)$/i.exec(identifier) ?? /^(\d[\d.]*)([a-z]+)$/i.exec(identifier)
  )?.slice(1);
}
