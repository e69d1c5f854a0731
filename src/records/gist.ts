import { digest } from "../text/digest.js";

/** Text without the differences that never change its meaning. Signs and numbers stay. */
export function plainWording(text: string): string {
  return text
    .normalize("NFC")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s+/g, " ")
    .trim();
}

/** Equal for texts that differ only in case, spacing or the full stops that end their lines. */
export function gistOf(text: string): string {
  return digest(plainWording(text.replace(/[.!。]$/gm, "").toLowerCase()).replace(/[.!。]$/, ""));
}

/** What evidence remembers of the text that it cites. */
export const fingerprintOf = (text: string) => digest(plainWording(text));

/** Quotes match across line breaks and typographic quote marks, but in no other way loosely. */
export function holdsQuote(
  source: { title?: string | undefined; text?: string | undefined },
  quote: string,
): boolean {
  return plainWording(`${source.title ?? ""}\n${source.text ?? ""}`).includes(plainWording(quote));
}
