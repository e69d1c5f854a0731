const MOST_KEPT = 50_000;
const LONGEST_KEPT = 40;

/** A pure function of a short string, with its recent results kept. */
export function memoize<Result>(
  compute: (key: string) => Result,
  { most = MOST_KEPT, longest = LONGEST_KEPT } = {},
): (key: string) => Result {
  const results = new Map<string, Result>();
  return (key) => {
    if (key.length > longest) return compute(key);
    const known = results.get(key);
    if (known !== undefined) return known;
    if (results.size >= most) results.clear();
    // V8 keeps a whole document alive for as long as a slice of it lives, so this holds a copy.
    const copy = ` ${key}`.slice(1);
    const result = compute(copy);
    results.set(copy, result);
    return result;
  };
}
