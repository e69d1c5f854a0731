import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, it } from "vitest";
import { openWorkspace, readFile, tempFolder, writeFile } from "../../support/workspace.js";

const zipPath = () => join(tempFolder(), "out.zip");

async function filled() {
  const acervo = await openWorkspace();
  await acervo.brains.create("acme", { description: "A client", recall: "always" });
  const acme = acervo.brain("acme");
  const note = await acme.notes.add({ title: "Call", text: "They chose Postgres. ![](a.png)" });
  writeFile(acervo.dir, "brains/acme/notes/a.png", "pixels");
  writeFile(acervo.dir, "brains/acme/notes/hand.md", "Written by hand.");
  writeFile(acervo.dir, "agents/bot/memories/own.md", "Private.");
  const memory = await acme.memories.add({ text: "Acme uses Postgres", evidence: [note.ref] });
  const waiting = await acervo.as("bot").brain("acme").memories.add({ text: "Acme likes tea" });
  const fact = await acervo.facts.add({ text: "We ship on Fridays", type: "decision" });
  const chat = await acme.conversations.add({
    id: "c",
    messages: [{ speaker: "Kai", text: "Hi" }],
  });
  return { acervo, waiting, note, refs: [note, memory, waiting, fact, chat].map(({ ref }) => ref) };
}

it("reads a workspace back whole, and changes nothing the second time", async () => {
  const { acervo, refs } = await filled();
  const { path, brains } = await acervo.export(zipPath());
  expect(brains).toEqual(["acme", "default"]);
  const names = Object.keys(unzipSync(readFileSync(path)));
  expect(names.filter((name) => !name.startsWith("brains/"))).toEqual(["acervo-export.json"]);
  const copy = await openWorkspace();
  expect(await copy.import(path, { dryRun: true })).toMatchObject({ imported: 8 });
  expect(await copy.import(path)).toMatchObject({ imported: 8, attachments: 1, skipped: [] });
  for (const ref of refs) expect(await copy.show(ref)).toEqual(await acervo.show(ref));
  expect(await copy.brains.show("acme")).toEqual(await acervo.brains.show("acme"));
  expect(readFile(copy.dir, "brains/acme/notes/a.png")).toBe("pixels");
  expect(await copy.import(path)).toMatchObject({ imported: 0, unchanged: 9, skipped: [] });
});

it("takes later decisions, and keeps what was edited or moved", async () => {
  const { acervo, waiting, note } = await filled();
  const copy = await openWorkspace();
  await copy.import((await acervo.export(zipPath())).path);
  await copy.notes.edit(note.ref, { text: "Mine" });
  await copy.notes.move(note.ref, { category: "old" });
  await acervo.memories.confirm(waiting.ref);
  const report = await copy.import((await acervo.export(zipPath())).path);
  expect(report).toMatchObject({ imported: 1, updated: 1, skipped: [{ path: note.path }] });
  expect((await copy.show(waiting.ref)).status).toBe("confirmed");
  expect((await copy.show(note.ref)).text).toBe("Mine");
});

it("keeps refs when one brain is imported under another name", async () => {
  const { acervo } = await filled();
  const { path } = await acervo.brain("acme").export(zipPath());
  const copy = await openWorkspace();
  await copy.brain("client").import(path);
  const refs = async (brain) => (await brain.notes.list()).items.map(({ ref }) => ref).sort();
  expect(await refs(copy.brain("client"))).toEqual(await refs(acervo.brain("acme")));
  expect(await copy.brain("client").import(path)).toMatchObject({ imported: 0, skipped: [] });
});

it("lets no agent export or import, and replaces a file only when told to", async () => {
  const { acervo } = await filled();
  const { path } = await acervo.export(zipPath());
  const denied = { code: "not_permitted" };
  await expect(acervo.as("bot").export(zipPath())).rejects.toMatchObject(denied);
  await expect((await openWorkspace()).as("bot").import(path)).rejects.toMatchObject(denied);
  await expect(acervo.export(path)).rejects.toMatchObject({ code: "conflict" });
  expect(await acervo.export(path, { force: true })).toMatchObject({ path });
});

it("takes nothing but brains from an export, and refuses a newer one", async () => {
  const acervo = await openWorkspace();
  const made = (version) => {
    const files = {
      "acervo-export.json": strToU8(`{"version":${version}}`),
      "acervo.yaml": strToU8("person: other"),
      "brains/a/folders.yaml": strToU8("{}"),
      "brains/a/notes/n.md": strToU8("Hello"),
    };
    return writeFile(tempFolder(), "e.zip", zipSync(files));
  };
  await expect(acervo.import(made(2))).rejects.toThrow(/version 2/);
  expect(await acervo.import(made(1))).toMatchObject({
    imported: 1,
    skipped: [{ path: "acervo.yaml" }, { path: "brains/a/folders.yaml" }],
  });
});
