/** A copy scaled to length 1, or undefined for a vector that has no direction. */
export function unitVector(values: Float32Array | number[]): Float32Array | undefined {
  let squares = 0;
  for (const value of values) squares += value * value;
  if (squares === 0 || !Number.isFinite(squares)) return undefined;
  const length = Math.sqrt(squares);
  return Float32Array.from(values, (value) => value / length);
}
