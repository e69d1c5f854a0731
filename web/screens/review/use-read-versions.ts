import { useState } from "react";
import type { ReviewItem } from "../../../src/index.js";
import { keyOf } from "./sort-of.js";

/**
 * The inbox is live, so an item can change under its reader. This remembers the version that each
 * of `held` had when it was opened or ticked, and those that the person has since taken as read.
 */
export function useReadVersions(held: ReviewItem[]) {
  const [read, setRead] = useState(new Map<string, string[]>());
  const wanted = new Map(
    held.map((item) => [keyOf(item), read.get(keyOf(item)) ?? [item.version]]),
  );
  if (wanted.size !== read.size || [...wanted.keys()].some((key) => !read.has(key))) {
    setRead(wanted);
  }
  return {
    hasChanged: (item: ReviewItem) => read.get(keyOf(item))?.includes(item.version) === false,
    markRead(item: ReviewItem) {
      const key = keyOf(item);
      setRead((all) => new Map(all).set(key, [...(all.get(key) ?? []), item.version]));
    },
  };
}
