import type { Lines } from "../../core/items/file-ref.js";
import { fingerprintOf, holdsQuote } from "../../core/items/gist.js";

/** Bounds the lines hashed in the search for one range, in a huge file or for a huge range. */
const MAX_LINES_COMPARED = 400_000;

/** Where the cited lines are now: the nearest range that matches, by its fingerprint or its quote. */
export function followLines(
  text: string,
  cited: Lines,
  fingerprint: string,
  quote?: string,
): Lines | undefined {
  const lines = text.split("\n");
  const count = cited[1] - cited[0] + 1;
  const reach = Math.min(Math.max(cited[0], lines.length), MAX_LINES_COMPARED / count / 2);
  const nearest = (matches: (range: string) => boolean): Lines | undefined => {
    for (let distance = 0; distance <= reach; distance++) {
      for (const first of new Set([cited[0] + distance, cited[0] - distance])) {
        if (first < 1 || first > lines.length) continue;
        const range = lines.slice(first - 1, first - 1 + count);
        if (matches(range.join("\n"))) return [first, first + range.length - 1];
      }
    }
    return undefined;
  };
  const same = nearest((range) => fingerprintOf(range) === fingerprint);
  if (same || !quote || !holdsQuote({ text }, quote)) return same;
  return nearest((range) => holdsQuote({ text: range }, quote)) ?? cited;
}
