import { json } from "node:stream/consumers";
import { afterEach, expect, test, vi } from "vitest";
import { modelState } from "../../src/models/embeddings.js";
import { openWorkspace } from "../support/workspace.js";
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
  return { url, calls, embedder: embedderFor({ ...defaults, ...settings }) };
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
  expect(paths).toEqual(["/v1/embeddings"]);
});

const same = (input) => [200, input.map((_, index) => item(index, 1, 1))];

test.each([
  ["", "/v1/embeddings"],
  ["/embeddings", "/embeddings"],
  ["/v1beta/openai/", "/v1beta/openai/embeddings"],
])("adds /v1 only to a bare host: %j", async (path, expected) => {
  const { url, calls } = await endpoint(same);
  await embedderFor({ provider: "openai", model: "m", url: url + path }).embedQuery("a");
  expect(calls[0].path).toBe(expected);
});

test.each([
  ["nomic-embed-text:latest", "search_query: a", "search_document: b"],
  ["text-embedding-nomic-embed-text-v1.5", "search_query: a", "search_document: b"],
  ["intfloat/multilingual-e5-large", "query: a", "passage: b"],
  ["E5-small-v2.Q8_0.gguf", "query: a", "passage: b"],
  ["multilingual-e5-large-instruct", expect.stringMatching(/^Instruct: .+\nQuery: a$/), "b"],
  ["text-embedding-3-small", "a", "b"],
])("gives %s its prefixes", async (model, query, passage) => {
  const { calls, embedder } = await endpoint(same, { model });
  await embedder.embedQuery("a");
  await embedder.embedPassages(["b"]);
  expect(calls.map(({ input }) => input)).toEqual([[query], [passage]]);
});

async function workspaceOn(url, model, options = {}) {
  const acervo = await openWorkspace(options);
  for (const [key, value] of Object.entries({ url, model, provider: "openai" })) {
    await acervo.config.set(`embeddings.${key}`, value);
  }
  return acervo;
}

test("vectors that were stored without the prefix are made again", async () => {
  const { url, calls } = await endpoint(same);
  const vector = Float32Array.of(1, 0);
  const embedder = {
    id: `nomic-embed-text@${new URL(url).host}/v1`,
    embedQuery: async () => vector,
    embedPassages: async (texts) => texts.map(() => vector),
  };
  const before = await openWorkspace({ vectors: true, embedder });
  await before.notes.add({ title: "Orders", text: "They are in Postgres." });
  expect(await before.sync()).toMatchObject({ embedded: 1 });
  await before.close();
  const acervo = await workspaceOn(`${url}/v1`, "nomic-embed-text", { dir: before.dir });
  expect(await acervo.sync()).toMatchObject({ embedded: 1, pending: 0 });
  expect(calls.at(-1).input).toEqual([expect.stringMatching(/^search_document: .*Postgres/s)]);
});

test("a text that is too long for llama.cpp is embedded by its start", async () => {
  const message = "input (596 tokens) is too large to process. increase the physical batch size";
  const words = (text) => text.split(" ").length;
  const { embedder } = await endpoint((input) =>
    input.some((text) => words(text) > 512)
      ? [500, JSON.stringify({ error: { code: 500, message } })]
      : [200, input.map((text, index) => item(index, words(text), 1))],
  );
  const long = "word ".repeat(1500);
  const vectors = [
    ...(await embedder.embedPassages(["a b", long, "c"])),
    await embedder.embedQuery(long),
  ];
  const isMostOf512 = expect.toSatisfy((count) => count > 350);
  expect(vectors.map(([x, y]) => Math.round(x / y))).toEqual([2, isMostOf512, 1, isMostOf512]);
});

test.each([
  [400, "Input was flagged"],
  [500, "failed to encode response: json: unsupported value: NaN"],
])("a passage that is refused with %i costs only itself", async (status, said) => {
  let refuses = (text) => text.includes("Zebra");
  const { url } = await endpoint((input) => (input.some(refuses) ? [status, said] : same(input)));
  const warnings = [];
  const acervo = await workspaceOn(url, "m", { onWarning: (text) => warnings.push(text) });
  for (const name of ["Ant", "Bee", "Zebra", "Cat", "Dog"]) {
    await acervo.notes.add({ title: name, text: `${name} lives here.` });
  }
  expect(await acervo.sync()).toMatchObject({ embedded: 4, pending: 1, warnings: [] });
  expect(warnings).toEqual([expect.stringContaining(said)]);
  const found = await acervo.search({ query: "lives" });
  expect(found.hits.map(({ title }) => title)).toContain("Zebra");
  expect(found.warnings).toEqual([expect.stringContaining("words alone: 1 so far")]);
  refuses = () => false;
  expect(await acervo.sync()).toMatchObject({ embedded: 1, pending: 0 });
});

test("an endpoint that refuses everything is not asked for each passage", async () => {
  const { calls, embedder } = await endpoint(() => [400, "Out of credit"]);
  const embedding = embedder.embedPassages(["a", "b", "c", "d"], () => {});
  await expect(embedding).rejects.toThrow("Out of credit");
  expect(calls).toHaveLength(2);
});
