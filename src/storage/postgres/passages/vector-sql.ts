import { type RawBuilder, sql } from "kysely";
import { sketchField } from "../../scoring/sketches.js";

/** A halfvec keeps under four digits, so six decimals lose nothing that counts. */
export const vectorText = (vector: Float32Array) =>
  `[${Array.from(vector, (value) => Math.round(value * 1e6) / 1e6).join()}]`;

/** A sketch of the vector `embedding`: its bias, its spread, how many signs it has, and those. */
export const SKETCH_OF_EMBEDDING = `(
  SELECT float4send(inner_product(embedding - centre, centre)::real)
    || float4send(coalesce(l2_distance(embedding, centre) ^ 2 / nullif(l1_distance(embedding, centre), 0), 0)::real)
    || varbit_send(binary_quantize(embedding - centre))
  FROM passage_state LIMIT 1)`;

/** The sketch of the stored vector with this id, or NULL. */
export const sketchOfVector = (id: RawBuilder<unknown>) =>
  sql`(SELECT ${sql.raw(SKETCH_OF_EMBEDDING)} FROM passage_vectors WHERE passage_vectors.id = ${id})`;

const SIGNS_AT = 12;
export const storedSketchBytes = (width: number) => SIGNS_AT + Math.ceil(width / 8);

/** Writes a stored sketch over the one that begins at the word `row` of `sketches`. */
export function placeSketch(sketches: Buffer, row: number, stored: Buffer): void {
  sketches.writeInt32LE(stored.readInt32BE(0), 4 * (row + sketchField.bias));
  sketches.writeInt32LE(stored.readInt32BE(4), 4 * (row + sketchField.spread));
  stored.copy(sketches, 4 * (row + sketchField.signs), SIGNS_AT);
}
