import { json } from "node:stream/consumers";
import { afterEach, expect, test, vi } from "vitest";
import { modelState } from "../../src/models/embeddings.js";
import { embedderFor, serve } from "./support.js";

const KEY = "open-sesame-1234";
afterEach(() => vi.unstubAllEnvs());

async function endpoint(reply, settings = {}) {
  const calls = [];
  const url = await serve(async (request, response) => {
    const body = await json(request);
    calls.push({ path: request.url, authorization: request.headers.authorization, ...body });
    const [status, content] = reply(body.input, calls.length);
    response.writeHead(status, { "retry-after": "0" });
    response.end(typeof content === "string" ? content : JSON.stringify({ data: content }));
  });
  vi.stubEnv("EMBED_KEY", KEY);
  const defaults = { provider: "openai", model: "m", url: `${url}/v1/`, apiKeyEnv: "EMBED_KEY" };
  return { calls, embedder: embedderFor({ ...defaults, ...settings }) };
}
const item = (index, ...embedding) => ({ index, embedding });

test("batches, orders by index and normalises", async () => {
  const { calls, embedder } = await endpoint((input) => [
    200,
    input.map((text, index) => item(index, Number(text), 10)).reverse(),
  ]);
  const numbers = Array.from({ length: 70 }, (_, i) => i);
  const vectors = await embedder.embedPassages(numbers.map(String));
  expect(vectors.map(([x, y]) => Math.round((10 * x) / y))).toEqual(numbers);
  expect(Math.hypot(...vectors[9])).toBeCloseTo(1);
  expect(calls.map((call) => call.input.length)).toEqual([32, 32, 6]);
  expect(calls[0]).toMatchObject({ path: "/v1/embeddings", authorization: `Bearer ${KEY}` });
  expect(await modelState({ provider: "openai", model: "m" })).toEqual({ state: "remote" });
});

test("retries a busy endpoint, and needs no key", async () => {
  const reply = (_, call) => [[429, 503][call - 1] ?? 200, [item(0, 0, 2)]];
  const { calls, embedder } = await endpoint(reply, { apiKeyEnv: undefined });
  expect([...(await embedder.embedQuery(""))]).toEqual([0, 1]);
  expect(calls[2]).toEqual({ path: "/v1/embeddings", model: "m", input: [" "] });
});

test.each([
  [401, `Bad key ${KEY}`, /answered 401: Bad key \[key\]/, 1],
  [500, "", /answered 500/, 4],
  [200, "<html>", /did not reply with a list/, 1],
  [200, [item(0, 1)], /1 vectors for 2 texts/, 1],
  [200, [item(0, 1), item(0, 1)], /no usable vector for text 2/, 1],
  [200, [item(0, 0), item(1, 1)], /no usable vector for text 1/, 1],
  [200, [item(0, 1), item(1, 1, 1)], /different widths/, 1],
])("explains the reply %i %j", async (status, content, message, tries) => {
  const { calls, embedder } = await endpoint(() => [status, content]);
  const error = await embedder.embedPassages(["a", "b"]).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "configuration", message: expect.stringMatching(message) });
  expect(calls).toHaveLength(tries);
});

test.each([
  [{ url: undefined }, /needs an http or https URL/],
  [{ apiKeyEnv: "ACERVO_UNSET_KEY" }, /ACERVO_UNSET_KEY holds no usable key/],
  [{ apiKeyEnv: KEY }, /variable that embeddings.apiKeyEnv names holds no/],
])("refuses the settings %j before any request", async (settings, message) => {
  const { calls, embedder } = await endpoint(() => [200, []], settings);
  await expect(embedder.embedQuery("a")).rejects.toThrow(message);
  expect(calls).toEqual([]);
});

test("reports a dropped connection", async () => {
  const url = await serve((request) => request.destroy());
  const embedding = embedderFor({ provider: "openai", model: "m", url }).embedQuery("a");
  await expect(embedding).rejects.toThrow(/could not be reached/);
});

test("follows no redirect, which would take the text to another address", async () => {
  const paths = [];
  const url = await serve((request, response) => {
    paths.push(request.url);
    response.writeHead(307, { location: "/elsewhere" }).end();
  });
  const embedding = embedderFor({ provider: "openai", model: "m", url }).embedQuery("a");
  await expect(embedding).rejects.toThrow("answered 307");
  expect(paths).toEqual(["/embeddings"]);
});
