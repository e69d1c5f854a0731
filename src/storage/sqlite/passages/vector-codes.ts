import { aligned } from "./mirror.js";

// A stored vector is a 32-bit scale, then a 16-bit integer for each dimension. With 8 bits, one in
// sixty of the ten closest passages would be missed.
const SCALE_BYTES = 4;
const LARGEST_CODE = 32_767;

export function quantise(vector: Float32Array): Uint8Array {
  let largest = 0;
  for (let at = 0; at < vector.length; at++) largest = Math.max(largest, Math.abs(vector[at] ?? 0));
  const scale = largest / LARGEST_CODE || 1;
  const bytes = new Uint8Array(SCALE_BYTES + 2 * vector.length);
  new DataView(bytes.buffer).setFloat32(0, scale, true);
  const codes = new Int16Array(bytes.buffer, SCALE_BYTES);
  for (let at = 0; at < vector.length; at++) codes[at] = Math.round((vector[at] ?? 0) / scale);
  return bytes;
}

export function restore(stored: Uint8Array): Float32Array {
  const { buffer, byteOffset, length } = aligned(stored);
  const scale = new DataView(buffer, byteOffset).getFloat32(0, true);
  const codes = new Int16Array(buffer, byteOffset + SCALE_BYTES, (length - SCALE_BYTES) / 2);
  const vector = new Float32Array(codes.length);
  for (let at = 0; at < codes.length; at++) vector[at] = (codes[at] ?? 0) * scale;
  return vector;
}

/** A vector of an index before version 8, which had a byte for each dimension, as it is stored now. */
export function widened(stored: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(2 * stored.length - SCALE_BYTES);
  bytes.set(stored.subarray(0, SCALE_BYTES));
  const codes = new Int8Array(stored.buffer, stored.byteOffset, stored.length);
  new Int16Array(bytes.buffer, SCALE_BYTES).set(codes.subarray(SCALE_BYTES));
  return bytes;
}

/** The dot product of `query` with each of the stored vectors that `joined` holds end to end. */
export function dotProducts(query: Float32Array, joined: Uint8Array): Float32Array {
  const { buffer, byteOffset, length } = aligned(joined);
  const stride = SCALE_BYTES + 2 * query.length;
  const codes = new Int16Array(buffer, byteOffset, length / 2);
  const scales = new DataView(buffer, byteOffset, length);
  const products = new Float32Array(length / stride);
  for (let row = 0; row < products.length; row++) {
    const start = (row * stride + SCALE_BYTES) >> 1;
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
