import { describe, expect, it } from "vitest";
import { commandLine } from "../../support/cli.js";
import { filesHolding, openWorkspace, readFile, writeFile } from "../../support/workspace.js";

const chat = (acervo, id, text, message = "m1") =>
  acervo.conversations.add({ id, messages: [{ id: message, speaker: "Kai", text }] });

async function twoBrains() {
  const acervo = await openWorkspace();
  await acervo.brains.create("acme");
  return { acervo, acme: acervo.brain("acme"), bot: acervo.as("bot").brain("acme") };
}

describe("a conversation whose id is in two brains", () => {
  it("is removed only from the brain of the proposal", async () => {
    const { acervo, acme, bot } = await twoBrains();
    await chat(acervo, "s1", "Keep me");
    await chat(acme, "s1", "Drop me");
    const proposal = await bot.forget("conversation:s1");
    const other = await acervo.as("bot").forget("conversation:s1");
    await acervo.review.decide({ accept: [proposal.ref] });
    expect((await acervo.conversations.list()).items).toMatchObject([{ brain: "default" }]);
    expect((await acervo.show(other.ref)).status).toBe("proposed");
  });

  it("is decided on where it waits", async () => {
    const { acervo, bot } = await twoBrains();
    await chat(acervo, "s1", "Mine");
    await chat(bot, "s1", "Theirs");
    const { items } = await acervo.review.decide({ accept: ["conversation:s1"] });
    expect(items).toMatchObject([{ brain: "acme", status: "confirmed" }]);

    await chat(acervo.as("bot"), "s2", "One");
    await chat(bot, "s2", "Another");
    const { failed } = await acervo.review.decide({ accept: ["conversation:s2"] });
    expect(failed).toMatchObject([{ error: { code: "invalid_input" } }]);
    const all = await commandLine().json(["review", "--accept-all", "--dir", acervo.dir]);
    expect(all.items.map((item) => item.brain).sort()).toEqual(["acme", "default"]);
  });

  it("has only its own backlinks", async () => {
    const { acervo, acme } = await twoBrains();
    await chat(acervo, "s1", "Mine");
    await chat(acme, "s1", "Theirs");
    const { ref } = await acme.memories.add({ text: "Said", evidence: "msg:s1/m1" });
    expect((await acervo.links("conversation:s1")).incoming).toEqual([]);
    expect((await acme.links("conversation:s1")).incoming).toMatchObject([{ ref }]);
  });
});

describe("a message whose ids hold slashes", () => {
  it("is opened and cited by the ref of its hit, with or without the type", async () => {
    const acervo = await openWorkspace();
    await chat(acervo, `${"a/".repeat(30)}b`, "Fridays suit me", "2026/05/1");
    const [{ ref }] = (await acervo.search({ query: "Fridays" })).hits;
    expect((await acervo.show(ref)).text).toBe("Fridays suit me");
    const memory = await acervo.memories.add({ text: "Kai", evidence: ref.slice("msg:".length) });
    expect(memory.evidence).toEqual([{ ref, state: "verified" }]);
  });

  it("stays the source when a later message goes by the same ref", async () => {
    const acervo = await openWorkspace();
    await chat(acervo, "a/b", "Cited", "c");
    const { ref } = await acervo.memories.add({ text: "Kai", evidence: "msg:a/b/c" });
    await chat(acervo, "a", "Later", "b/c");
    expect((await acervo.show(ref)).evidence[0].state).toBe("verified");
    expect((await acervo.links("conversation:a")).incoming).toEqual([]);
  });
});

describe("a ref whose record is gone", () => {
  it("does not fall on a record whose id begins with it", async () => {
    const acervo = await openWorkspace();
    for (const id of ["plan", "plan-2"]) {
      writeFile(acervo.dir, `brains/default/memories/${id}.md`, `---\nid: ${id}\n---\nOn ${id}\n`);
    }
    await acervo.sync();
    const next = await acervo.as("bot").memories.add({ text: "New", supersedes: "memory:plan" });
    await acervo.forget("memory:plan");
    await acervo.memories.confirm(next.ref);
    expect((await acervo.show("memory:plan-2")).status).toBe("confirmed");
  });
});

describe("an agent's version of a note", () => {
  it("leaves inline tags out of the front matter", async () => {
    const acervo = await openWorkspace();
    const note = await acervo.notes.add({ title: "Plan", text: "Old", tags: ["work"] });
    const version = await acervo.as("bot").notes.edit(note.ref, { text: "New #urgent" });
    expect((await acervo.notes.confirm(version.ref)).tags).toEqual(["work", "urgent"]);
    expect(readFile(acervo.dir, note.path).match(/urgent/g)).toHaveLength(1);
  });

  it("is in force once confirmed, even if the original was waiting", async () => {
    const acervo = await openWorkspace();
    const note = await acervo.as("bot").notes.add({ title: "Plan", text: "Old" });
    const version = await acervo.as("bot").notes.edit(note.ref, { text: "New" });
    const confirmed = await acervo.notes.confirm(version.ref);
    expect(confirmed).toMatchObject({ ref: note.ref, text: "New", status: "confirmed" });
  });

  it("is deleted with the note", async () => {
    const acervo = await openWorkspace();
    const note = await acervo.notes.add({ title: "Plan", text: "Go to zanzibar" });
    await acervo.as("bot").notes.edit(note.ref, { title: "Trip" });
    await acervo.notes.reject((await acervo.as("bot").notes.edit(note.ref, { tags: "x" })).ref);
    await acervo.forget(note.ref);
    expect(filesHolding(acervo.dir, "zanzibar")).toEqual([]);
  });
});
