import { expect, it } from "vitest";
import { openWorkspace, writeFile } from "../../support/workspace.js";

it("retires the original when a correction of a pending correction is confirmed", async () => {
  const acervo = await openWorkspace();
  const bot = acervo.as("bot");
  const original = await acervo.memories.add({ text: "Port 80" });
  const first = await bot.memories.add({ text: "Port 81", supersedes: original.ref });
  const second = await bot.memories.add({ text: "Port 82", supersedes: first.ref });
  await acervo.memories.confirm(second.ref);
  expect((await acervo.search({ query: "port" })).hits).toMatchObject([{ text: "Port 82" }]);
});

it("does not let an agent's version of a note overwrite a later edit", async () => {
  const acervo = await openWorkspace();
  const note = await acervo.notes.add({ title: "Plan", text: "First" });
  const version = await acervo.as("bot").notes.edit(note.ref, { text: "The agent's" });
  await acervo.notes.edit(note.ref, { text: "Mine" });
  await expect(acervo.notes.confirm(version.ref)).rejects.toMatchObject({ code: "conflict" });
  expect((await acervo.show(note.ref)).text).toBe("Mine");
});

it("finds a subject given as a bare name by its label", async () => {
  const acervo = await openWorkspace();
  const { ref } = await acervo.memories.add({ text: "Likes Fridays", subject: "Kai" });
  expect((await acervo.search({ subject: "person:kai" })).hits).toMatchObject([{ ref }]);
});

const acceptAsSeen = (acervo, { ref, version }) =>
  acervo.review.decide({ accept: [ref], seen: { [ref]: version } });

it("does not confirm messages that were added after the conversation was read", async () => {
  const acervo = await openWorkspace();
  const say = (id, text) =>
    acervo.as("bot").conversations.add({ id: "s1", messages: [{ id, speaker: "Kai", text }] });
  const { ref } = await say("m1", "Longer than the preview. ".repeat(200));
  await acervo.as("bot").memories.add({ text: "Waits too" });
  const [read] = (await acervo.review.list({ ref })).items;
  await say("m2", "Never read");
  expect((await acceptAsSeen(acervo, read)).failed).toMatchObject([
    { error: { code: "conflict" } },
  ]);
  const byId = await acervo.review.decide({ accept: ["s1"], seen: { s1: read.version } });
  expect(byId.failed).toMatchObject([{ error: { code: "conflict" } }]);
  const { items } = await acervo.review.list({ ref });
  expect(items).toMatchObject([{ status: "proposed", messageCount: 2 }]);
  expect((await acceptAsSeen(acervo, items[0])).items).toMatchObject([{ status: "confirmed" }]);
});

it("does not pass a change to a source as reviewed unless it was seen", async () => {
  const acervo = await openWorkspace();
  const note = await acervo.notes.add({ title: "Plan", text: "Port 80" });
  await acervo.memories.add({ text: "It listens on 80", evidence: [note.ref] });
  await acervo.notes.edit(note.ref, { text: "Port 80, for now" });
  const [read] = (await acervo.review.list()).items;
  await acervo.notes.edit(note.ref, { text: "Port 443" });
  expect((await acceptAsSeen(acervo, read)).failed).toHaveLength(1);
  expect((await acervo.review.list()).total).toBe(1);
});

it("accepts every type of item that is as it was read, written by hand or not", async () => {
  const acervo = await openWorkspace({ watch: false });
  const bot = acervo.as("bot");
  const note = await acervo.notes.add({ title: "Plan", text: "First" });
  await bot.facts.add({ text: "Planned", type: "fact", evidence: ["https://example.com"] });
  await bot.notes.edit(note.ref, { text: "Second" });
  await bot.actions.propose({ kind: "mail", reason: "To say so", payload: { to: "Kai" } });
  await bot.forget((await acervo.memories.add({ text: "Old" })).ref);
  writeFile(acervo.dir, "brains/default/memories/a.md", "---\nstatus: proposed\n---\nBy hand\n");
  const { items } = await acervo.review.list();
  expect(items).toHaveLength(5);
  for (const item of items) expect((await acceptAsSeen(acervo, item)).failed).toEqual([]);
});

it("hands a pin to the memory that replaces it, once that takes effect", async () => {
  const acervo = await openWorkspace();
  const bot = acervo.as("bot");
  const pins = async () => (await acervo.memories.list({ pinned: true })).items.map((m) => m.text);
  const first = await acervo.memories.add({ text: "Port 80", pin: true });
  const second = await acervo.memories.add({ text: "Port 81", supersedes: first.ref });
  const third = await bot.memories.add({ text: "Port 82", supersedes: second.ref });
  expect(await pins()).toEqual(["Port 81"]);
  await acervo.memories.confirm(third.ref);
  expect(await pins()).toEqual(["Port 82"]);
  await bot.memories.add({ text: "Port 83", supersedes: third.ref });
  await acervo.memories.add({ text: "Port 83", supersedes: third.ref });
  expect(await pins()).toEqual(["Port 83"]);
});
