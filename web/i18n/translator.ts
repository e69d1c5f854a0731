/**
 * English templates and their translations. A template has {} where a value goes. Its translation
 * takes the values in order with {}, or by number with {2}. They stay as they are, being users'
 * text, unless marked {~} or {~2} as words of Acervo's own, which are translated in turn.
 */
export type Catalogue = Record<string, string>;

interface Reading {
  text: string;
  /** How many characters of the original the templates account for. */
  known: number;
}

export const SENTENCE_END = /(?<=[^\s.][.?]) (?=["`{\p{Lu}]|\S+: )/u;

const PLACE = /\{(~?)(\d?)\}/g;
const LONGEST = 1000;
const MOST_PIECES = 8;
const MOST_DEPTH = 4;
/** A template with fewer letters fits anything, so its last value must be understood too. */
const TELLING = 7;

/** Every way in which `text` fills the gaps between `parts`. */
function* fillings(text: string, [part = "", ...rest]: string[]): Generator<string[]> {
  if (!text.startsWith(part)) return;
  const after = text.slice(part.length);
  const [next] = rest;
  if (next === undefined) {
    if (after === "") yield [];
  } else if (rest.length === 1) {
    if (after.endsWith(next)) yield [after.slice(0, after.length - next.length)];
  } else {
    for (
      let at = after.indexOf(next);
      at >= 0 && at < after.length;
      at = after.indexOf(next, at + 1)
    ) {
      for (const values of fillings(after.slice(at), rest)) yield [after.slice(0, at), ...values];
    }
  }
}

/** Translates a text sentence by sentence. One that no template fits stays as it is. */
export function translator(catalogue: Catalogue): (text: string) => string {
  const exact = new Map(Object.entries(catalogue));
  const templates = [...exact]
    .filter(([source]) => source.includes("{}"))
    .map(([source, target]) => ({
      parts: source.split("{}"),
      size: source.replaceAll("{}", "").length,
      isVague: source.replace(/\P{L}/gu, "").length < TELLING,
      target,
    }));
  const seen = new Map<string, Reading | undefined>();

  function fill(template: (typeof templates)[number], values: string[], depth: number) {
    let [next, known, isLastKnown] = [0, template.size, true];
    const text = template.target.replace(PLACE, (_, ours: string, number: string) => {
      const value = values[number ? Number(number) - 1 : next++] ?? "";
      if (!ours) return value;
      const reading = read(value, depth + 1);
      isLastKnown = reading !== undefined;
      known += reading?.known ?? 0;
      return reading?.text ?? value;
    });
    return template.isVague && !isLastKnown ? undefined : { text, known };
  }

  function readList(text: string, depth: number): Reading | undefined {
    const readings = text.split(", ").map((one) => one !== text && read(one, depth + 1));
    if (!readings.every((one) => !!one)) return undefined;
    const known = readings.reduce((sum, one) => sum + one.known, 0);
    return { text: readings.map((one) => one.text).join(", "), known };
  }

  function read(text: string, depth: number): Reading | undefined {
    const whole = exact.get(text);
    if (whole !== undefined) return { text: whole, known: text.length };
    if (depth > MOST_DEPTH || text.length > LONGEST) return undefined;
    if (seen.has(text)) return seen.get(text);
    let best = depth > 0 ? readList(text, depth) : undefined;
    for (const template of templates) {
      if (template.isVague && depth > 2) continue;
      for (const values of fillings(text, template.parts)) {
        const reading = fill(template, values, depth);
        if (reading && reading.known > (best?.known ?? 0)) best = reading;
      }
    }
    seen.set(text, best);
    return best;
  }

  function translateLine(line: string): string {
    const pieces = line.split(SENTENCE_END);
    const done: string[] = [];
    while (pieces.length > 0) {
      // A full stop inside a quote is the user's, and ends no sentence.
      const closed = pieces.slice(0, MOST_PIECES).findIndex(
        (_, at) =>
          pieces
            .slice(0, at + 1)
            .join("")
            .split('"').length %
            2 ===
          1,
      );
      const sentence = pieces.splice(0, Math.max(closed, 0) + 1).join(" ");
      done.push(read(sentence, 0)?.text ?? sentence);
    }
    seen.clear();
    return done.join(" ");
  }

  return (text) => text.split("\n").map(translateLine).join("\n");
}
