import type { Context } from "hono";
import { type SSEStreamingApi, streamSSE } from "hono/streaming";
import type { Env } from "./caller.js";
import { errorBody } from "./failure.js";

/** Proxies close a connection that stays silent. */
const HEARTBEAT_MS = 20_000;
const CHECK_CALLER_MS = 1000;

/** Server-sent events of one line of JSON each. A failure is the last, and is named `error`. */
export function eventStream(c: Context<Env>, work: (stream: SSEStreamingApi) => Promise<void>) {
  c.header("x-accel-buffering", "no");
  return streamSSE(c, async (stream) => {
    const heartbeat = setInterval(() => stream.write(":\n\n"), HEARTBEAT_MS);
    // The client is told why when it connects again.
    const check = setInterval(
      () => c.var.checkCaller().catch(() => stream.abort()),
      CHECK_CALLER_MS,
    );
    try {
      await work(stream);
    } catch (error) {
      await stream.writeSSE({ event: "error", data: JSON.stringify(errorBody(error)) });
    } finally {
      clearInterval(check);
      clearInterval(heartbeat);
    }
  });
}

/** A call that fails before its first event gets an error's status, as any other call does. */
export async function streamResult(
  c: Context<Env>,
  result: AsyncIterable<unknown>,
): Promise<Response> {
  const events = result[Symbol.asyncIterator]();
  let next = await events.next();
  return eventStream(c, async (stream) => {
    try {
      for (; !next.done && !stream.aborted; next = await events.next()) {
        await stream.writeSSE({ data: JSON.stringify(next.value) });
      }
    } finally {
      await events.return?.();
    }
  });
}
