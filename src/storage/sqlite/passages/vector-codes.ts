import { aligned } from "./mirror.js";

// A stored vector is a 32-bit scale, then one signed byte for each dimension.
const SCALE_BYTES = 4;

export function quantise(vector: Float32Array): Uint8Array {
  let largest = 0;
  for (let at = 0; at < vector.length; at++) largest = Math.max(largest, Math.abs(vector[at] ?? 0));
  const scale = largest / 127 || 1;
  const bytes = new Uint8Array(SCALE_BYTES + vector.length);
  new DataView(bytes.buffer).setFloat32(0, scale, true);
  for (let at = 0; at < vector.length; at++) {
    bytes[SCALE_BYTES + at] = Math.round((vector[at] ?? 0) / scale);
  }
  return bytes;
}

export function restore(bytes: Uint8Array): Float32Array {
  const scale = new DataView(bytes.buffer, bytes.byteOffset).getFloat32(0, true);
  const codes = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length).subarray(SCALE_BYTES);
  const vector = new Float32Array(codes.length);
  for (let at = 0; at < codes.length; at++) vector[at] = (codes[at] ?? 0) * scale;
  return vector;
}

/** The dot product of `query` with each of the stored vectors that `joined` holds end to end. */
export function dotProducts(query: Float32Array, joined: Uint8Array): Float32Array {
  const stride = SCALE_BYTES + query.length;
  const codes = new Int8Array(joined.buffer, joined.byteOffset, joined.length);
  const scales = new DataView(joined.buffer, joined.byteOffset, joined.length);
  const products = new Float32Array(joined.length / stride);
  for (let row = 0; row < products.length; row++) {
    const start = row * stride + SCALE_BYTES;
    let sum = 0;
    let at = 0;
    for (; at + 3 < query.length; at += 4) {
      sum +=
        (query[at] ?? 0) * (codes[start + at] ?? 0) +
        (query[at + 1] ?? 0) * (codes[start + at + 1] ?? 0) +
        (query[at + 2] ?? 0) * (codes[start + at + 2] ?? 0) +
        (query[at + 3] ?? 0) * (codes[start + at + 3] ?? 0);
    }
    for (; at < query.length; at++) sum += (query[at] ?? 0) * (codes[start + at] ?? 0);
    products[row] = sum * scales.getFloat32(row * stride, true);
  }
  return products;
}

export function readCentre(bytes: Uint8Array | null, width: number): Float32Array {
  if (!bytes) return new Float32Array(width);
  const { buffer, byteOffset } = aligned(bytes);
  return new Float32Array(buffer, byteOffset, width);
}

/**
 * A sketch stands in for a vector during a scan. With r = vector - centre, the product with a query
 * q ranks as centre·r + (q - centre)·r. The first term is kept as `bias`, and r as its signs times
 * `spread`. Signs taken without the centre would be nearly the same for every text.
 */
export const sketchField = { vector: 1, bias: 2, spread: 3, signs: 4 } as const;

export const sketchWords = (width: number) => sketchField.signs + Math.ceil(width / 32);

export function sketchOf(id: number, vectorId: number, vector: Float32Array, centre: Float32Array) {
  const ints = new Int32Array(sketchWords(vector.length));
  let [bias, squares, magnitudes] = [0, 0, 0];
  for (let at = 0; at < vector.length; at++) {
    const rest = (vector[at] ?? 0) - (centre[at] ?? 0);
    bias += rest * (centre[at] ?? 0);
    squares += rest * rest;
    magnitudes += Math.abs(rest);
    const word = sketchField.signs + (at >> 5);
    ints[word] = (ints[word] ?? 0) | (Number(rest > 0) << (at & 31));
  }
  ints.set([id, vectorId]);
  new Float32Array(ints.buffer).set([bias, squares / magnitudes || 0], sketchField.bias);
  return ints;
}
