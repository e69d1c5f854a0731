import { useState } from "react";

/** Shows a list that is already loaded a part at a time. Pass the result to `ShowMore`. */
export function useReveal<T>(all: T[], step = 50) {
  const [count, setCount] = useState(step);
  return {
    items: all.slice(0, count),
    hasNextPage: all.length > count,
    isFetchingNextPage: false,
    fetchNextPage: () => setCount(count + step),
  };
}
