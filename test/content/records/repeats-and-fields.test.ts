import { describe, expect, it } from "vitest";
import { openWorkspace, repository, writeFile } from "../../support/workspace.js";

describe("a repeat", () => {
  it("shows an agent nothing that came with another's proposal", async () => {
    const acervo = await openWorkspace();
    const text = "Kai likes tea";
    const extras = { subject: "Hush", tags: "hush", evidence: "https://hush.test" };
    const first = await acervo.as("other").memories.add({ text, ...extras });
    await acervo.memories.reject(first.ref, { reason: "hush" });
    const again = await acervo.as("bot").memories.add({ text });
    expect(again).toMatchObject({ ref: first.ref, status: "rejected", duplicate: true });
    expect(JSON.stringify(again)).not.toMatch(/hush/i);
  });

  it("does not swallow an agent's correction", async () => {
    const acervo = await openWorkspace();
    const bot = acervo.as("bot");
    const old = await acervo.memories.add({ text: "Acme uses MySQL" });
    await bot.memories.add({ text: "Acme uses Postgres" });
    const correction = { text: "Acme uses Postgres", supersedes: old.ref };
    const { ref } = await bot.memories.add(correction);
    expect(await bot.memories.add(correction)).toMatchObject({ ref, duplicate: true });
    await acervo.memories.confirm(ref);
    expect((await acervo.show(old.ref)).status).toBe("superseded");
  });

  it("keeps what a person adds with it, once", async () => {
    const acervo = await openWorkspace();
    const { ref } = await acervo.memories.add({ text: "Likes tea", confidence: 0.5 });
    const entities = [{ name: "Kai", type: "PERSON" }];
    const more = { text: "Likes tea", subject: "person:Kai", scope: "work", entities };
    await acervo.memories.add(more);
    const again = await acervo.memories.add({ ...more, confidence: 0.9 });
    expect(again).toMatchObject({ ...more, ref, confidence: 0.5 });
    expect((await acervo.memories.add({ text: "Likes tea", subject: "Kai" })).ref).toBe(ref);
    expect((await acervo.memories.add({ text: "Likes tea", subject: "Mel" })).ref).not.toBe(ref);
  });

  it("is not a decision in the words of a question, nor a hit saved in another brain", async () => {
    const acervo = await openWorkspace();
    await acervo.brains.create("acme");
    const asked = await acervo.facts.add({ text: "Use Postgres", type: "question" });
    const decided = await acervo.facts.add({ text: "Use Postgres", type: "decision" });
    expect(decided.ref).not.toBe(asked.ref);
    const copy = await acervo.brain("acme").memories.add({ text: `${asked.ref} Use Postgres` });
    expect(copy.brain).toBe("acme");
  });
});

describe("fields", () => {
  it("read a bare name as a name, and a whole id as its record", async () => {
    const acervo = await openWorkspace();
    const note = await acervo.notes.add({ title: "Acme" });
    const id = note.ref.slice("note:".length);
    const add = (text, fields) => acervo.facts.add({ text, type: "fact", ...fields });
    const named = await add("One", { subject: "Kai", project: "Acme: phase 2" });
    expect(named).toMatchObject({ subject: "Kai", project: "project:Acme: phase 2" });
    expect((await acervo.links("person:Kai")).incoming).toMatchObject([{ ref: named.ref }]);
    const byId = await add("Two", { subject: id, project: id });
    expect(byId).toMatchObject({ subject: note.ref, project: note.ref });
    expect((await add("Three", { subject: id.slice(0, 3) })).subject).toBe(id.slice(0, 3));
    expect((await acervo.facts.list({ category: "**" })).total).toBe(3);
  });

  it.each([
    ["95", undefined],
    ["-0.1", undefined],
    ["95%", 0.95],
    ["0,5", 0.5],
  ])("read the confidence %s, written by hand, as %s", async (written, confidence) => {
    const acervo = await openWorkspace();
    writeFile(acervo.dir, "brains/default/memories/a.md", `---\nconfidence: ${written}\n---\nA\n`);
    const { problems } = await acervo.sync();
    expect(problems).toHaveLength(confidence === undefined ? 1 : 0);
    expect((await acervo.memories.list()).items[0].confidence).toBe(confidence);
  });

  it("keep their other quotes when one is edited", async () => {
    const acervo = await openWorkspace();
    const a = await acervo.notes.add({ title: "A", text: "red green" });
    const b = await acervo.notes.add({ title: "B", text: "blue" });
    const evidence = [{ ref: b.ref, quote: "blue" }, a.ref];
    const { ref } = await acervo.memories.add({ text: "Colours", evidence });
    const edited = await acervo.memories.edit(ref, { quote: "green" });
    expect(edited.evidence.map(({ quote }) => quote)).toEqual(["blue", "green"]);
  });

  it("say when a reason was redacted", async () => {
    const acervo = await openWorkspace();
    const reason = `export API_KEY=ghp_${"a1B2c3D4e5F6".repeat(3)}`;
    const { ref } = await acervo.memories.add({ text: "A" });
    expect((await acervo.as("bot").forget(ref, { reason })).redacted).toBe(1);
    expect((await acervo.memories.stale(ref, { reason })).redacted).toBe(1);
  });

  it("keep a secret out of a category's folder", async () => {
    const acervo = await openWorkspace();
    const key = `ghp_${"a1B2c3".repeat(6)}`;
    const added = await acervo.memories.add({ text: "A", category: `a/${key}` });
    expect(added).toMatchObject({ category: "a/redacted", redacted: 1 });
    const edited = await acervo.memories.edit(added.ref, { category: `b/${key}` });
    expect(edited).toMatchObject({ category: "b/redacted", redacted: 1 });
    const moved = await acervo.move(added.ref, { category: `c/${key}` });
    expect(moved).toMatchObject({ category: "c/redacted", redacted: 1 });
  });

  it("refuse a file name that is too long as not found", async () => {
    const acervo = await openWorkspace({ project: repository() });
    const shown = acervo.show(`file:${"a".repeat(400)}`);
    await expect(shown).rejects.toMatchObject({ code: "not_found" });
  });
});
