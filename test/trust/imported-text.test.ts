import { join } from "node:path";
import { expect, test } from "vitest";
import { commandLine } from "../support/cli.js";
import { startServer } from "../support/server.js";
import { filesHolding, openWorkspace, tempFolder, writeFile } from "../support/workspace.js";

const VALUE = "Xk9mP2vL8qRw";
const GUESS = `DB_PASSWORD=${VALUE}`;
const KEY = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
const textsOf = ({ items }) => items.map(({ text }) => text).sort();

test("an import redacts and lists guesses, and the person can keep the originals", async () => {
  const acervo = await openWorkspace();
  const folder = tempFolder();
  writeFile(folder, "a.md", `First\n${GUESS}\n${KEY}`);
  writeFile(folder, "b.md", `${GUESS}b`);
  const report = await acervo.import(folder);
  expect(report.guesses).toEqual([
    { path: "a.md", line: 2, text: "DB_PASSWORD=[redacted]" },
    { path: "b.md", line: 1, text: "DB_PASSWORD=[redacted]" },
  ]);
  expect(filesHolding(acervo.dir, VALUE)).toEqual([]);

  expect(await acervo.import(folder, { keepOriginals: ["a.md"] })).toMatchObject({ updated: 1 });
  expect(await acervo.import(folder)).toMatchObject({ unchanged: 2, guesses: [{ path: "b.md" }] });
  expect(textsOf(await acervo.notes.list())).toEqual([
    "DB_PASSWORD=[redacted]",
    `First\n${GUESS}\n[redacted]`,
  ]);
  expect(filesHolding(acervo.dir, KEY)).toEqual([]);
});

test("keeping an upload's originals changes its note, and adds no other", async () => {
  const { api } = await startServer();
  const files = [new File([GUESS], "setup.md")];
  expect((await api.upload(files)).guesses).toHaveLength(1);
  await api.upload(files, { keepOriginals: ["setup.md"] });
  expect(await api.upload(files)).toMatchObject({ unchanged: 1 });
  expect(textsOf(await api.notes.list())).toEqual([GUESS]);
});

test("the command line lists guesses in instructions, and keeps them when told to", async () => {
  const cli = commandLine();
  const file = writeFile(tempFolder(), "CLAUDE.md", `- Run it with ${GUESS}`);
  const printed = await cli.text(["import", file]);
  expect(printed).toMatch(/--keep-originals.*\n.*CLAUDE\.md +Run it with DB_PASSWORD=\[redacted\]/);
  await cli.text(["import", file, "--keep-originals"]);
  await cli.text(["import", file]);
  expect((await cli.json(["memories", "list"])).items).toMatchObject([
    { text: `Run it with ${GUESS}`, status: "confirmed" },
  ]);
});

test("a note that a person types keeps its guesses, and an agent's does not", async () => {
  const acervo = await openWorkspace();
  const note = { title: "Setup", text: `${GUESS} ${KEY}`, category: GUESS };
  expect(await acervo.notes.add(note)).toMatchObject({
    text: `${GUESS} [redacted]`,
    category: GUESS,
  });
  expect(JSON.stringify(await acervo.as("scout").notes.add(note))).not.toContain(VALUE);
});

test("a day in a file's name dates its note, whenever the file was written", async () => {
  const acervo = await openWorkspace();
  const days = {
    "2026-03-16.md": "2026-03-16",
    "Standup 2026_03_17 (copy).md": "2026-03-17",
    "call-20260318.md": "2026-03-18",
    "2026/03/19.md": "2026-03-19",
    "2026-02-30.md": "2020-01-01",
    "order-120260316.md": "2020-01-01",
  };
  const folder = join(tempFolder(), "diary");
  const written = new Date("2020-01-01");
  for (const name of Object.keys(days)) {
    writeFile(folder, name, name, written);
    writeFile(acervo.dir, `brains/default/notes/by-hand/${name}`, name, written);
  }
  writeFile(folder, "2026-03-20.md", "---\ndate: 2026-04-01\n---\nown");
  await acervo.import(folder);
  await acervo.sync({ rebuild: true });
  const { items } = await acervo.notes.list({ limit: 100 });
  expect(items).toHaveLength(13);
  for (const { text, at } of items) {
    expect(at, text).toBe(`${days[text] ?? "2026-04-01"}T00:00:00.000Z`);
  }
});
