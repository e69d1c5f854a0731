import { digest } from "../../text/digest.js";
import { mask } from "../../text/secrets/mask.js";
import { REDACTED } from "../../text/secrets/values.js";

/** Text without the differences that never change its meaning. Signs and numbers stay. */
export function plainWording(text: string): string {
  // A lone space is passed over, as each match costs memory and a long text has millions.
  return text
    .normalize("NFC")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

/** Where a letter's case carries meaning. */
const EXACT = new RegExp(
  [
    // Code, and anything shaped like an address, a path, a file name or a variable
    String.raw`\x60[^\x60]{1,200}\x60`,
    String.raw`(?<!\S)(?![^\s/]{0,200}@)\S{0,200}?(?:[/\\_=]\S|\p{L}\.\p{L}{2})\S*`,
    // An option such as -R, a name such as userId, and an id such as 7dQw4w
    String.raw`(?<!\S)--?\p{L}+|(?<![\p{L}\d])(?:\p{Ll}+\p{Lu}|(?=\p{L}{0,40}\d+\p{L}+\d))[\p{L}\d]*`,
    // A unit, in which m is milli and M is mega, and b is a bit and B a byte
    String.raw`(?<=\d ?)[kKmMgGtTµ]?i?(?:[bB](?:its?|ps)?|[wW][hH]?|[hH][zZ]|[vVjJmMsSgG]|[pP][aA])(?![\p{L}\d])`,
  ].join("|"),
  "gu",
);
const HOST = /[a-z]{2,10}:\/\/[^/\s]+/i;

/** The parts of a text that mean something else in another case, as Mb/s and MB/s do. */
export function exactParts(text: string): string[] {
  const parts = plainWording(text).match(EXACT) ?? [];
  return parts
    .map((part) => part.replace(HOST, (host) => host.toLowerCase()).replace(/[.!。]$/, ""))
    .filter((part) => part !== part.toLowerCase());
}

/** Equal for texts that differ only in the case of plain words, spacing or closing full stops. */
export function gistOf(text: string): string {
  const words = plainWording(text.replace(/[.!。]$/gm, "").toLowerCase()).replace(/[.!。]$/, "");
  return digest([words, ...exactParts(text)].join("\n"));
}

/** What evidence remembers of the text that it cites. */
export const fingerprintOf = (text: string) => digest(plainWording(text));

/** Quotes match across line breaks and typographic quote marks, but in no other way loosely. */
export function holdsQuote(
  source: { title?: string | undefined; text?: string | undefined },
  quote: string,
): boolean {
  const whole = `${source.title ?? ""}\n${source.text ?? ""}`;
  const isIn = (text: string) => plainWording(text).includes(plainWording(quote));
  // An agent quotes what it read, which was masked.
  return isIn(whole) || (quote.includes(REDACTED) && isIn(mask(whole)));
}
