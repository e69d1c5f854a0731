/** In characters. A model finds a sentence in this much text, and loses it in much more. */
export const WINDOW = 640;
/** How far a window reaches back into the one before, for the start of a sentence. */
const LOOK_BACK = WINDOW / 4;
/** A shorter window, such as a farewell, would be near to every vague query. */
const SHORTEST = WINDOW / 2;

const STARTS = [/^.*(?:[.!?]\s|[。！？\n])/s, /^.*\s/s];

/** The start of the sentence, line or word that `at` is in, if that is near. */
function startBefore(text: string, at: number): number {
  const from = Math.max(0, at - LOOK_BACK);
  const before = text.slice(from, at);
  for (const pattern of STARTS) {
    const [skipped] = pattern.exec(before) ?? [];
    if (skipped) return from + skipped.length;
  }
  return (text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at;
}

/** The offsets of the windows that cover a text, past its first `covered` characters. */
export function windowStarts(text: string, covered: number): number[] {
  const starts: number[] = [];
  const length = text.trimEnd().length;
  for (let end = Math.max(0, covered); end < length; ) {
    const start = startBefore(text, Math.max(0, Math.min(end, length - SHORTEST)));
    starts.push(start);
    end = start + WINDOW;
  }
  return starts;
}
