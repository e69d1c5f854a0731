import { expect, test } from "vitest";
import { openWorkspace, readFile, tempFolder, writeFile } from "../../support/workspace.js";

const targetsOf = async (acervo, { ref }) =>
  (await acervo.links(ref)).outgoing.map((link) => link.ref);

test("links lead where they did, through any titles in turn", async () => {
  const acervo = await openWorkspace();
  const taken = await acervo.notes.add({ title: "Taken", text: "Another." });
  const note = await acervo.notes.add({ title: "Old", text: "The one." });
  const forms = ["Old", "old|label", "Old#¿Qué?", "Old#(a) b", "Old #Goals", "Old#^block"];
  const sources = [];
  for (const form of forms)
    sources.push(await acervo.notes.add({ title: `From ${sources.length}`, text: `[[${form}]]` }));
  const other = await acervo.notes.add({ title: "Other", text: "[[Taken]]" });
  for (const title of [
    "C# tips",
    "a|b",
    "A [x]",
    "Taken",
    "note: hi",
    "`code` x",
    "Issue #42",
    "Last",
  ]) {
    await acervo.notes.edit(note.ref, { title });
    for (const source of sources)
      expect(await targetsOf(acervo, source), `${title}, ${source.text}`).toEqual([note.ref]);
    expect(await targetsOf(acervo, other), title).toEqual([taken.ref]);
  }
  expect((await acervo.show(sources[0].ref)).text).toMatch(/^\[\[(Last|.*\|Last)\]\]$/);
  expect((await acervo.show(sources[1].ref)).text).toBe("[[Last|label]]");
});

test("a new title breaks no front matter that links to it, and no quote of a link", async () => {
  const acervo = await openWorkspace();
  const vault = tempFolder();
  writeFile(vault, "Old.md", "The one.\n");
  writeFile(
    vault,
    "Plan.md",
    `---\nup: "[[Old]]"\nsee: '[[Old]]'\n---\nShip on Friday per [[Old]].\n`,
  );
  await acervo.import(vault);
  const { items } = await acervo.notes.list();
  const [note, plan] = ["Old", "Plan"].map((name) => items.find(({ title }) => title === name));
  const evidence = [{ ref: plan.ref, quote: "Ship on Friday per [[Old]]." }];
  const memory = await acervo.memories.add({ text: "We ship on Friday.", evidence });
  await acervo.notes.edit(note.ref, { title: `Bob's "big" plan` });
  expect(readFile(acervo.dir, plan.path)).toContain(
    `up: "[[${note.ref}]]"\nsee: '[[${note.ref}]]'`,
  );
  expect((await acervo.show(memory.ref)).evidence).toMatchObject([
    { quote: `Ship on Friday per [[Bob's "big" plan]].`, state: "verified" },
  ]);
});

test.each([
  ["publish", (kb, ref) => kb.articles.publish(ref)],
  ["publishAll", (kb) => kb.articles.publishAll()],
  ["an edit", (kb, ref) => kb.articles.edit(ref, { tags: ["x"], publish: true })],
])("a draft's title reaches no link until it is published by %s", async (_, publish) => {
  const acervo = await openWorkspace();
  await acervo.kb.create("kb");
  const kb = acervo.brain("kb");
  const article = await kb.articles.add({ title: "Old", text: "See [[Old#Top]].", publish: true });
  const source = await kb.articles.add({ title: "Index", text: "Read [[Old]].", publish: true });
  await kb.articles.edit(article.ref, { title: "Layoffs" });
  expect(JSON.stringify(await kb.search({ query: "read see" }))).not.toMatch(/layoffs/i);
  await publish(kb, article.ref);
  const [now, linking] = [await kb.show(article.ref), await kb.show(source.ref)];
  expect([now.title, now.text, linking.text]).toEqual([
    "Layoffs",
    "See [[Layoffs#Top]].",
    "Read [[Layoffs]].",
  ]);
  expect([now.hasDraft, linking.hasDraft]).toEqual([undefined, undefined]);
});

test("a link that gains a label stays in its table cell", async () => {
  const acervo = await openWorkspace();
  const note = await acervo.notes.add({ title: "Old", text: "The one." });
  const head = "| a | b |\n|---|---|\n";
  const table = await acervo.notes.add({ title: "Table", text: `${head}| [[Old]] | z |` });
  await acervo.notes.edit(note.ref, { title: "A [x]" });
  expect((await acervo.show(table.ref)).text).toBe(`${head}| [[a-x\\|A (x)]] | z |`);
  expect(await targetsOf(acervo, table)).toEqual([note.ref]);
});
