/** As `matchAll`, without its copy of the pattern, which costs more than searching a short text. */
export function* allMatches(text: string, pattern: RegExp): Generator<RegExpExecArray> {
  for (let from = 0; ; ) {
    pattern.lastIndex = from;
    const match = pattern.exec(text);
    if (!match) return;
    from = Math.max(pattern.lastIndex, match.index + 1);
    yield match;
  }
}
