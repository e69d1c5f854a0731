/**
 * A term as the index holds it: a 48-bit hash. Even with secure-delete, FTS5 keeps the term that
 * once began a page as that page's key, which would leave a deleted word in the file.
 */
export function termKey(term: string): string {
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
