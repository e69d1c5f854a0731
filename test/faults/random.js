import { createHash } from "node:crypto";

/** Whole numbers below a bound, the same ones for the same seed. */
export function seeded(seed) {
  let draws = 0;
  return (bound) =>
    createHash("sha256").update(`${seed}:${draws++}`).digest().readUInt32BE() % bound;
}
