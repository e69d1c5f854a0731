import type { IncomingMessage } from "node:http";
import { finished } from "node:stream/promises";
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";

/** How long a refused client may go on sending before its connection is cut. */
const LINGER_MS = 30_000;

async function discard(incoming: IncomingMessage): Promise<void> {
  const cutOff = setTimeout(() => incoming.destroy(), LINGER_MS).unref();
  // A reader that stopped part-way would pause the stream again.
  incoming.removeAllListeners("data").resume();
  await Promise.allSettled([finished(incoming)]);
  clearTimeout(cutOff);
}

/**
 * Sends a refusal at once, but ends it only when the rest of the request has been thrown away.
 * Closing on a client that still writes resets the connection, and it never reads the reason.
 */
export const outlastUnreadBody: MiddlewareHandler<{ Bindings: HttpBindings }> = async (c, next) => {
  await next();
  const { incoming } = c.env;
  if (c.res.status < 400 || incoming.complete) return;
  const refusal = new Uint8Array(await c.res.arrayBuffer());
  const body = new ReadableStream({
    start: (controller) => controller.enqueue(refusal),
    pull: (controller) => discard(incoming).then(() => controller.close()),
  });
  c.res = new Response(body, c.res);
  c.res.headers.set("content-length", String(refusal.length));
};
