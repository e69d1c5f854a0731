const MOST_REMEMBERED = 50_000;
/** A longer string may be a slice, which would keep its whole document alive. */
const LONGEST_REMEMBERED = 12;

const remembered = new Map<string, string>();

/**
 * A term as the index holds it: a 48-bit hash. Even with secure-delete, FTS5 keeps the term that
 * once began a page as that page's key, which would leave a deleted word in the file.
 */
export function termKey(term: string): string {
  if (term.length > LONGEST_REMEMBERED) return hashOf(term);
  let key = remembered.get(term);
  if (key === undefined) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    key = hashOf(term);
    remembered.set(term, key);
  }
  return key;
}

function hashOf(term: string): string {
  let high = 0x811c9dc5;
  let low = 0x9e3779b1;
  for (let at = 0; at < term.length; at++) {
    const code = term.charCodeAt(at);
    high = Math.imul(high ^ code, 0x85ebca6b);
    high ^= high >>> 13;
    low = Math.imul(low ^ code, 0xc2b2ae35);
    low ^= low >>> 16;
  }
  return (high >>> 8).toString(32).padStart(5, "0") + (low >>> 8).toString(32);
}
