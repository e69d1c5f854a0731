import { type Page, readCursor, writeCursor } from "../records/list.js";

/** One page of a list that is worked out whole. Its cursor is a place in that list. */
export function pageOf<Entry>(
  all: Entry[],
  { limit, cursor }: { limit: number; cursor?: string | undefined },
): Page<Entry> {
  const start = cursor ? Math.max(0, readCursor(cursor).created) : 0;
  const end = start + limit;
  return {
    items: all.slice(start, end),
    total: all.length,
    ...(end < all.length && { cursor: writeCursor(end, "graph") }),
  };
}
