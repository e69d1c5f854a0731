import fc from "fast-check";

const scale = Number(process.env.ACERVO_PROPERTY_SCALE ?? 1);
const seed = Number(process.env.ACERVO_PROPERTY_SEED ?? 1);

/** Checks a property `runs` times, or a multiple of that with another seed on demand. */
export const check = (runs, property) => fc.assert(property, { seed, numRuns: runs * scale });

const ODD = [
  "\n",
  "\r\n",
  "\r",
  " ",
  "\t",
  "\0",
  "\ufeff",
  "\u2028",
  "\ud800",
  "🎉",
  "数",
  "İ",
  "\\",
  "%",
  "__proto__",
  "constructor",
];

/** Text put together from a syntax's own pieces, which reaches deeper than random characters. */
export const soup = (pieces, maxLength = 30) =>
  fc.string({
    unit: fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 5 }, fc.constantFrom(...ODD)),
    maxLength,
    size: "max",
  });

/** The result, or undefined after a proper refusal. Any other failure is thrown. */
export async function orRefused(work) {
  try {
    return await work();
  } catch (error) {
    if (error.name !== "AcervoError" || error.code === "unexpected" || !error.hint) throw error;
  }
}
