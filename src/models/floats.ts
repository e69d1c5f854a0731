export const FLOAT_BYTES = { F32: 4, F16: 2, BF16: 2 };
export type FloatType = keyof typeof FLOAT_BYTES;

/** Widens little-endian numbers to 32 bits. */
export function decodeFloats(
  bytes: Uint8Array,
  type: FloatType,
  values: Float32Array = new Float32Array(bytes.length / FLOAT_BYTES[type]),
): Float32Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const bits = new Uint32Array(values.buffer, values.byteOffset, values.length);
  for (let i = 0; i < values.length; i++) {
    if (type === "BF16") bits[i] = view.getUint16(i * 2, true) << 16;
    else if (type === "F16") values[i] = halfFloat(view.getUint16(i * 2, true));
    else values[i] = view.getFloat32(i * 4, true);
  }
  return values;
}

export function bytesOf(array: ArrayBufferView): Buffer {
  return Buffer.from(array.buffer, array.byteOffset, array.byteLength);
}

function halfFloat(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0x1f) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  const steps = exponent === 0 ? fraction : (1024 + fraction) * (1 << (exponent - 1));
  return (sign * steps) / 2 ** 24;
}
