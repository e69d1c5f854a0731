import { plainWording } from "../../core/items/gist.js";

/** Below this share of the quote's words, a passage is another one and not a rewording. */
const LEAST_SHARED = 0.4;

const sentencesOf = (text: string) =>
  text
    .split(/(?<=[.!?。])\s|\n/)
    .map(plainWording)
    .filter(Boolean);
export const wordsOf = (text: string) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));

/** The sentence or sentences of a source that most likely took the place of a quote it has lost. */
export function nearestWording(source: string, quote: string): string | undefined {
  const wanted = wordsOf(quote);
  const span = sentencesOf(quote).length;
  const sentences = sentencesOf(source);
  const shared = sentences.map((sentence) => [...wordsOf(sentence)].filter((w) => wanted.has(w)));
  const inWindow = new Map<string, number>();
  let best = { count: 0, end: 0 };
  for (const [index, words] of shared.entries()) {
    for (const word of words) inWindow.set(word, (inWindow.get(word) ?? 0) + 1);
    for (const word of shared[index - span] ?? []) {
      const left = (inWindow.get(word) ?? 1) - 1;
      if (left === 0) inWindow.delete(word);
      else inWindow.set(word, left);
    }
    if (inWindow.size > best.count) best = { count: inWindow.size, end: index + 1 };
  }
  if (best.count === 0 || best.count < wanted.size * LEAST_SHARED) return undefined;
  return sentences.slice(Math.max(0, best.end - span), best.end).join(" ");
}
