import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { openWorkspace, repository, tempFolder, writeFile } from "../../support/workspace.js";

const states = async (acervo, ref) => (await acervo.show(ref)).evidence.map((cited) => cited.state);

describe("evidence", () => {
  it("must exist and hold its quote, unless it is external", async () => {
    const acervo = await openWorkspace();
    const note = await acervo.notes.add({
      title: "Call",
      text: "Kai said that\nFridays suit best.",
    });
    await acervo.conversations.add({
      id: "s1",
      messages: [{ id: "m1", speaker: "Kai", text: "Mornings too." }],
    });
    const add = (evidence, quote) =>
      acervo.memories.add({ text: "Kai likes Fridays", evidence, quote });
    await expect(add(["note:nothing00"])).rejects.toMatchObject({ code: "not_found" });
    await expect(add([note.ref], "Mondays suit")).rejects.toMatchObject({ code: "invalid_input" });
    await expect(add(["msg:s1/m1"], "Evenings")).rejects.toMatchObject({ code: "invalid_input" });
    await expect(add([], "Fridays")).rejects.toMatchObject({ code: "invalid_input" });
    const memory = await add(
      [note.ref, "msg:s1/m1", "msg:s9/m1", "https://example.com/a"],
      "that Fridays suit",
    );
    expect(memory.evidence).toEqual([
      { ref: note.ref, state: "verified", quote: "that Fridays suit" },
      { ref: "msg:s1/m1", state: "verified" },
      { ref: "msg:s9/m1", state: "external" },
      { ref: "https://example.com/a", state: "external" },
    ]);
  });

  it("turns changed, then missing, and brings the record to review with its status untouched", async () => {
    const acervo = await openWorkspace();
    const note = await acervo.notes.add({ title: "Rates", text: "The rate is 100 an hour." });
    const { ref } = await acervo.memories.add({
      text: "We charge 100",
      evidence: note.ref,
      quote: "rate is 100",
    });
    await acervo.notes.edit(note.ref, { text: "New intro. The rate is 100 an hour." });
    expect((await acervo.review.list()).total).toBe(0);

    await acervo.notes.edit(note.ref, { text: "The rate is 120 an hour." });
    expect((await acervo.search({ query: "charge" })).hits).toMatchObject([
      { ref, evidenceChanged: true },
    ]);
    expect((await acervo.review.list()).items).toMatchObject([
      {
        ref,
        status: "confirmed",
        waitsFor: "evidence",
        evidence: [{ state: "changed", excerpt: "The rate is 120 an hour." }],
      },
    ]);
    await acervo.review.decide({ accept: [ref] });
    expect([(await acervo.review.list()).total, await states(acervo, ref)]).toEqual([
      0,
      ["changed"],
    ]);

    await acervo.notes.remove(note.ref);
    expect(await states(acervo, ref)).toEqual(["missing"]);
    expect((await acervo.review.decide({ reject: [ref] })).items).toMatchObject([
      { status: "stale" },
    ]);
  });

  it("follows lines of a file when they move, and notices when they change", async () => {
    const project = repository();
    const acervo = await openWorkspace({ project });
    const file = writeFile(project, "src/lock.ts", "// intro\nconst tries = 5;\nlock(tries);\n");
    const { ref } = await acervo.memories.add({
      text: "Five tries",
      evidence: "file:src/lock.ts#L2-3",
    });
    const elsewhere = await openWorkspace({ dir: acervo.dir });
    writeFile(
      project,
      "src/lock.ts",
      "// new\r\n\r\n// intro\r\nconst tries = 5;\r\nlock(tries);\r\n",
    );
    expect((await elsewhere.show(ref)).evidence).toEqual([
      { ref: "file:src/lock.ts#L4-5", state: "verified" },
    ]);
    writeFile(project, "src/lock.ts", "// intro\nconst tries = 3;\nlock(tries);\n");
    expect(await states(elsewhere, ref)).toEqual(["changed"]);
    await acervo.memories.confirm(ref);
    expect(await states(elsewhere, ref)).toEqual(["verified"]);
    rmSync(file);
    expect(await states(elsewhere, ref)).toEqual(["missing"]);
  });

  it("gives an agent no way to files outside its project, to secrets or to a closed brain", async () => {
    const project = repository();
    const acervo = await openWorkspace({ project, dir: `${project}/memory` });
    await acervo.brains.create({ name: "closed", recall: "never" });
    const note = await acervo
      .brain("closed")
      .notes.add({ title: "Private", text: "Merger in June" });
    const memory = await acervo.memories.add({
      text: "Busy summer",
      evidence: note.ref,
      quote: "Merger",
    });
    writeFile(project, ".env", "A=1");
    writeFile(project, "../outside.txt", "x");
    const bot = acervo.as("bot");
    for (const path of [".env", "../outside.txt", `memory/${note.path}`]) {
      await expect(bot.show(`file:${path}`)).rejects.toMatchObject({ code: "not_permitted" });
    }
    await expect(bot.memories.add({ text: "Guess", evidence: note.ref })).rejects.toMatchObject({
      code: "not_found",
    });
    expect(JSON.stringify([await bot.show(memory.ref), await bot.links(memory.ref)])).not.toMatch(
      /Merger|Private/,
    );
  });
});

describe("review", () => {
  it("sets near duplicates and likely conflicts beside what waits", async () => {
    const acervo = await openWorkspace();
    for (const text of [
      "Billing runs on Postgres 15",
      "Kai prefers meetings on Fridays",
      "Acme uses Postgres",
      "My rate for Acme is 1200 EUR a day",
    ])
      await acervo.memories.add({ text });
    for (const text of [
      "Billing runs on Postgres 16",
      "Kai prefers his meetings on a Friday",
      "Acme hired Kai",
      "Acme pays invoices in 30 days",
    ]) {
      await acervo.as("bot").memories.add({ text });
    }
    const { items } = await acervo.review.list();
    const relations = Object.fromEntries(
      items.map((item) => [
        item.text,
        item.similar.map((other) => `${other.relation}: ${other.text}`),
      ]),
    );
    expect(relations).toEqual({
      "Billing runs on Postgres 16": ["conflict: Billing runs on Postgres 15"],
      "Kai prefers his meetings on a Friday": ["duplicate: Kai prefers meetings on Fridays"],
      "Acme hired Kai": [],
      "Acme pays invoices in 30 days": [],
    });
  });

  it("decides in bulk, and one failure stops no other", async () => {
    const acervo = await openWorkspace();
    const bot = acervo.as("bot");
    const note = await acervo.notes.add({ title: "Plan", text: "First draft" });
    const waiting = [
      await bot.memories.add({ text: "One" }),
      await bot.notes.edit(note.ref, { text: "Second draft" }),
      await bot.facts.add({ type: "promise", text: "Two" }),
    ];
    expect((await acervo.show(note.ref)).text).toBe("First draft");
    const { items, failed } = await acervo.review.decide({
      accept: ["nothing00", waiting[0].ref, waiting[1].ref],
      reject: [waiting[2].ref],
    });
    expect(items).toMatchObject([
      { status: "confirmed" },
      { ref: note.ref, text: "Second draft" },
      { status: "rejected" },
    ]);
    expect(failed).toMatchObject([{ ref: "nothing00", error: { code: "not_found" } }]);
    expect([(await acervo.review.list()).total, (await acervo.notes.list()).total]).toEqual([0, 1]);
  });
});

it("checks the files of a project that it cannot recognise where its brain is linked now", async () => {
  const project = repository();
  writeFile(project, "port.js", "const port = 80;\n");
  const before = await openWorkspace({ project });
  const cited = { text: "It listens on 80", evidence: "file:port.js#L1" };
  const { ref, brain } = await before.as("bot").memories.add(cited);
  const moved = join(tempFolder(), "moved");
  renameSync(project, moved);
  rmSync(join(moved, ".git"), { recursive: true });
  const after = await openWorkspace({ dir: before.dir, project: moved });
  expect(await states(after, ref)).toEqual(["missing"]);
  await after.brains.link(brain);
  expect(await states(after, ref)).toEqual(["verified"]);
  writeFile(moved, "port.js", "const port = 81;\n");
  expect(await states(after, ref)).toEqual(["changed"]);
});
