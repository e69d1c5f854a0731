import { renameSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  filesHolding,
  openWorkspace,
  readFile,
  removeFile,
  tempFolder,
  writeFile,
} from "../../support/workspace.js";

const NOTES = "brains/default/notes";

function vault(files) {
  const folder = join(tempFolder(), "vault");
  for (const [path, content] of Object.entries(files)) writeFile(folder, path, content);
  return folder;
}

async function notesOf(acervo) {
  const { items } = await acervo.notes.list({ limit: 1000 });
  return items.sort((a, b) => (a.path < b.path ? -1 : 1));
}

test("a folder keeps its tree, front matter and text, and a dry run only counts", async () => {
  const acervo = await openWorkspace();
  const own = "---\n# mine\nstatus: draft\ndate: 2026-03-16\n";
  const folder = vault({
    "work/Plan.md": `${own}---\nShip it.\n`,
    "todo.TXT": Buffer.from("Año\r\nnuevo", "latin1"),
    ".obsidian/a.md": "Hidden",
    "node_modules/a/readme.md": "Not mine",
  });
  const dry = await acervo.import(folder, { dryRun: true });
  expect(await notesOf(acervo)).toEqual([]);
  expect(await acervo.import(folder)).toEqual(dry);
  expect(dry).toMatchObject({ imported: 2, updated: 0, skipped: [], brain: "default" });
  expect(await notesOf(acervo)).toMatchObject([
    { path: `${NOTES}/vault/todo.md`, text: "Año\nnuevo" },
    { path: `${NOTES}/vault/work/Plan.md`, title: "Plan", at: "2026-03-16T00:00:00.000Z" },
  ]);
  expect(readFile(acervo.dir, `${NOTES}/vault/work/Plan.md`)).toContain(own);
});

test("importing again updates, follows moved notes and keeps edited ones", async () => {
  const acervo = await openWorkspace({ watch: false });
  const folder = vault({ "a.md": "A", "b.md": "B", "c.md": "C", "d.md": "D" });
  await acervo.import(folder);
  const before = await notesOf(acervo);
  await acervo.notes.edit(before[1].ref, { text: "Mine" });
  writeFile(acervo.dir, `${NOTES}/z.md`, readFile(acervo.dir, before[2].path));
  removeFile(acervo.dir, before[2].path);
  for (const name of ["a", "b", "c"]) writeFile(folder, `${name}.md`, "New");

  expect(await acervo.import(folder)).toMatchObject({
    imported: 2,
    updated: 2,
    unchanged: 1,
    skipped: [{ path: "b.md", reason: expect.stringContaining("edited since") }],
  });
  const texts = Object.fromEntries((await notesOf(acervo)).map((note) => [note.ref, note.text]));
  expect(before.map((note) => texts[note.ref])).toEqual(["New", "Mine", "New", "D"]);
  expect(Object.keys(texts)).toHaveLength(4);
});

test("a vault that has moved is recognised, and another of the same name is not", async () => {
  const acervo = await openWorkspace();
  const folder = vault({ "a.md": "A", "b.md": "B" });
  await acervo.import(folder);
  const moved = join(tempFolder(), "vault");
  renameSync(folder, moved);
  writeFile(moved, "a.md", "Changed");
  expect(await acervo.import(moved)).toMatchObject({ imported: 1, updated: 1, unchanged: 1 });
  await acervo.import(vault({ "a.md": "Other" }));
  expect((await notesOf(acervo)).map((note) => note.text)).toEqual(["Other", "Changed", "B"]);
});

test("one vault can go into two brains, and a file into a folder of choice", async () => {
  const acervo = await openWorkspace();
  writeFile(acervo.dir, "brains/work/brain.yaml", "");
  const file = join(vault({ "a.md": "A" }), "a.md");
  await acervo.import(file);
  await acervo.brain("work").import(file, { into: "in/box" });
  const paths = (await notesOf(acervo)).map((note) => note.path);
  expect(paths).toEqual([`${NOTES}/a.md`, "brains/work/notes/in/box/a.md"]);
});

test.runIf(process.platform === "linux")("names that look alike stay distinct", async () => {
  const acervo = await openWorkspace();
  const titles = ["a_b", "a-b", "a b", "[", "A-B", "a:b", "a?b", "é", "e\u0301", "CON"];
  const folder = vault(Object.fromEntries(titles.map((title) => [`${title}.md`, "Same"])));
  await acervo.import(folder);
  expect(await acervo.import(folder)).toMatchObject({ imported: 0, unchanged: titles.length });
  const notes = await notesOf(acervo);
  expect(notes.map((note) => note.title).sort()).toEqual(titles.sort());
  expect(new Set(notes.map((note) => note.path.toLowerCase())).size).toBe(titles.length);
});

test("broken front matter imports as text, with a warning", async () => {
  const acervo = await openWorkspace();
  const text = "---\ntitle: a: b\n---\nBody";
  const folder = vault({ "a.md": text, "flow.md": "---\n{kind: x}\n---\nFlow" });
  expect((await acervo.import(folder)).warnings[0]).toMatch(/^a\.md: .*line 2/);
  expect((await notesOf(acervo))[0]).toMatchObject({ title: "a: b", text });
  expect(await acervo.import(folder)).toMatchObject({ unchanged: 2, skipped: [] });
});

test("secrets are kept out of text, front matter and names", async () => {
  const acervo = await openWorkspace();
  const secret = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const text = `---\nkey: ${secret} for CI\n---\nUse ${secret}`;
  const folder = vault({ [`${secret}/${secret}.md`]: text });
  expect(await acervo.import(folder)).toMatchObject({ imported: 1, redacted: 4, warnings: [] });
  expect(filesHolding(acervo.dir, secret)).toEqual([]);
  expect((await acervo.import(folder)).unchanged).toBe(1);
});

test("each file that cannot be imported is named, and the rest go on", async () => {
  const acervo = await openWorkspace();
  const folder = vault({
    "good.md": "Good",
    "photo.png": "x",
    "binary.md": Buffer.from([0, 1, 2, 3, 0, 0, 4]),
    "clash.md/inner.md": "Inner",
  });
  writeFile(acervo.dir, `${NOTES}/vault/clash.md`, "A file where the folder would go");
  truncateSync(writeFile(folder, "huge.md", ""), 10_000_001);
  symlinkSync(writeFile(tempFolder(), "private.md", "Private"), join(folder, "out.md"));
  const report = await acervo.import(folder);
  expect(report.imported).toBe(1);
  expect(Object.fromEntries(report.skipped.map(({ path, reason }) => [path, reason]))).toEqual({
    "photo.png": expect.stringContaining("not a picture"),
    "binary.md": expect.stringContaining("binary"),
    "huge.md": expect.stringContaining("10 MB"),
    "out.md": expect.stringContaining("out of the folder"),
    "clash.md/inner.md": expect.stringContaining("No file can be made"),
  });
});

test("an import that cannot work says why, and changes nothing", async () => {
  const acervo = await openWorkspace();
  const folder = vault({ "a.md": "A" });
  const refuses = (call, code, cause) =>
    expect(call).rejects.toMatchObject({ code, message: expect.stringContaining(cause) });
  await refuses(acervo.import(join(folder, "gone")), "not_found", "gone");
  await refuses(acervo.import(vault({ "a.png": "x" })), "invalid_input", "a.png");
  await refuses(acervo.import(acervo.dir), "invalid_input", "into itself");
  await refuses(acervo.import(folder, { into: "../x" }), "invalid_input", "../x");
  await refuses(acervo.as("scout").import(folder), "not_permitted", "import");
  expect(await notesOf(acervo)).toEqual([]);
});

test("a workspace inside the folder is left out, and progress runs to the end", async () => {
  const names = Array.from({ length: 120 }, (_, index) => [`${index}.md`, "Text"]);
  const folder = vault(Object.fromEntries(names));
  const steps = [];
  const onProgress = (step) => steps.push(step);
  const acervo = await openWorkspace({ dir: join(folder, "memory"), onProgress });
  expect(await acervo.import(folder)).toMatchObject({
    imported: 120,
    skipped: [{ path: "memory" }],
  });
  expect(steps.at(-1)).toMatchObject({ done: 120, total: 120 });
});

test("an upload does not replace a moved note that only shares its name", async () => {
  const acervo = await openWorkspace();
  await acervo.brains.create("acme");
  const upload = (text, onSimilar?) =>
    acervo.import(vault({ "invoice.md": text }), { into: "", origin: "upload:", onSimilar });
  const inbox = async () =>
    (await notesOf(acervo)).find(({ path }) => path === `${NOTES}/invoice.md`);
  await upload("Acme owes 100");
  await acervo.notes.move((await inbox()).ref, { brain: "acme" });
  expect(await upload("Globex owes 200")).toMatchObject({ imported: 1, updated: 0 });
  await acervo.notes.move((await inbox()).ref, { category: "paid" });
  await upload("Initech owes 30");
  expect(await upload("Initech owes 300", "replace")).toMatchObject({ updated: 1 });
  expect(await upload("Acme owes 100")).toMatchObject({ imported: 0, unchanged: 1 });
  expect(Object.fromEntries((await notesOf(acervo)).map(({ path, text }) => [path, text]))).toEqual(
    {
      "brains/acme/notes/invoice.md": "Acme owes 100",
      [`${NOTES}/paid/invoice.md`]: "Globex owes 200",
      [`${NOTES}/invoice.md`]: "Initech owes 300",
    },
  );
});

test("the report names a note that was updated in another brain", async () => {
  const acervo = await openWorkspace();
  await acervo.brains.create("acme");
  const folder = vault({ "a.md": "Old" });
  await acervo.import(folder);
  await acervo.notes.move((await notesOf(acervo))[0].ref, { brain: "acme" });
  writeFile(folder, "a.md", "New");
  expect((await acervo.import(folder)).warnings).toEqual([
    "a.md: It updates brains/acme/notes/vault/a.md, which was moved to another brain.",
  ]);
});

test("a date that cannot be told for sure is named, and a template's is not", async () => {
  const acervo = await openWorkspace();
  const dated = (date) => `---\nDate: ${date}\n---\nText`;
  const { warnings } = await acervo.import(
    vault({
      "a.md": dated("03/04/2026"),
      "b.md": dated("16/03/2026"),
      "c.md": dated('"{{date}}"'),
    }),
  );
  expect(warnings).toEqual([
    expect.stringMatching(/^a\.md: `date: 03\/04\/2026` .*year-month-day/),
  ]);
  expect((await notesOf(acervo))[1].at).toBe("2026-03-16T00:00:00.000Z");
});
