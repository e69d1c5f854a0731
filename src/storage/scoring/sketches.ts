/**
 * A sketch stands in for a vector during a scan. With r = vector - centre, the product with a query
 * q ranks as centre·r + (q - centre)·r. The first term is kept as `bias`, and r as its signs times
 * `spread`. Signs taken without the centre would be nearly the same for every text.
 */
export const sketchField = { vector: 0, bias: 1, spread: 2, signs: 4 } as const;

/** The centre is taken anew each time the vectors double, until it rests on this many. */
export const SETTLED_CENTRE = 5000;

/** In 32-bit words. Signs are padded to what one SIMD instruction takes. */
export const sketchWords = (width: number) => sketchField.signs + 4 * Math.ceil(width / 128);

/** The sketches of a mirror, by passage id. */
export interface Sketches {
  ints: Int32Array;
  /** How many of them each passage has. */
  stride: number;
  centre: Float32Array;
}

/** The id of a passage's vector, or 0. */
export const vectorOf = ({ ints, stride }: Sketches, id: number) =>
  ints[id * stride + sketchField.vector] ?? 0;

/** A byte's first dimension is its highest bit, as in PostgreSQL. */
export function setBit(bytes: Uint8Array, start: number, dimension: number): void {
  const at = start + (dimension >> 3);
  bytes[at] = (bytes[at] ?? 0) | (128 >> (dimension & 7));
}

export function sketchOf(vectorId: number, vector: Float32Array, centre: Float32Array): Uint8Array {
  const ints = new Int32Array(sketchWords(vector.length));
  const bytes = new Uint8Array(ints.buffer);
  let [bias, squares, magnitudes] = [0, 0, 0];
  for (let at = 0; at < vector.length; at++) {
    const rest = (vector[at] ?? 0) - (centre[at] ?? 0);
    bias += rest * (centre[at] ?? 0);
    squares += rest * rest;
    magnitudes += Math.abs(rest);
    if (rest > 0) setBit(bytes, 4 * sketchField.signs, at);
  }
  ints[sketchField.vector] = vectorId;
  new Float32Array(ints.buffer).set([bias, squares / magnitudes || 0], sketchField.bias);
  return bytes;
}
