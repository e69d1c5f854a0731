import { createHash } from "node:crypto";
import { redact } from "../../../src/text/secrets/secrets.js";

const LOWER = "abcdefghijklmnopqrstuvwxyz";
const UPPER = LOWER.toUpperCase();
const DIGITS = "0123456789";
let draws = 0;

/** Keys are drawn when the test runs, so that no scanner takes these files for a leak. */
const drawFrom = (alphabet) => (length) => {
  const bytes = createHash("shake256", { outputLength: length }).update(`${draws++}`).digest();
  return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join("");
};

/** Starts the draws again, so that a set is the same whichever was loaded before it. */
export function drawFromSeed(seed) {
  draws = seed;
}

export const mixed = drawFrom(LOWER + UPPER + DIGITS);
export const letters = drawFrom(LOWER + UPPER);
export const upper = drawFrom(UPPER + DIGITS);
export const hex = drawFrom(`${DIGITS}abcdef`);
export const digits = drawFrom(DIGITS);
export const base64 = drawFrom(`${LOWER}${UPPER}${DIGITS}+/`);
export const uuid = () => [8, 4, 4, 4, 12].map(hex).join("-");
export const pem = (edge, kind = "RSA ") => `-----${edge} ${kind}PRIVATE ${"KEY"}-----`;

/** In a sample, each secret stands between ⟦ and ⟧. */
export const written = (sample) => sample.replace(/[⟦⟧]/g, "");
export const expected = (sample) => sample.replace(/⟦[^⟧]*⟧/g, "[redacted]");

/** A sample is a hit only if all of its secrets go and nothing else does. */
export function score(secrets, harmless) {
  const result = (sample) => redact(written(sample)).text;
  const missed = secrets.filter((sample) => result(sample) !== expected(sample));
  const hits = secrets.length - missed.length;
  const wronglyChanged = [...missed, ...harmless].filter((one) => result(one) !== written(one));
  return {
    precision: hits / (hits + wronglyChanged.length),
    recall: hits / secrets.length,
    wrong: [...new Set([...missed, ...wronglyChanged])].map((one) => [one, result(one)]),
  };
}
