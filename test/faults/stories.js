import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const FRUIT = ["Apple", "Pear", "Plum", "Fig"];
const TOOLS = ["Saw", "Drill", "Lathe", "Vice"];
const PAGES = ["one", "two", "three"];

const clique = (names) => ({
  text: `${names} belong together.`,
  category: "shed",
  relationships: names.flatMap((source, at) =>
    names.slice(at + 1).map((target) => ({ source, target, type: "KNOWS" })),
  ),
});

async function tidying({ acervo, name, add, change, call }, kind, memories) {
  await call("write", () => acervo.brains.create(name));
  const brain = acervo.brain(name);
  for (const memory of memories) await add(() => brain.memories.add(memory));
  const propose = async () => {
    const { items } = await brain.consolidate();
    return items.find((item) => item.kind === kind);
  };
  const { ref } = await add(propose, "proposal");
  await change("proposal", ref, { status: "applied" }, async () => {
    const { failed } = await acervo.proposals.apply({ accept: [ref] });
    if (failed.length > 0) throw new Error(JSON.stringify(failed));
  });
  await change("proposal", ref, { status: "undone" }, () => acervo.proposals.undo(ref));
}

/** What a worker does, each under a name that nobody else uses. */
export const stories = {
  async memory({ acervo, name, add, change }) {
    const { ref } = await add(() => acervo.as("bot").memories.add({ text: `Memory ${name}` }));
    await change("decision", ref, { status: "confirmed" }, () => acervo.memories.confirm(ref));
    const text = `Edited ${name}`;
    await change("write", ref, { text }, () => acervo.memories.edit(ref, { text }));
  },
  async superseding({ acervo, name, add, change }) {
    const old = await add(() => acervo.facts.add({ type: "fact", text: `Old ${name}` }));
    const next = { type: "fact", text: `New ${name}`, supersedes: old.ref };
    const { ref } = await add(() => acervo.as("bot").facts.add(next));
    await change("decision", ref, { status: "accepted" }, () => acervo.facts.accept(ref));
  },
  async approval({ acervo, name, add, change }) {
    const { ref } = await add(() => acervo.actions.propose({ kind: "deploy", reason: name }));
    await change("decision", ref, { status: "approved" }, () => acervo.actions.approve(ref));
  },
  async move({ acervo, name, add, change }) {
    const note = (title, text) => add(() => acervo.notes.add({ title, text }));
    const { ref } = await note(`moved-${name}`, "It moves.");
    const link = { title: `link-${name}`, text: `See [it](moved-${name}.md).` };
    await add(() => acervo.notes.add(link), "write", ["title"]);
    const category = `shelf/${name}`;
    await change("move", ref, { category }, () => acervo.move(ref, { category }));
  },
  async import({ acervo, name, scratch, call, promise }) {
    const folder = join(scratch, name);
    mkdirSync(folder);
    for (const page of PAGES) {
      writeFileSync(join(folder, `page-${name}-${page}.md`), `The whole of page-${name}-${page}\n`);
    }
    await call("import", () => acervo.import(folder));
    for (const page of PAGES) promise({ note: `The whole of page-${name}-${page}` });
  },
  async appending({ acervo, name, add, change }) {
    const said = (n) => ({ speaker: "Kai", text: `Message ${n} of ${name}` });
    const messages = Array.from({ length: 12 }, (_, n) => said(n));
    const { ref } = await add(() => acervo.conversations.add({ id: name, messages }), "write", [
      "messageCount",
    ]);
    for (const n of [12, 13]) {
      await change("write", ref, { messageCount: n + 1 }, () =>
        acervo.conversations.add({ id: name, messages: [said(n)] }),
      );
    }
  },
  split: (tools) => tidying(tools, "split_folder", [clique(FRUIT), clique(TOOLS)]),
  merge: (tools) =>
    tidying(tools, "merge_duplicates", [
      { text: "Kai does not work on Fridays." },
      { text: "On Fridays, Kai doesn't work." },
    ]),
  rebuild: ({ acervo, call }) => call("rebuild", () => acervo.sync({ rebuild: true })),
};
