import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { openWorkspace } from "../support/workspace.js";
import { texts, wordEmbedder } from "./support.js";

const said = (list) => list.map((text, n) => ({ id: `m${n}`, speaker: "Kai", text }));

async function withEmbedder(embedder = wordEmbedder(), options = {}) {
  return { embedder, acervo: await openWorkspace({ vectors: true, embedder, ...options }) };
}

test("the real model finds by meaning and across languages, without a sync", async () => {
  const acervo = await openWorkspace({ vectors: true });
  const kai = "Kai prefers meetings before noon";
  const invoices = "Invoices are sent on the first of each month";
  for (const text of [kai, invoices, "The database is Postgres"])
    await acervo.memories.add({ text });
  const { hits, mode } = await acervo.search({ query: "best time of day for a call" });
  expect([mode, hits[0].text]).toEqual(["hybrid", kai]);
  expect(hits[0].similarity).toBeGreaterThan(0.2);
  const spanish = { query: "¿Cuándo se envían las facturas?", mode: "semantic" };
  expect((await texts(acervo, spanish))[0]).toBe(invoices);
});

test("keyword search, recall and an empty workspace use no model", async () => {
  const { acervo, embedder } = await withEmbedder();
  await acervo.search({ query: "tea" });
  await acervo.sync();
  await acervo.memories.add({ text: "Kai likes tea" });
  const [hit] = (await acervo.search({ query: "tea", mode: "keyword" })).hits;
  expect(hit).not.toHaveProperty("similarity");
  await acervo.search();
  expect([embedder.queries, embedder.passages]).toEqual([0, []]);
});

test.each([
  ["fails on a query", { embedQuery: () => Promise.reject(new Error("No network.")) }],
  ["fails on passages", { embedPassages: () => Promise.reject(new Error("No network.")) }],
  ["gives too few vectors", { embedPassages: async () => [] }],
  ["gives no numbers", { embedQuery: async () => Float32Array.of(Number.NaN) }],
])("when the model %s, search says so and uses keywords", async (_, fault) => {
  const { acervo } = await withEmbedder({ ...wordEmbedder(), ...fault });
  await acervo.memories.add({ text: "Kai likes tea" });
  expect(await acervo.search({ query: "tea", mode: "semantic" })).toMatchObject({
    hits: [{ text: "Kai likes tea" }],
    mode: "keyword",
    warnings: [expect.stringContaining("keywords only")],
  });
  expect(await acervo.sync()).toMatchObject({ pending: 1, warnings: [expect.any(String)] });
});

test("only new text is embedded after an append, a move or a rebuild", async () => {
  const { acervo, embedder } = await withEmbedder();
  await acervo.conversations.add({ id: "c", messages: said(["one", "two"]) });
  const { ref } = await acervo.memories.add({ text: "Kai likes tea" });
  expect(await acervo.sync()).toMatchObject({ embedded: 3, pending: 0 });
  embedder.passages.length = 0;
  await acervo.conversations.add({ id: "c", messages: said(["one", "two", "x".repeat(700)]) });
  await acervo.move(ref, { category: "people" });
  await acervo.sync({ rebuild: true });
  expect(embedder.passages).toEqual([`Kai: ${"x".repeat(635)}`, `Kai: ${"x".repeat(320)}`]);
  expect((await texts(acervo, { query: "likes tea", mode: "semantic" }))[0]).toBe("Kai likes tea");
});

test("vectors are made again when the model or its width changes", async () => {
  const first = await withEmbedder();
  await first.acervo.conversations.add({ id: "c", messages: said(["red tea", "blue sky"]) });
  await first.acervo.sync();
  const { dir } = first.acervo;
  const { acervo, embedder } = await withEmbedder(wordEmbedder({ id: "other" }), { dir });
  expect((await acervo.status()).index).toMatchObject({ rebuilding: true, pending: 2 });
  expect(await texts(acervo, { query: "sky", mode: "keyword" })).toEqual(["blue sky"]);
  expect(await acervo.sync()).toMatchObject({ embedded: 2, pending: 0 });
  embedder.width = 50;
  expect((await texts(acervo, { query: "sky", mode: "semantic" }))[0]).toBe("blue sky");
  expect((await acervo.status()).index).toMatchObject({ rebuilding: false, embedded: 2 });
});

test("a large backlog is announced, then embedded once in the background", async () => {
  const { acervo, embedder } = await withEmbedder();
  const messages = said(Array.from({ length: 1500 }, (_, n) => `word${n}`));
  await acervo.conversations.add({ id: "c", messages });
  const { hits, warnings } = await acervo.search({ query: "word3" });
  expect([hits[0].text, warnings]).toEqual(["word3", [expect.stringContaining("1,468")]]);
  const other = await withEmbedder(embedder, { dir: acervo.dir });
  acervo.keepCurrent();
  other.acervo.keepCurrent();
  await vi.waitFor(async () => expect((await acervo.status()).index.pending).toBe(0), 60_000);
  expect(embedder.passages).toHaveLength(1500);
});

test("of the processes that keep a workspace current, one embeds at a time", async () => {
  let release = () => {};
  const held = new Promise((resolve) => {
    release = resolve;
  });
  const [first, second] = [wordEmbedder(), wordEmbedder()];
  const embedPassages = vi.fn(async (batch) => held.then(() => first.embedPassages(batch)));
  const { acervo } = await withEmbedder({ ...first, embedPassages });
  await acervo.conversations.add({
    id: "c",
    messages: said(Array.from({ length: 600 }, (_, n) => `word${n}`)),
  });
  acervo.keepCurrent();
  await vi.waitFor(() => expect(embedPassages).toHaveBeenCalled(), 30_000);
  const other = await withEmbedder(second, { dir: acervo.dir });
  other.acervo.keepCurrent();
  await other.acervo.status();
  expect((await other.acervo.search({ query: "word3" })).hits[0].text).toBe("word3");
  release();
  await vi.waitFor(async () => expect((await acervo.status()).index.pending).toBe(0), 60_000);
  expect(second.passages.length).toBeLessThanOrEqual(8);
});

test("the approximate scan keeps 0.98 of the exact top ten", async () => {
  const { acervo, embedder } = await withEmbedder(wordEmbedder({ width: 384 }));
  const words = fc.array(fc.noBias(fc.nat(999)), { minLength: 4, maxLength: 10 });
  const sentences = (numRuns, seed) =>
    fc.sample(words, { numRuns, seed }).map((list) => list.map((n) => `w${n}`).join(" "));
  const stored = sentences(6000, 1);
  await acervo.conversations.add({ id: "c", messages: said(stored) });
  await acervo.sync();
  const vectors = stored.map((text) => embedder.embed(`Kai: ${text}`));
  let kept = 0;
  for (const query of sentences(20, 2)) {
    const asked = embedder.embed(query);
    const cosines = vectors.map((vector) => vector.reduce((sum, x, at) => sum + x * asked[at], 0));
    const exact = [...stored.keys()].sort((a, b) => cosines[b] - cosines[a]).slice(0, 10);
    const found = await texts(acervo, { query, mode: "semantic", limit: 10 });
    kept += exact.filter((n) => found.includes(stored[n])).length;
  }
  expect(kept / 200).toBeGreaterThanOrEqual(0.98);
});
