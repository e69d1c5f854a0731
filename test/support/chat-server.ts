import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { anthropic, openai } from "./chat-protocols.js";

const usualRoutes = { "/v1/chat/completions": openai, "/v1/messages": anthropic };

function sendJson(response, status, body, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify(body));
}

/** Fills in what a step of the script leaves out. */
function completed(step, number) {
  const given = typeof step === "string" ? { text: step } : step;
  const calls = (given.calls ?? []).map((call, index) => ({
    id: `call_${number}_${index}`,
    input: {},
    ...call,
  }));
  const usage = { input: 10, output: 5, ...given.usage };
  return { text: "", finish: calls.length > 0 ? "tools" : "stop", ...given, calls, usage, number };
}

async function answer(response, protocol, body, reply) {
  const gone = new AbortController();
  response.on("close", () => gone.abort());
  const pause = (ms) => ms && sleep(ms, undefined, { signal: gone.signal });
  await pause(reply.delayMs);
  if (reply.error) {
    const { status = 500, message = "Scripted failure.", headers, body: raw } = reply.error;
    return sendJson(response, status, raw ?? protocol.error(status, message), headers);
  }
  if (!body.stream) {
    if (reply.dropAfter !== undefined) return response.destroy();
    return sendJson(response, 200, protocol.whole(reply, body));
  }
  response.writeHead(200, { "content-type": "text/event-stream" });
  const events = protocol.events(reply, body).slice(0, reply.dropAfter);
  if (reply.thenEvent) events.splice(-2, 2, reply.thenEvent);
  for (const event of events) {
    await new Promise((written) => response.write(event, written));
    await pause(reply.eventDelayMs);
  }
  if (reply.dropAfter === undefined) response.end();
  else response.destroy();
}

/**
 * A chat model on loopback that follows a script, for as long as the test lasts. It speaks OpenAI's
 * chat completions (base URL `${url}/v1`) and Anthropic's messages, streamed or not.
 *
 * Each request takes the next step of `script`, to which a test may push more. A step is a text, a
 * reply, or a function from the request to either. A function in place of the script answers all.
 * A reply has any of:
 *
 * - `text`, and `calls: [{ name, input, id? }]`
 * - `usage: { input, output }`, and `finish: "stop" | "tools" | "length"`
 * - `error: { status, message, headers }`, or with a `body` of its own
 * - `delayMs` before it, and `eventDelayMs` between the events of a stream
 * - `thought`, for a provider that thinks, and `thenEvent`: a raw event in place of the stream's last two
 * - `dropAfter`: the number of events after which the connection breaks
 *
 * `requests` holds `{ protocol, headers, body, results }` for each request, where `results` are the
 * tool results in its messages, as `{ id, text, isError? }`. Anthropic's tool runner sends only the
 * messages that are new, where other clients send the whole chat each time.
 *
 * Other `routes` are in chat-providers.ts. A request that one of them `refuses` takes no step.
 */
export async function chatServer(script = [], routes = usualRoutes) {
  const requests = [];

  async function handle(request, response) {
    const protocol = routes[request.url.split("?")[0]];
    if (protocol?.get) return sendJson(response, 200, protocol.get());
    if (!protocol || request.method !== "POST") {
      return sendJson(response, 404, openai.error(404, `Nothing is at ${request.url}.`));
    }
    const body = await json(request);
    const refusal = protocol.refuses?.(body);
    if (refusal) return sendJson(response, 400, refusal);
    const results = protocol.results(body);
    const seen = { protocol: protocol.name, headers: request.headers, body, results };
    const number = requests.push(seen);
    const next = typeof script === "function" ? script : script[number - 1];
    // Clients retry a 500, which would only hide the mistake.
    const ended = { error: { status: 400, message: `The script has no step ${number}.` } };
    const step = (typeof next === "function" ? await next(seen) : next) ?? ended;
    await answer(response, protocol, body, completed(step, number));
  }

  const faults = [];
  const server = createServer((request, response) =>
    handle(request, response).catch((error) => {
      if (error.name !== "AbortError") faults.push(error);
      response.destroy();
    }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(async () => {
    server.closeAllConnections();
    await new Promise((closed) => server.close(closed));
    if (faults.length > 0) throw faults[0];
  });
  return { url: `http://127.0.0.1:${server.address().port}`, requests, script };
}
