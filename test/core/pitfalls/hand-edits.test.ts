import { expect, test } from "vitest";
import { pathsFor } from "../../content/folders/support.js";
import { openWorkspace, readFile, tempFolder, writeFile } from "../../support/workspace.js";

test("a rewrite that keeps a file's size and modification time is seen", async () => {
  // A whole second can be set again exactly, which the time of a real write cannot.
  const time = new Date("2026-03-16T12:00:00Z");
  const acervo = await openWorkspace({ watch: false });
  const folder = tempFolder();
  function write(word) {
    writeFile(acervo.dir, "brains/default/notes/a.md", word, time);
    writeFile(folder, "b.md", word, time);
  }
  write("cats");
  await acervo.folders.add(folder);
  expect(await pathsFor(acervo, "cats")).toHaveLength(2);
  write("dogs");
  await acervo.folders.reindex();
  expect(await pathsFor(acervo, "dogs")).toHaveLength(2);
});

test.each([
  ["broken", "---\ntitle: a: b\n---\nThe walrus.\n"],
  ["no", "The walrus.\n"],
])("a record with %s front matter is indexed, named and left as it is", async (_, text) => {
  const warnings = [];
  const acervo = await openWorkspace({ watch: false, onWarning: (line) => warnings.push(line) });
  const path = "brains/default/memories/by-hand.md";
  writeFile(acervo.dir, path, text);
  expect(await pathsFor(acervo, "walrus")).toEqual([path]);
  expect(warnings).toEqual([expect.stringContaining("by-hand.md")]);
  expect(readFile(acervo.dir, path)).toBe(text);
});
