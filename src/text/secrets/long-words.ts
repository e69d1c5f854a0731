import type { Span } from "./values.js";

/** No key is shorter. */
const SHORTEST = 15;
const IN_WORD = Array.from({ length: 128 }, (_, code) =>
  /[\w+/=.:%\\-]/.test(String.fromCharCode(code)),
);

/**
 * Runs `find` on the text's long words alone, one on each line, and gives its spans' places in the
 * text. Prose has hardly any, and they are found without reading most of its characters.
 */
export function findInLongWords(text: string, find: (words: string) => Span[]): Span[] {
  const places: { at: number; shift: number }[] = [];
  let words = "";
  for (let start = 0; start + SHORTEST <= text.length; ) {
    let end = start + SHORTEST;
    let first = end;
    while (first > start && IN_WORD[text.charCodeAt(first - 1)]) first--;
    if (first > start) {
      start = first;
      continue;
    }
    while (end < text.length && IN_WORD[text.charCodeAt(end)]) end++;
    places.push({ at: words.length, shift: start - words.length });
    words += `${text.slice(start, end)}\n`;
    start = end + 1;
  }
  if (words === "") return [];

  let word = 0;
  return find(words)
    .sort(([a], [b]) => a - b)
    .map(([start, end]) => {
      while ((places[word + 1]?.at ?? Infinity) <= start) word++;
      const shift = places[word]?.shift ?? 0;
      return [start + shift, end + shift];
    });
}
