import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { looksRandom, type Span } from "./values.js";

/** The part of Secretlint's rule interface that its scanners use. Its own engine is asynchronous. */
interface Rule {
  meta: { id: string };
  create(
    context: { createTranslator(): () => string; report(found: { range: Span }): void },
    options: object,
  ): { file(source: { content: string }): void };
}

// These report more than the secret, such as a whole URL or file, or let a text turn the rules off.
const UNFIT = /-(?:aws|gcp|slack|basicauth|database-connection-string|privatekey|filter-comments)$/;

let reported: Span[] = [];
let scanners: ReturnType<Rule["create"]>[] | undefined;

function createScanners() {
  const context: Parameters<Rule["create"]>[0] = {
    createTranslator: () => () => "",
    report: ({ range }) => void reported.push(range),
  };
  const all: Rule[] = rules;
  return all.filter(({ meta }) => !UNFIT.test(meta.id)).map((rule) => rule.create(context, {}));
}

/** Keys in the shapes of Secretlint's recommended rules. */
export function findListedKeys(words: string): Span[] {
  // In text that is still escaped, the "n" of "\n" would seem to be the key's first letter.
  const content = words.replace(/\\[nrt]|%[23][\dAD]/g, (mark) => " ".repeat(mark.length));
  scanners ??= createScanners();
  reported = [];
  for (const scanner of scanners) scanner.file({ content });
  // Some rules also match names in code and examples, such as "SG.Utilities.parse".
  return reported.filter(([start, end]) => looksRandom(content.slice(start, end)));
}
