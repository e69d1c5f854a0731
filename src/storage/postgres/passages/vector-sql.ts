import { sql } from "kysely";

/** The widest halfvec that HNSW takes. Wider vectors are indexed by their signs. */
const WIDEST_INDEXED = 4000;
/** How many times more are fetched by signs, to be compared in full. */
const SIGNS_EXTRA = 4;

/** A halfvec keeps under four digits, so six decimals lose nothing that counts. */
export const vectorText = (vector: Float32Array) =>
  `[${Array.from(vector, (value) => Math.round(value * 1e6) / 1e6).join()}]`;

/** Vectors have unit length, so this is the cosine with its sign turned. */
export const distanceTo = (vector: string) => sql`(embedding <#> ${vector}::halfvec)`;

/** What the HNSW index holds for a width, and the order that makes a query use it. */
export function indexFor(width: number) {
  if (width <= WIDEST_INDEXED) {
    return { key: sql`embedding halfvec_ip_ops`, order: distanceTo, extra: 1 };
  }
  const signs = sql`(binary_quantize(embedding)::bit(${sql.lit(width)}))`;
  return {
    key: sql`${signs} bit_hamming_ops`,
    order: (vector: string) => sql`${signs} <~> binary_quantize(${vector}::halfvec)`,
    extra: SIGNS_EXTRA,
  };
}
