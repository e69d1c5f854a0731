import { expect, test } from "vitest";
import { acervoTools } from "../../dist/ai-sdk.js";
import { memoryHandlers } from "../../dist/anthropic-memory.js";
import { sessionOf } from "../../src/calls/sdk/acervo.js";
import { onPostgres } from "../support/database.js";
import { filesHolding, loseIndex, openWorkspace } from "../support/workspace.js";

const texts = ({ hits, items }) => (hits ?? items).map(({ text }) => text);

test("any text is an id, and ids that differ in any way are different users", async () => {
  const acervo = await openWorkspace();
  const ids = [
    "kai@example.com",
    "Kai@example.com",
    "../default",
    "é",
    "e\u0301",
    " ",
    "a\0b",
    "\ud800",
    "\ud801",
    "x".repeat(1000),
  ];
  for (const [at, id] of ids.entries())
    await acervo.user(id).memories.add({ text: `My locker is number ${at}` });
  for (const [at, id] of ids.entries()) {
    expect(texts(await acervo.user(id).search({ query: "locker" }))).toEqual([
      `My locker is number ${at}`,
    ]);
  }
  expect((await acervo.users.list()).items.map(({ id }) => id).sort()).toEqual(ids.toSorted());
  const page = await acervo.users.list({ limit: 7 });
  expect((await acervo.users.list({ cursor: page.cursor })).items).toHaveLength(3);
  for (const id of ["", undefined, 7, "x".repeat(1001)])
    expect(() => acervo.user(id)).toThrow(/A user's id/);
});

test("reading makes no user, and nothing of a user shows in a call that names none", async () => {
  const acervo = await openWorkspace();
  await acervo.memories.add({ text: "The owner keeps bees" });
  const kai = acervo.user("kai");
  expect((await kai.search({ query: "bees" })).hits).toEqual([]);
  expect((await kai.context({ query: "bees" })).text).not.toContain("keeps bees");
  expect((await acervo.users.list()).total).toBe(0);

  const whole = () =>
    Promise.all([
      acervo.status(),
      acervo.brains.list(),
      acervo.search({ query: "bees" }),
      acervo.agents.list(),
      acervo.review.list(),
    ]);
  const before = await whole();
  const { ref } = await kai.memories.add({ text: "Kai is afraid of bees" });
  await kai.as("assistant").agents.remember({ text: "Kai hates talk of bees" });
  expect(await whole()).toEqual(before);
  for (const other of [acervo, acervo.user("mo"), acervo.as("assistant")]) {
    await expect(other.show(ref)).rejects.toMatchObject({ code: "not_found" });
    expect((await other.context({ query: "bees" })).text).not.toContain("Kai");
  }
  expect(() => kai.user("mo")).toThrow(/Only the owner/);
  await expect(kai.users.list()).rejects.toMatchObject({ code: "not_permitted" });
});

test("a knowledge base that is set to always is shared and read-only, and no other brain is", async () => {
  const acervo = await openWorkspace();
  for (const [name, recall] of [
    ["help", "always"],
    ["internal", "normal"],
  ]) {
    await acervo.kb.create(name);
    await acervo.brains.edit(name, { recall });
    await acervo
      .brain(name)
      .articles.add({ title: `Refunds ${name}`, text: `Refunds take five days, says ${name}.` });
    await acervo.brain(name).articles.publishAll();
  }
  await acervo.brain("help").articles.add({ title: "Draft", text: "Refunds may end." });
  await acervo.brains.create({ name: "mine", recall: "always" });
  await acervo.brain("mine").memories.add({ text: "Refunds cost us dearly" });

  const kai = acervo.user("kai");
  const { hits } = await kai.search({ query: "refunds" });
  expect(hits.map(({ brain, title }) => [brain, title])).toEqual([["help", "Refunds help"]]);
  await expect(
    kai.brain("help").memories.add({ text: "Refunds are instant" }),
  ).rejects.toMatchObject({ code: "not_permitted" });
  await expect(kai.forget(hits[0].ref)).rejects.toMatchObject({ code: "not_permitted" });
  await expect(kai.brain("mine").search({ query: "refunds" })).rejects.toMatchObject({
    code: "not_found",
  });
});

test("both toolkits save for their user alone, at once", async () => {
  const acervo = await openWorkspace();
  const call = (id, name, input) =>
    acervoTools(acervo.user(id))[name].execute(input, { messages: [] });
  await call("kai", "remember", { text: "Kai is allergic to peanuts" });
  await call("kai", "remember", { text: "Kai wants short answers on peanuts", store: "agent" });
  await call("kai", "remember", {
    text: "When Kai asks about peanuts: warn first",
    kind: "lesson",
  });
  await memoryHandlers(acervo.user("kai")).create({
    command: "create",
    path: "/memories/diet.md",
    file_text: "No peanuts at all",
  });

  const { hits } = await acervo.user("kai").search({ query: "peanuts" });
  expect(hits).toHaveLength(4);
  expect(await call("kai", "context", {})).toContain("allergic");
  expect(await call("mo", "search", { query: "peanuts" })).not.toMatch(/Kai|at all/);
  expect(await call("mo", "context", {})).not.toMatch(/Kai|at all/);
  expect(
    await memoryHandlers(acervo.user("mo")).view({ command: "view", path: "/memories" }),
  ).not.toContain("diet");
  expect((await acervo.as("assistant").search({ query: "peanuts" })).hits).toEqual([]);

  await call("kai", "forget", { ref: hits[0].ref, reason: "Asked to" });
  expect((await acervo.user("kai").search({ query: "peanuts" })).hits).toHaveLength(3);
  await acervo.users.delete("kai");
  expect(filesHolding(acervo.dir, "peanuts")).toEqual([]);
});

test("an export holds all of a user, and deleting leaves none of it in files, index or vectors", async () => {
  const acervo = await openWorkspace({ vectors: true });
  const [kai, mo] = [acervo.user("kai@example.com"), acervo.user("mo")];
  await mo.memories.add({ text: "Mo plays chess" });
  await acervo.sync();
  const table = onPostgres ? "passage_vectors" : "vectors";
  const vectors = async () =>
    (await sessionOf(acervo).workspace.db.selectFrom(table).selectAll().execute()).length;
  const before = await vectors();

  const old = await kai.memories.add({
    text: "Kai keeps a quokka",
    entities: [{ name: "Quokka" }],
    metadata: { pet: "quokka" },
  });
  await kai.memories.add({ text: "Kai gave the quokka away", supersedes: old.ref });
  const note = await kai.notes.add({ title: "Care", text: "A quokka eats leaves." });
  await kai.notes.edit(note.ref, { text: "It eats grass." });
  await kai.conversations.add({
    id: "1",
    messages: [{ speaker: "user", text: "Is a quokka noisy?" }],
  });
  expect(await kai.sync()).toMatchObject({ pending: 0 });
  expect(texts(await kai.search({ query: "marsupial pet" }))).toContain("Kai gave the quokka away");
  expect(await vectors()).toBeGreaterThan(before);

  const all = await acervo.users.export("kai@example.com");
  expect(all.items.map(({ type }) => type).sort()).toEqual([
    "conversation",
    "memory",
    "memory",
    "note",
  ]);
  expect(JSON.stringify(all.items)).toContain("Is a quokka noisy?");
  expect(JSON.stringify(all)).not.toContain("chess");

  expect(await acervo.users.delete("kai@example.com")).toMatchObject({ removed: true, stored: 4 });
  for (const trace of ["uokka", "kai@example.com", old.brain])
    expect(filesHolding(acervo.dir, trace)).toEqual([]);
  expect(await vectors()).toBe(before);
  expect(await acervo.users.delete("kai@example.com")).toMatchObject({ removed: false });
  expect(texts(await mo.memories.list())).toEqual(["Mo plays chess"]);
});

test("users outlast the index", async () => {
  const first = await openWorkspace();
  await first.user("kai").memories.add({ text: "Kai rows", metadata: { floor: 7 } });
  await first.close();
  await loseIndex(first.dir);
  const acervo = await openWorkspace({ dir: first.dir });
  expect((await acervo.users.list()).items).toEqual([{ id: "kai", stored: 1 }]);
  expect(texts(await acervo.user("kai").search({ query: "rows", metadata: { floor: 7 } }))).toEqual(
    ["Kai rows"],
  );
  expect((await acervo.search({ query: "rows" })).hits).toEqual([]);
});
