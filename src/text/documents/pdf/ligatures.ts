// PDF.js turns right-to-left text round letter by letter, and so spells backwards any glyph that
// stands for several letters, such as Arabic's lam-alef.

const WORD = /[\p{Script_Extensions=Arabic}\p{Script_Extensions=Hebrew}\0]+/gu;

export const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;

/** `drawn` holds the letters of each glyph, for each string in the order it was drawn. */
export function ligatureMender(drawn: string[][]): (text: string) => string {
  const spellings = new Map<string, string>();
  for (const [word] of drawn.flatMap((glyphs) => [...glyphs.join("\0").matchAll(WORD)])) {
    const glyphs = word.split("\0");
    const asRead = [...glyphs.join("")].reverse().join("");
    spellings.set(asRead, glyphs.reverse().join(""));
  }
  return (text) => text.replace(WORD, (word) => spellings.get(word) ?? word);
}
