const MOST_REMEMBERED = 50_000;
const LONGEST_REMEMBERED = 40;

/** A pure function of a short string, with its recent results kept. */
export function remembering<Result>(compute: (key: string) => Result): (key: string) => Result {
  const results = new Map<string, Result>();
  return (key) => {
    if (key.length > LONGEST_REMEMBERED) return compute(key);
    const known = results.get(key);
    if (known !== undefined) return known;
    if (results.size >= MOST_REMEMBERED) results.clear();
    // V8 keeps a whole document alive for as long as a slice of it lives, so this holds a copy.
    const copy = ` ${key}`.slice(1);
    const result = compute(copy);
    results.set(copy, result);
    return result;
  };
}
