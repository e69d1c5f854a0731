/** Of the lowest five bits, as a character code: 0 to 9, then a to v. */
const digit = (bits: number) => (bits & 31) + ((bits & 31) < 10 ? 48 : 87);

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
  // Several times quicker than toString(32), and this runs for every word of every passage.
  return String.fromCharCode(
    digit(high >>> 28),
    digit(high >>> 23),
    digit(high >>> 18),
    digit(high >>> 13),
    digit(high >>> 8),
    digit(low >>> 28),
    digit(low >>> 23),
    digit(low >>> 18),
    digit(low >>> 13),
    digit(low >>> 8),
  );
}
