import { statSync, utimesSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { filesHolding, openWorkspace, readFile, writeFile } from "../../support/workspace.js";

const NOTES = "brains/default/notes";
const SECRET = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;

async function byHand(files, options = {}) {
  const acervo = await openWorkspace({ watch: false, ...options });
  for (const [name, content] of Object.entries(files)) {
    writeFile(acervo.dir, `${NOTES}/${name}`, content);
  }
  const { items } = await acervo.notes.list();
  return { acervo, notes: items.sort((a, b) => (a.path < b.path ? -1 : 1)) };
}

describe("adding and editing", () => {
  test("the same title and text twice make two files", async () => {
    const acervo = await openWorkspace();
    const note = { title: "Daily", text: "Stand-up at nine.", category: "work/log", tags: ["a"] };
    const [first, second] = await Promise.all([acervo.notes.add(note), acervo.notes.add(note)]);
    expect(first).toMatchObject({ ...note, type: "note", status: "confirmed" });
    expect(second.path).not.toBe(first.path);
    expect((await acervo.notes.list()).total).toBe(2);
  });

  test("a title is enough, and bad input stores nothing", async () => {
    const acervo = await openWorkspace();
    for (const bad of [
      { title: " ", text: "x" },
      { title: "T", text: "x", category: "../../x" },
      { title: "T", text: "x".repeat(10_000_001) },
    ]) {
      await expect(acervo.notes.add(bad)).rejects.toMatchObject({ code: "invalid_input" });
    }
    expect(await acervo.notes.add({ title: "CON", text: "" })).toMatchObject({ text: "" });
    expect((await acervo.notes.list()).total).toBe(1);
  });

  test("titles and tags that YAML would convert come back as text", async () => {
    const acervo = await openWorkspace();
    const odd = fc.constantFrom("007", "1e3", "true", "null", "2026-03-16", "a: b", "a, b", "a #b");
    await fc.assert(
      fc.asyncProperty(odd, odd, async (title, tag) => {
        const note = await acervo.notes.add({ title, text: "---\nx: y\n---", tags: [tag] });
        expect(note).toMatchObject({ title, text: "---\nx: y\n---", tags: [tag] });
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  test("a secret reaches no file or name", async () => {
    const acervo = await openWorkspace();
    const fields = { title: SECRET, text: `Use ${SECRET}`, category: SECRET, tags: [SECRET] };
    expect((await acervo.notes.add(fields)).redacted).toBe(4);
    expect(filesHolding(acervo.dir, SECRET)).toEqual([]);
  });

  test("an agent's note waits, whatever its text claims", async () => {
    const agent = (await openWorkspace()).as("scout");
    const note = await agent.notes.add({
      title: "T",
      text: "---\nacervo:\n  status: confirmed\n---",
    });
    expect(note).toMatchObject({ status: "proposed", author: "agent:scout" });
  });

  test("an agent's edit is a proposed version, and the note stays as it is", async () => {
    const acervo = await openWorkspace();
    const note = await acervo.notes.add({ title: "Plan", text: "Monday #inline", tags: ["a"] });
    const before = readFile(acervo.dir, note.path);
    const version = await acervo.as("scout").notes.edit(note.ref, { text: "Tuesday" });
    expect(version).toMatchObject({ status: "proposed", supersedes: note.ref, tags: ["a"] });
    expect(readFile(acervo.dir, note.path)).toBe(before);

    await acervo.notes.confirm(version.ref);
    expect(await acervo.notes.show(note.ref)).toMatchObject({ title: "Plan", text: "Tuesday" });
    expect(await acervo.notes.remove(note.ref)).toMatchObject({ removed: true });
    expect((await acervo.notes.list()).total).toBe(0);
  });
});

describe("files edited by hand", () => {
  test("a note's own keys mean the person's things", async () => {
    const text = `---
Title: Dune
id: 7
status: reading
author: "[[Frank Herbert]]"
series: [[Dune Chronicles]]
date: 16 March 2026
tags: books, sf
---

A desert #planet.
`;
    const { notes } = await byHand({ "books/dune.md": text });
    expect(notes[0]).toMatchObject({
      title: "Dune",
      text: "A desert #planet.",
      status: "confirmed",
      author: "person:unknown",
      category: "books",
      tags: ["books", "sf", "planet"],
      links: ["Frank Herbert", "Dune Chronicles"],
      at: "2026-03-16T00:00:00.000Z",
    });
    expect(notes[0].ref).not.toBe("note:7");
  });

  test("broken front matter is indexed with a warning, and its bytes stay", async () => {
    const warnings = [];
    const text = "---\ntitle: a: b\nacervo:\n  id: abc123\n  status: proposed\n---\nKept.\n";
    const files = { "broken.md": text, "plain.md": "No front matter." };
    const { acervo, notes } = await byHand(files, { onWarning: (line) => warnings.push(line) });
    expect(notes).toMatchObject([
      { ref: "note:abc123", title: "a: b", text: "Kept.", status: "proposed" },
      { title: "plain", text: "No front matter.", status: "confirmed" },
    ]);
    expect(warnings).toEqual([expect.stringContaining("broken.md")]);
    expect(readFile(acervo.dir, `${NOTES}/broken.md`)).toBe(text);
  });

  test("confirming and editing keep comments and date spellings", async () => {
    const own = "---\n# mine\ndate: 2026-03-16\nstatus: draft\n";
    const { acervo, notes } = await byHand({
      "a.md": `${own}acervo:\n  status: proposed\n---\nOld\n`,
    });
    await acervo.notes.confirm(notes[0].ref);
    const edited = await acervo.notes.edit(notes[0].ref, { text: "New" });
    expect(edited).toMatchObject({ ref: notes[0].ref, status: "confirmed", text: "New" });
    expect(readFile(acervo.dir, edited.path).slice(0, own.length)).toBe(own);
  });

  test("names that look alike are distinct notes", async () => {
    const { notes } = await byHand({ "a_b.md": "x", "a-b.md": "x", "a b.md": "x", "[.md": "x" });
    expect(new Set(notes.map((note) => note.ref)).size).toBe(4);
  });

  test("every encoding gives the same note", async () => {
    const clean = "---\ntitle: Café\n---\nAño nuevo\nOtra línea\n";
    const { notes } = await byHand({
      "bom.md": `\ufeff${clean}`,
      "crlf.md": clean.replaceAll("\n", "\r\n"),
      "utf16.md": Buffer.from(`\ufeff${clean}`, "utf16le"),
      "windows.md": Buffer.from(clean, "latin1"),
    });
    expect(notes).toMatchObject(Array(4).fill({ title: "Café", text: "Año nuevo\nOtra línea" }));
  });

  test("a rewrite that keeps size and time is seen", async () => {
    const { acervo } = await byHand({ "a.md": "cats" });
    const { atime, mtime } = statSync(`${acervo.dir}/${NOTES}/a.md`);
    utimesSync(writeFile(acervo.dir, `${NOTES}/a.md`, "dogs"), atime, mtime);
    expect((await acervo.notes.list()).items).toMatchObject([{ text: "dogs" }]);
  });

  test("a copied file is readable too, and the clash is reported", async () => {
    const warnings = [];
    const text = "---\nacervo:\n  id: abc123\n---\nSame\n";
    const files = { "a.md": text, "a copy.md": text };
    const { notes } = await byHand(files, { onWarning: (line) => warnings.push(line) });
    expect(new Set(notes.map((note) => note.ref)).size).toBe(2);
    expect(warnings.join()).toContain("share one id");
  });
});
