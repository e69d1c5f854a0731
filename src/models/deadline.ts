/**
 * Runs `work` with a signal that aborts when `signal` does, or after `timeoutMs`.
 * AbortSignal.any would be shorter, but Node 20 can collect its timeout before that fires.
 */
export async function withDeadline<T>(
  timeoutMs: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const call = new AbortController();
  const stop = () => call.abort();
  const late = () => call.abort(new DOMException("no answer in time", "TimeoutError"));
  const timer = setTimeout(late, timeoutMs);
  signal.addEventListener("abort", stop);
  try {
    return await work(call.signal);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", stop);
  }
}
