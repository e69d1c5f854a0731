import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { allMatches } from "./all-matches.js";
import { looksRandom, type Span } from "./secret-values.js";

/** The part of Secretlint's rule interface that its scanners use. Its own engine is asynchronous. */
interface Rule {
  meta: { id: string };
  create(
    context: { createTranslator(): () => string; report(found: { range: Span }): void },
    options: object,
  ): { file(source: { content: string }): void };
}

// The first two report a setting's name or a whole file. The third lets a text turn the rules off.
const UNFIT = /-(?:aws|gcp|filter-comments)$/;
const LONG_WORD = /(?<![\w+/=.-])[\w+/=.-]{24,2000}/g;
const DIGIT_OR_CAPITALS = /\d|(?:[A-Z][^A-Z]*){5}/;

let reported: Span[] = [];
let scanners: ReturnType<Rule["create"]>[] | undefined;

function scan(content: string): Span[] {
  const context: Parameters<Rule["create"]>[0] = {
    createTranslator: () => () => "",
    report: ({ range }) => void reported.push(range),
  };
  const all: Rule[] = rules;
  scanners ??= all.filter(({ meta }) => !UNFIT.test(meta.id)).map((r) => r.create(context, {}));
  reported = [];
  for (const scanner of scanners) scanner.file({ content });
  return reported.sort(([a], [b]) => a - b);
}

/**
 * Keys in the shapes of Secretlint's recommended rules. The rules see only the words that could
 * hold a key, each of a bounded length, so most texts never reach them and the time stays linear.
 */
export function findListedKeys(text: string): Span[] {
  const words: { at: number; shift: number }[] = [];
  let content = "";
  for (const { 0: word, index } of allMatches(text, LONG_WORD)) {
    if (!DIGIT_OR_CAPITALS.test(word)) continue;
    // In text that is still escaped, the "n" of "\n" would seem to be the key's first letter.
    const skip = text[index - 1] === "\\" && /^[nrt]/.test(word) ? 1 : 0;
    words.push({ at: content.length, shift: index + skip - content.length });
    content += `${word.slice(skip)}\n`;
  }
  if (words.length === 0) return [];

  const spans: Span[] = [];
  let word = 0;
  for (const [start, end] of scan(content)) {
    while ((words[word + 1]?.at ?? Infinity) <= start) word++;
    const shift = words[word]?.shift ?? 0;
    // Some rules also match names in code and examples, such as "xoxb-your-token-here".
    if (looksRandom(content.slice(start, end))) spans.push([start + shift, end + shift]);
  }
  return spans;
}
