import { expect, test } from "vitest";
import { chatServer } from "../../support/chat-server.js";
import { writeFile } from "../../support/workspace.js";
import { say, team } from "./privacy-team.js";

const fails = (call, code, message = /./) =>
  expect(call).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
const names = async (person) => (await person.brains.list()).items.map(({ name }) => name);

test("members make personal brains, admins make the workspace's, and limits name themselves", async () => {
  const { server, owner, ada, ana, bo, tokenOf } = await team();
  expect(await ana.brains.create("plans")).toMatchObject({ name: "plans@ana", owner: "Ana" });
  expect((await bo.brains.create("plans")).name).toBe("plans@bo");
  await fails(ana.brains.create("team", { personal: false }), "not_permitted");
  await fails(ana.brains.create("more@bo"), "invalid_input");
  const secret = await ana.brain("plans").notes.add({ title: "Raise", text: "Ask in May" });
  await fails(
    ana.memories.add({ text: "Soon", evidence: [secret.ref] }),
    "invalid_input",
    /personal/,
  );
  const cited = await ana.brain("plans").memories.add({ text: "Soon", evidence: [secret.ref] });
  await fails(ana.move(cited.ref, { brain: "default" }), "invalid_input", /personal/);
  await fails(ana.show(`file:${import.meta.filename}`), "not_permitted");
  await owner.config.set("person", "Anna");
  expect(await names(owner)).toEqual(["default"]);

  expect((await ada.brains.create("plans")).owner).toBeUndefined();
  await fails(ana.brain("plans").memories.add({ text: "Private" }), "conflict", /plans@ana/);
  expect((await ana.brains.rename("plans@ana", "own")).name).toBe("own@ana");
  await fails(ana.brains.delete("plans"), "not_permitted");
  await fails(ana.brains.rename("plans", "mine"), "not_permitted");
  await fails(ana.brains.edit("plans", { reviewers: ["Ana"] }), "not_permitted");

  await owner.config.set("limits.brains", "3");
  await owner.config.set("limits.brainsPerMember", "1");
  await fails(ana.brains.create("second"), "not_permitted", /is 1 \(limits\.brainsPerMember\)/);
  await ada.brains.create("third");
  await fails(ada.kb.create("fourth"), "not_permitted", /is 3 \(limits\.brains\)/);

  const limited = await tokenOf(ana, { brains: ["third"] });
  expect(await names(limited)).toEqual(["third"]);
  expect((await limited.memories.add({ text: "Kept here" })).brain).toBe("third");
  await fails(limited.show(secret.ref), "not_found");
  expect((await limited.search({ query: "May" })).hits).toEqual([]);

  writeFile(server.dir, "brains/third/brain.yaml", "writers: [Ana\n");
  await owner.sync();
  expect(await names(ana)).not.toContain("third");
  expect(await names(ada)).toContain("third");
});

test("readers read, writers propose, and two reviewers at once give one decision and one conflict", async () => {
  const { owner, ada, ana, bo } = await team();
  await ada.brains.create("acme", { writers: ["ana"], reviewers: [] });
  const [hers, his] = [ana.brain("acme"), bo.brain("acme")];
  const note = await ada.brain("acme").notes.add({ title: "Terms", text: "Net 30" });
  expect((await his.search({ query: "terms" })).hits).toHaveLength(1);
  await fails(his.memories.add({ text: "Net 60" }), "not_permitted", /not write/);
  await fails(bo.forget(note.ref), "not_permitted");

  const memory = await hers.memories.add({ text: "Acme pays late" });
  const messages = [{ speaker: "Ana", text: "Hello" }];
  for (const made of [
    memory,
    await hers.notes.edit(note.ref, { text: "Net 60" }),
    await hers.conversations.add({ id: "call", messages }),
    await ana.forget(note.ref),
  ]) {
    expect(made).toMatchObject({ status: "proposed", author: "person:Ana" });
  }
  const version = await hers.notes.edit(note.ref, { text: "Net 75" });
  await hers.notes.edit(version.ref, { text: "Net 90", base: { text: "Net 75" } });
  expect((await ada.brain("acme").review.list({ type: "note" })).items).toMatchObject([
    { ref: version.ref, text: "Net 90", supersedes: note.ref },
  ]);
  const rival = await hers.notes.edit(note.ref, { text: "Net 10", base: { text: "Net 30" } });
  expect(rival.ref).not.toBe(version.ref);
  await ada.notes.reject(rival.ref);
  expect((await hers.memories.add({ text: "Acme pays late" })).status).toBe("proposed");
  await fails(ana.memories.confirm(memory.ref), "not_permitted", /reviewers/);
  await fails(ana.move(note.ref, { brain: "default" }), "not_permitted");
  expect((await owner.show(note.ref)).text).toBe("Net 30");

  await ada.brains.edit("acme", { reviewers: ["Bo"] });
  const outcomes = await Promise.allSettled([
    bo.memories.confirm(memory.ref),
    ada.memories.reject(memory.ref),
  ]);
  expect(outcomes.map(({ reason }) => reason?.code ?? "decided").sort()).toEqual([
    "conflict",
    "decided",
  ]);
  expect((await owner.show(memory.ref)).decisions).toHaveLength(1);
});

test("two people's agents of one name do not see each other's proposals", async () => {
  const { owner, ana, bo, tokenOf } = await team();
  const agentOf = (person) => tokenOf(person, { agent: "claude" });
  const [hers, ...others] = await Promise.all([ana, bo, owner].map(agentOf));
  const { ref, author } = await hers.memories.add({ text: "Acme pays late", tags: ["overdue"] });
  expect(author).toBe("agent:claude@ana");
  const tell = (agent, text) =>
    agent.conversations.add({ id: "call", messages: [{ speaker: "Kai", text }] });
  await tell(hers, "Hello");
  const sights = async (agent) =>
    [
      await agent.show(ref).catch(({ code }) => code),
      await agent.memories.list({ status: "proposed" }),
      await agent.search({ query: "Acme" }),
      await agent.context(),
    ].map((reply) => JSON.stringify(reply).includes("pays late"));

  expect(await sights(hers)).toEqual([true, true, true, true]);
  expect((await tell(hers, "Goodbye")).added).toBe(1);
  for (const other of others) {
    expect(await sights(other)).toEqual([false, false, false, false]);
    expect(await other.memories.add({ text: "Acme pays late" })).toMatchObject({ ref, tags: [] });
    await fails(tell(other, "Me too"), "not_permitted");
  }
  expect((await bo.review.list({ author: "claude" })).total).toBe(2);
  await bo.memories.confirm(ref);
  const found = async (author) => (await bo.search({ query: "Acme", author })).hits.length;
  expect(await Promise.all(["Claude", "claude@ana", "claude@bo"].map(found))).toEqual([1, 1, 0]);
});

test("a chat is its maker's until it is shared, and never takes a personal brain along", async () => {
  const { owner, ada, ana, bo } = await team();
  const model = await chatServer([{ text: "One" }, { text: "Two" }]);
  await owner.config.set("chat.summaries", "false");
  await owner.config.set("chat.model", "scripted");
  await owner.config.set("chat.url", `${model.url}/v1`);
  await ada.brains.create("acme");
  await bo.brains.create("diary", { recall: "always", description: "Zebrafish" });
  const { id } = await ana.chats.create();
  await fails(bo.chats.show(id), "not_found");
  await fails(owner.chats.delete(id), "not_found");

  await ana.chats.share(id, { workspace: true });
  await fails(bo.chats.link(id, { brain: "diary" }), "conflict");
  await bo.chats.link(id, { brain: "acme" });
  expect(await say(bo, id, "Hello")).toMatchObject({ brain: "acme", text: "One" });
  expect(JSON.stringify(model.requests)).not.toMatch(/diary|Zebrafish/);
  expect((await ana.chats.show(id)).messages[0].author).toBe("person:Bo");
  await fails(bo.chats.delete(id), "not_permitted");
  await fails(bo.chats.unshare(id, { workspace: true }), "not_permitted");
  await ana.chats.unshare(id, { workspace: true });
  expect((await bo.chats.list()).total).toBe(0);

  const own = await bo.chats.create({ brain: "diary" });
  await say(bo, own.id, "Hello");
  expect(JSON.stringify(model.requests)).toMatch(/diary/);
  await bo.chats.link(own.id, { brain: null });
  await fails(bo.chats.share(own.id), "conflict");
  await fails(bo.chats.share((await bo.chats.fork(own.id)).id, { workspace: true }), "conflict");
});
