import { describe, expect, it } from "vitest";
import { listFiles, loseIndex, openWorkspace, readFile, writeFile } from "../support/workspace.js";

const open = (dir?) => openWorkspace({ watch: false, ...(dir && { dir }) });
const found = async (acervo, query) =>
  (await acervo.as("reader").search({ query })).hits.map(({ text }) => text).sort();
const waiting = async (acervo) => (await acervo.review.list()).items;

async function bring(from, path, to, as = path) {
  writeFile(to.dir, as, readFile(from.dir, path));
  await to.sync();
}

describe("a successor that the old record does not name", () => {
  async function superseded() {
    const [here, there] = [await open(), await open()];
    const old = await here.memories.add({ text: "The rate is eighty." });
    await bring(here, old.path, there);
    const theirs = await there.memories.add({ text: "The rate is ninety.", supersedes: old.ref });
    return { here, there, old, theirs };
  }

  it("waits while the old one stands, also after a rebuild, and a yes replaces it", async () => {
    const { here, there, old, theirs } = await superseded();
    await bring(there, theirs.path, here);
    expect(await found(here, "rate")).toEqual([old.text]);
    const items = await waiting(here);
    expect(items).toMatchObject([{ ref: theirs.ref, dispute: { path: old.path } }]);
    await here.close();
    await loseIndex(here.dir);
    const again = await open(here.dir);
    expect(await waiting(again)).toEqual(items);
    await again.memories.confirm(theirs.ref, { seen: { [theirs.ref]: items[0].version } });
    expect(await found(again, "rate")).toEqual([theirs.text]);
    expect(await waiting(again)).toEqual([]);
  });

  it("takes effect once the old one's file arrives too", async () => {
    const { here, there, old, theirs } = await superseded();
    await bring(there, theirs.path, here);
    await bring(there, old.path, here);
    expect(await found(here, "rate")).toEqual([theirs.text]);
  });

  it("is out of force beside its rival, as both are while the old file is in conflict", async () => {
    const { here, there, old, theirs } = await superseded();
    const ours = await here.memories.add({ text: "The rate is seventy.", supersedes: old.ref });
    const [a, b] = [here, there].map(({ dir }) => readFile(dir, old.path));
    writeFile(here.dir, old.path, `<<<<<<< ours\n${a}=======\n${b}>>>>>>> theirs\n`);
    await bring(there, theirs.path, here);
    expect(await found(here, "rate")).toEqual([]);
    await here.review.mend(old.ref, { keep: 1 });
    expect(await found(here, "rate")).toEqual([ours.text]);
    expect(await waiting(here)).toMatchObject([{ ref: theirs.ref }]);
    await here.memories.reject(theirs.ref);
    expect([await found(here, "rate"), await waiting(here)]).toEqual([[ours.text], []]);
  });
});

describe.each(["memories", "notes"])("a rejection in a conflicted copy, of %s,", (list) => {
  async function disputed() {
    const [here, there] = [await open(), await open()];
    const { ref, path } = await here.as("bot")[list].add({ title: "Pet", text: "A walrus." });
    await bring(here, path, there);
    await here[list].confirm(ref);
    await there[list].reject(ref);
    await bring(there, path, here, path.replace(".md", " (conflicted copy).md"));
    expect(await found(here, "walrus")).toEqual([]);
    return { here, ref, copy: (await waiting(here)).find(({ fault }) => fault).ref };
  }

  it("keeps the original out of force until a person says yes to it", async () => {
    const { here, ref } = await disputed();
    await here[list].confirm(ref);
    expect(await found(here, "walrus")).toHaveLength(1);
  });

  it("does not let the original back in by a no to the copy", async () => {
    const { here, ref, copy } = await disputed();
    await here.review.decide({ reject: [copy] });
    expect(await found(here, "walrus")).toEqual([]);
    expect(await waiting(here)).toMatchObject([{ ref, status: "proposed" }]);
  });
});

const sources = {
  note: (acervo) => acervo.notes.add({ title: "Plan", text: "A walrus." }),
  conversation: (acervo) =>
    acervo.conversations.add({ id: "c", messages: [{ speaker: "Ana", text: "A walrus." }] }),
};

it.each(
  Object.keys(sources).flatMap((type) => [
    [type, "forget"],
    [type, "move"],
  ]),
)("the copy of a %s stays in doubt after a %s of its original", async (type, verb) => {
  const acervo = await open();
  await acervo.brains.create("closed", { recall: "never" });
  const { ref, path } = await sources[type](acervo);
  await bring(acervo, path, acervo, path.replace(".md", " 2.md"));
  await (verb === "move" ? acervo.move(ref, { brain: "closed" }) : acervo.forget(ref));
  expect(await found(acervo, "walrus")).toEqual([]);
  expect(await waiting(acervo)).toMatchObject([{ brain: "default", fault: { cause: "copy" } }]);
});

it.each(["acme (conflicted copy 2026-03-16)", "acme 2"])(
  "nothing in the copied folder %j is in force",
  async (name) => {
    const acervo = await open();
    await acervo.brains.create("acme");
    const { memories } = acervo.brain("acme");
    const { ref } = await memories.add({ text: "The rate is eighty." });
    for (const path of listFiles(acervo.dir, "brains/acme"))
      await bring(acervo, `brains/acme/${path}`, acervo, `brains/${name}/${path}`);
    await memories.add({ text: "The rate is ninety.", supersedes: ref });
    expect(await found(acervo, "rate")).toEqual(["The rate is ninety."]);
    const items = await waiting(acervo);
    expect(items).toMatchObject([{ brain: name, fault: { cause: "copy" } }]);
    await acervo.review.decide({ reject: [items[0].ref] });
    expect(await waiting(acervo)).toEqual([]);
  },
);
