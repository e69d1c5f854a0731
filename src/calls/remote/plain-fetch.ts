import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";

function responseOf(reply: IncomingMessage): Response {
  const { statusCode: status = 0, headersDistinct } = reply;
  const headers = Object.entries(headersDistinct).flatMap(([name, values = []]) =>
    values.map((value): [string, string] => [name, value]),
  );
  if ([204, 205, 304].includes(status)) {
    reply.resume();
    return new Response(null, { status, headers });
  }
  return new Response(Readable.toWeb(reply) as ReadableStream, { status, headers });
}

/**
 * One request, which follows no redirect. Node's own fetch goes on connecting after an abort, which
 * would keep a hook's process alive for ten seconds whenever a server's network is out of reach.
 */
export async function plainFetch(address: string, init: RequestInit, signal: AbortSignal) {
  const { request } = await (address.startsWith("https:")
    ? import("node:https")
    : import("node:http"));
  const prepared = new Request(address, init);
  const options = {
    method: prepared.method,
    headers: Object.fromEntries(prepared.headers),
    signal,
  };
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    const sending = request(address, options, resolve).on("error", reject);
    if (typeof init.body === "string" || !prepared.body) sending.end(init.body ?? undefined);
    else {
      Readable.from(prepared.body)
        .on("error", (error) => sending.destroy(error))
        .pipe(sending);
    }
    // An upload that was refused part-way stalls, and its connection would keep the process alive.
    sending.once("response", (early) =>
      early.once("end", () => sending.writableFinished || sending.destroy()),
    );
  });
  return responseOf(reply);
}
