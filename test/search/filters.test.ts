import { expect, test } from "vitest";
import { openWorkspace } from "../support/workspace.js";
import { texts } from "./support.js";

test("every filter narrows recall and keyword search alike", async () => {
  const acervo = await openWorkspace();
  await acervo.memories.add({
    text: "plan a",
    category: "work/acme",
    tags: ["Red", "big"],
    kind: "preference",
    scope: "work",
    subject: "person:kai",
    confidence: 0.9,
    observed: "2026-03-10",
    entities: [{ name: "Acme" }],
  });
  const b = { category: "work/acme/ops", tags: ["red"], confidence: 0.2, observed: "2026-03-01" };
  await acervo.memories.add({ text: "plan b", ...b });
  await acervo.memories.add({ text: "plan c", category: "work/acmeish", observed: "2026-02-01" });
  await acervo.facts.add({ text: "plan d", type: "decision", occurred: "2026-01-01" });
  await acervo.as("bot").memories.add({ text: "plan e" });
  const filters = [
    [{}, "abcd"],
    [{ category: "work/acme/**" }, "ab"],
    [{ category: "work/*" }, "ac"],
    [{ category: "**/ops" }, "b"],
    [{ category: "none" }, ""],
    [{ tags: ["red"] }, "ab"],
    [{ tags: ["red", "big"] }, "a"],
    [{ types: ["fact"] }, "d"],
    [{ kind: "preference" }, "a"],
    [{ scope: "work" }, "a"],
    [{ subject: "Kai" }, "a"],
    [{ entity: "acme" }, "a"],
    [{ minConfidence: 0.5 }, "a"],
    [{ status: "proposed", author: "bot" }, "e"],
    [{ author: "agent" }, ""],
    [{ since: "7d", now: "2026-03-12" }, "a"],
    [{ since: "2026-02-01", before: "2026-03-10" }, "bc"],
  ];
  for (const [filter, letters] of filters) {
    const expected = [...letters].map((letter) => `plan ${letter}`);
    const label = JSON.stringify(filter);
    expect(await texts(acervo, filter), label).toEqual(expected);
    expect((await texts(acervo, { ...filter, query: "plan" })).sort(), label).toEqual(expected);
  }
});

test("a fact superseded 20 times takes one place, and as-of finds the one that held", async () => {
  const acervo = await openWorkspace();
  let supersedes: string | undefined;
  for (let day = 1; day <= 21; day++) {
    const occurred = `2026-01-${String(day).padStart(2, "0")}T12:00:00Z`;
    const fact = { text: `Price ${day}`, type: "fact", occurred, supersedes };
    supersedes = (await acervo.facts.add(fact)).ref;
  }
  for (const thing of ["tea", "milk", "rice", "salt"]) {
    await acervo.memories.add({ text: `The price of ${thing} rose` });
  }
  const found = await texts(acervo, { query: "price", limit: 5 });
  expect(found).toHaveLength(5);
  expect(found.filter((text) => text.startsWith("Price"))).toEqual(["Price 21"]);
  expect(await texts(acervo, { query: "price", asOf: "2026-01-05" })).toEqual(["Price 5"]);
  expect(await texts(acervo, { status: "superseded", limit: 50 })).toHaveLength(20);
});

test("messages are filtered by their own time", async () => {
  const acervo = await openWorkspace();
  const messages = ["01", "02", "03"].map((day) => ({
    speaker: "Kai",
    at: `2026-01-${day}T10:00:00Z`,
    text: `day ${day}`,
  }));
  await acervo.conversations.add({ id: "c", messages });
  expect(await texts(acervo, { asOf: "2026-01-02" })).toEqual(["day 02", "day 01"]);
  expect(await texts(acervo, { since: "2026-01-03", types: ["message"] })).toEqual(["day 03"]);
});

test("a proposal is found only by the agent that made it, until it is confirmed", async () => {
  const acervo = await openWorkspace();
  const { ref } = await acervo.as("one").memories.add({ text: "Kai likes tea" });
  expect((await acervo.as("one").search({ query: "tea" })).hits).toMatchObject([
    { ref, unreviewed: true, noEvidence: true },
  ]);
  expect(await texts(acervo, { query: "tea" })).toEqual([]);
  expect(await texts(acervo.as("two"), { query: "tea", status: "proposed" })).toEqual([]);
  await acervo.memories.confirm(ref);
  expect(await texts(acervo.as("two"), { query: "tea" })).toEqual(["Kai likes tea"]);
});

test("actions are found only when asked for", async () => {
  const acervo = await openWorkspace();
  await acervo.actions.propose({ kind: "email", reason: "Send the invoice" });
  expect(await texts(acervo, { query: "invoice" })).toEqual([]);
  expect(await texts(acervo, { query: "invoice", types: ["action"] })).toHaveLength(1);
});

test("a brain set to never stays out, and does not sway scores", async () => {
  const acervo = await openWorkspace();
  await acervo.memories.add({ text: "red tea" });
  await acervo.memories.add({ text: "green tea leaves" });
  const before = await acervo.search({ query: "red leaves tea" });
  await acervo.brains.create({ name: "vault", recall: "never" });
  await acervo.brain("vault").memories.add({ text: "red secret" });
  expect(await acervo.search({ query: "red leaves tea" })).toEqual(before);
  await expect(acervo.search({ query: "red", brains: [] })).rejects.toMatchObject({
    code: "invalid_input",
    message: "`brains` must name a brain, or be left out.",
  });
  const asked = await acervo.search({ query: "red", mode: "keyword", brains: ["vault"] });
  expect(asked).toMatchObject({ hits: [], warnings: [expect.stringContaining("never")] });
});

test.each([
  { since: "soonish" },
  { since: "2026-02-01", before: "2026-01-01" },
  { limit: 1001 },
  { mode: "fuzzy" },
  { query: "x".repeat(10_001) },
])("bad input %# is refused", async (input) => {
  const acervo = await openWorkspace();
  await expect(acervo.search(input)).rejects.toMatchObject({ code: "invalid_input" });
});
