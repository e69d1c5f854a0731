/** A series of calls stops after this long, so that a slow peer gets fewer of them. */
const SERIES_MS = 30_000;

export function percentile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.ceil(share * sorted.length) - 1] ?? Number.NaN;
}

export async function timed(call: () => unknown): Promise<number> {
  const start = performance.now();
  await call();
  return performance.now() - start;
}

/** Milliseconds a call, one call at a time. The first `warmUp` inputs are not counted. */
export async function latency<Input>(
  inputs: Input[],
  warmUp: number,
  call: (input: Input) => unknown,
) {
  for (const input of inputs.slice(0, warmUp)) await call(input);
  const deadline = Date.now() + SERIES_MS;
  const times: number[] = [];
  for (const input of inputs.slice(warmUp)) {
    if (Date.now() > deadline) break;
    times.push(await timed(() => call(input)));
  }
  return { p50: percentile(times, 0.5), p95: percentile(times, 0.95) };
}

export type Latency = Awaited<ReturnType<typeof latency>>;
