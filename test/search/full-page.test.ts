import { expect, test } from "vitest";
import { openWorkspace } from "../support/workspace.js";
import { texts, wordEmbedder } from "./support.js";

const chat = (id, count, word, at) => ({
  id,
  messages: Array.from({ length: count }, (_, n) => ({
    id: `m${n}`,
    speaker: "Kai",
    at,
    text: `${word} crate${n % 61} quay${n % 67}`,
  })),
});

test("a filtered vector search gives a full page when thousands of closer passages fail the filter", async () => {
  const embedder = wordEmbedder();
  const acervo = await openWorkspace({ vectors: true, embedder });
  // More than the 2,500 passages that are compared one by one pass the filter.
  const wanted = chat("new", 2600, "meadow", "2026-03-16T09:30Z");
  await acervo.conversations.add(chat("old", 2000, "harbour", "2020-03-16T09:30Z"));
  await acervo.conversations.add(wanted);
  await acervo.sync();
  const input = { query: "Kai harbour", mode: "semantic", limit: 100 };
  expect(await texts(acervo, input)).toEqual(Array(100).fill(expect.stringMatching(/^harbour/)));

  const found = await texts(acervo, { ...input, since: "2026-01-01" });
  expect(found).toEqual(Array(100).fill(expect.stringMatching(/^meadow/)));
  const asked = embedder.embed(input.query);
  const cosine = (text) =>
    embedder.embed(`Kai: ${text}`).reduce((sum, value, at) => sum + value * asked[at], 0);
  const cosines = wanted.messages.map(({ text }) => cosine(text)).sort((a, b) => b - a);
  expect(found.filter((text) => cosine(text) >= cosines[99]).length).toBeGreaterThanOrEqual(80);
});

test.each([3, 3072, 4096])("a model of %i dimensions finds by meaning", async (width) => {
  const acervo = await openWorkspace({ vectors: true, embedder: wordEmbedder({ width }) });
  const messages = ["red tea", "blue sky"].map((text) => ({ speaker: "Kai", text }));
  await acervo.conversations.add({ id: "c", messages });
  expect((await texts(acervo, { query: "Kai blue sky", mode: "semantic" }))[0]).toBe("blue sky");
});
