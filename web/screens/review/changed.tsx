import { diffWordsWithSpace } from "diff";
import { useMemo } from "react";

/** Texts that differ in more words than this are shown whole, as marks would not help. */
const MOST_EDITS = 400;

interface Versions {
  before: string;
  after: string;
  side: "before" | "after";
}

/** One of two versions of a text, with the words that the other lacks marked. */
export function Changed({ before, after, side }: Versions) {
  const parts = useMemo(
    () => diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS }),
    [before, after],
  );
  if (!parts) return side === "before" ? before : after;
  const Mark = side === "before" ? "del" : "ins";
  let offset = 0;
  return parts
    .filter((part) => !(side === "before" ? part.added : part.removed))
    .map(({ value, added, removed }) => {
      offset += value.length;
      return added || removed ? <Mark key={offset}>{value}</Mark> : value;
    });
}
