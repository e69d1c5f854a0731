import { fold } from "../../text/fold.js";

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}";
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+[+#]{0,2}`, "gu");
/** In words, or in characters where a script has no spaces. */
const LONGEST_NAME = 12;

const wordsOf = (text: string) => fold(text).match(WORD) ?? [];

/** Finds the names that a text holds as whole words. Of two that start together, the longer counts. */
export function nameFinder<T>(names: Iterable<[name: string, value: T]>): (text: string) => T[] {
  const byWords = new Map<string, T[]>();
  const longest = new Map<string, number>();
  for (const [name, value] of names) {
    const words = wordsOf(name);
    const [first] = words;
    if (first === undefined || words.length > LONGEST_NAME) continue;
    const phrase = words.join(" ");
    byWords.set(phrase, [...(byWords.get(phrase) ?? []), value]);
    longest.set(first, Math.max(longest.get(first) ?? 0, words.length));
  }
  return (text) => {
    const words = wordsOf(text);
    const found = new Set<T>();
    for (let at = 0; at < words.length; at++) {
      for (let length = longest.get(words[at] ?? "") ?? 0; length > 0; length--) {
        const values = byWords.get(words.slice(at, at + length).join(" "));
        if (!values) continue;
        for (const value of values) found.add(value);
        at += length - 1;
        break;
      }
    }
    return [...found];
  };
}
