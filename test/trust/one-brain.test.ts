import { acervoTools } from "acervo/ai-sdk";
import { expect, test, vi } from "vitest";
import { codeOf, found, LESSON } from "../agents/store/support.js";
import { team } from "../calls/remote/team.js";
import { connect } from "../support/mcp.js";
import { filesHolding, openWorkspace, repository } from "../support/workspace.js";

/** One agent's name, opened once for each of two users of an application. */
async function twoUsers() {
  const person = await openWorkspace();
  for (const name of ["u1", "u2"]) await person.brains.create(name);
  await person.brains.create("policy", { recall: "always" });
  await person.brain("u2").memories.add({ text: "The second user keeps bees" });
  await person.brain("policy").memories.add({ text: "Refunds for bees take ten days" });
  const on = (brain) => openWorkspace({ dir: person.dir, agent: "bot", brain });
  return { person, on, u1: await on("u1"), u2: await on("u2") };
}

const callOn = (acervo) => (name, input) => acervoTools(acervo)[name].execute(input, {});
const known = async (acervo) => (await acervo.context()).text;

test("an agent that was opened on one brain reads that one, and those always recalled", async () => {
  const { person, u1 } = await twoUsers();
  const call = callOn(u1);
  await expect(call("search", { query: "bees", brains: ["u2"] })).rejects.toThrow(/no brain/);
  expect(await call("search", { query: "bees" })).toMatch(/ten days/);
  expect(await call("search", { query: "bees" })).not.toMatch(/second user/);
  expect(await call("list_brains", {})).not.toMatch(/u2|default/);
  const [theirs] = await found(person, "second user");
  expect(await codeOf(u1.show(theirs))).toBe("not_found");
  expect(await codeOf(u1.brain("u2").search({ query: "bees" }))).toBe("not_found");
});

test("it writes in that one alone, so nothing reaches another user by a shared brain", async () => {
  const { person, u1 } = await twoUsers();
  const call = callOn(u1);
  await expect(call("remember", { text: "Owns a boat", brain: "u2" })).rejects.toThrow(/no brain/);
  await expect(call("remember", { text: "Owns a boat", brain: "policy" })).rejects.toThrow(
    /opened on the brain "u1"/,
  );
  expect(filesHolding(person.dir, "boat")).toEqual([]);
  expect(await u1.memories.add({ text: "Owns a boat" })).toMatchObject({
    brain: "u1",
    status: "proposed",
  });
});

test("the same holds for an agent named after opening, and for the MCP server", async () => {
  const { person } = await twoUsers();
  const opened = await openWorkspace({ dir: person.dir, brain: "u1" });
  expect((await opened.brain("u2").search({ query: "bees" })).hits).not.toEqual([]);
  expect(await codeOf(opened.as("bot").brain("u2").search({ query: "bees" }))).toBe("not_found");
  const { fail } = await connect(person.dir, { args: ["--brain", "u1"] });
  expect(await fail("search", { query: "bees", brains: ["u2"] })).toMatch(/no brain/);
});

test("its own memories, lessons, runs and files stay with that brain", async () => {
  const { person, u1, u2 } = await twoUsers();
  await callOn(u1)("remember", { text: "The user is allergic to walnuts", store: "agent" });
  const run = await u1.runs.start({ title: "Order walnuts" });
  await u1.runs.step(run.ref, { summary: "Ordered", failed: true, lesson: LESSON });
  const file = { command: "create", path: "/memories/a.md", file_text: "Likes figs" };
  await u1.memoryFiles.run(file);

  expect(await known(u1)).toMatch(/walnuts/);
  expect(await known(u1)).toMatch(/keep the test/);
  expect(await found(u1, "allergic")).toHaveLength(1);
  for (const other of [u2, person.as("bot")]) {
    expect(await known(other)).not.toMatch(/walnuts|keep the test|figs/);
    expect(await found(other, "allergic")).toEqual([]);
    expect((await other.runs.list()).items).toEqual([]);
    expect(await codeOf(other.runs.show(run.ref))).toBe("not_found");
  }
  await u2.memoryFiles.run({ ...file, file_text: "Likes plums" });
  const view = { command: "view", path: file.path };
  expect((await u1.memoryFiles.run(view)).text).toMatch(/figs/);
  expect((await u2.memoryFiles.run(view)).text).toMatch(/plums/);
});

test("they follow a rename, are promoted to that brain, and go when it is deleted", async () => {
  const { person, on, u1, u2 } = await twoUsers();
  await u1.agents.remember({ text: "The user is allergic to walnuts" });
  const kept = await u1.agents.remember({ text: "The user lives by the harbour" });
  await u2.agents.remember({ text: "The user rides a tandem" });
  await person.brains.rename("u1", "first");
  expect(await known(await on("first"))).toMatch(/walnuts/);
  expect(await codeOf(u1.agents.remember({ text: "Too late" }))).toBe("not_found");
  expect(await person.agents.promote(kept.ref)).toMatchObject({ brain: "first" });

  await person.brains.delete("first");
  expect(filesHolding(person.dir, "walnuts")).toEqual([]);
  expect(await known(u2)).toMatch(/tandem/);
});

test("an export of the agent keeps each entry with its brain", async () => {
  const { person, u1 } = await twoUsers();
  await u1.agents.remember({ text: "The user is allergic to walnuts" });
  const elsewhere = await twoUsers();
  await elsewhere.person.agents.import({ content: (await person.agents.export("bot")).content });
  expect(await known(elsewhere.u1)).toMatch(/walnuts/);
  expect(await known(elsewhere.u2)).not.toMatch(/walnuts/);
});

test("what a person told the agent holds on every brain, where the agent cannot drop it", async () => {
  const { person, u1 } = await twoUsers();
  const told = await person.agents.remember({ text: "Always answer in French", agent: "bot" });
  await person.as("bot").agents.remember({ text: "Somebody mentioned a divorce" });
  expect(await known(u1)).toMatch(/French/);
  expect(await known(u1)).not.toMatch(/divorce/);
  expect(await codeOf(u1.forget(told.ref))).toBe("not_permitted");
});

test("it reads a project's chat history only if that project writes to its brain", async () => {
  const { person } = await twoUsers();
  const project = repository();
  const inProject = (options) => openWorkspace({ dir: person.dir, project, ...options });
  const developer = await inProject({});
  await developer.history.add({
    app: "cli",
    id: "c",
    messages: [{ speaker: "user", text: "Fix the hive" }],
  });
  const hits = async (brain) =>
    (await (await inProject({ agent: "bot", brain })).history.search({ query: "hive" })).hits;
  expect(await hits("u1")).toEqual([]);
  await developer.brains.link("u1");
  expect(await hits("u1")).toHaveLength(1);
});

test.each(["u1", "here"])("it is kept to %s on a remote too", async (brain) => {
  vi.stubEnv("ACERVO_REMOTE_TIMEOUT_MS", "30000");
  const { server, device } = await team();
  await device.brains.create("here");
  for (const name of ["u1", "u2"]) await server.api.brains.create(name);
  await server.api.brains.create("policy", { recall: "always" });
  await server.api.brain("u2").memories.add({ text: "The second user keeps bees" });
  const note = await server.api.brain("policy").notes.add({ title: "Refunds", text: "For bees" });
  const agent = await openWorkspace({ dir: device.dir, agent: "bot", brain });
  const { hits } = await agent.search({ query: "bees", mode: "keyword" });
  expect(hits.map(({ ref }) => ref)).toEqual([note.ref]);
  expect(await codeOf(agent.brain("u2").search({ query: "bees" }))).toBe("not_found");
  const text = "Owns a boat";
  expect(await codeOf(agent.brain("policy").memories.add({ text }))).toBe("not_permitted");
  expect(await codeOf(agent.brain("policy").notes.edit(note.ref, { text }))).toBe("not_permitted");
  expect(await agent.memories.add({ text })).toMatchObject({ brain, status: "proposed" });
});
