import fc from "fast-check";
import { expect, test } from "vitest";
import {
  filesHolding,
  loseIndex,
  openWorkspace,
  readFile,
  writeFile,
} from "../support/workspace.js";
import { texts } from "./support.js";

const cases = [
  ["status: done", "The ticket has status: done"],
  ['timeout "error', "A timeout error came back"],
  ["retry OR", "Retry twice"],
  ["don't", "We don't ship on Fridays"],
  ["multi-agent", "A multi-agent setup"],
  ["src/a.ts", "The entry is src/a.ts"],
  ["C++", "The engine is written in C++"],
  ["*", "Use * for everything"],
  ["2026.4.10", "Release 2026.4.10 is out"],
  ["lock account", "Call lockAccount first"],
  ["When did Mel paint a sunrise?", "Mel painted a sunrise"],
  ["数据", "我们使用数据库"],
  ["facturacion", "La facturación es mensual"],
  ["東京", "私は東京に住んでいます"],
  ["서울", "저는 서울에서 삽니다"],
  ["CAFE\u0301", "Meet at the café"],
  ["to be or not to be", "To be or not to be"],
];

test("keywords find text whatever its punctuation, script or inflection", async () => {
  const acervo = await openWorkspace();
  for (const [, text] of cases) await acervo.memories.add({ text });
  for (const [query, text] of cases) {
    expect((await texts(acervo, { query, mode: "keyword" }))[0], query).toBe(text);
  }
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), async (query) => {
      expect((await acervo.search({ query, limit: 3 })).hits.length).toBeLessThanOrEqual(3);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("May is a date only where it names the month", async () => {
  const acervo = await openWorkspace();
  await acervo.memories.add({ text: "Deploy talks: we discussed pricing", observed: "2026-05-10" });
  await acervo.memories.add({ text: "Deploy talks: we discussed hiring", observed: "2026-07-10" });
  const first = async (query) => (await texts(acervo, { query, now: "2026-08-01" }))[0];
  expect(await first("what did we discuss in May")).toContain("pricing");
  expect(await first("may I deploy?")).toContain("hiring");
});

test("a hit in a long note gives its true lines and a snippet around the match", async () => {
  const acervo = await openWorkspace();
  const filler = "Plain words fill this paragraph up. ".repeat(25);
  const path = "brains/default/notes/plan.md";
  writeFile(
    acervo.dir,
    path,
    `---\ntags: [a]\n---\n# One\n\n${filler}\n\n# Two\n\n${filler}Quokka.\n`,
  );
  await acervo.sync();
  const [hit] = (await acervo.search({ query: "quokka" })).hits;
  const lines = readFile(acervo.dir, path).split("\n");
  expect(lines.slice(hit.lines[0] - 1, hit.lines[1]).join("\n")).toBe(hit.text);
  expect(hit.snippet).toMatch(/^….{200,240}Quokka\.$/);
  expect(await texts(acervo, {})).toHaveLength(1);
});

test("an empty note is found by its title, aliases and properties", async () => {
  const acervo = await openWorkspace();
  const note = "---\naliases: [Wombat]\nowner: Numbat\n---\n";
  writeFile(acervo.dir, "brains/default/notes/Bilby.md", note);
  await acervo.sync();
  for (const query of ["bilby", "wombat", "numbat"]) {
    expect(await texts(acervo, { query })).toEqual(["Bilby"]);
  }
});

test("a long message is one hit, found by its last word", async () => {
  const acervo = await openWorkspace();
  const text = `${"many words here ".repeat(500)}quokka`;
  await acervo.conversations.add({ id: "c", messages: [{ id: "m1", speaker: "Kai", text }] });
  expect((await acervo.search({ query: "quokka" })).hits).toMatchObject([
    { ref: "msg:c/m1", type: "message", speaker: "Kai", text },
  ]);
});

test("a word that was deleted or edited away leaves no trace", async () => {
  const acervo = await openWorkspace();
  await acervo.memories.add({ text: "Something that stays" });
  const removed = await acervo.memories.add({ title: "One", text: "The zqxwombat code" });
  const edited = await acervo.memories.add({ title: "Two", text: "The jvknumbat code" });
  const messages = Array.from({ length: 400 }, (_, n) => ({ speaker: "A", text: `pfgbilb ${n}` }));
  await acervo.conversations.add({ id: "big", messages });
  await acervo.conversations.remove("big");
  await acervo.memories.remove(removed.ref);
  await acervo.memories.edit(edited.ref, { text: "The other code" });
  for (const word of ["zqxwombat", "jvknumbat", "pfgbilb"]) {
    expect(await texts(acervo, { query: word })).toEqual([]);
    expect(filesHolding(acervo.dir, word.slice(1))).toEqual([]);
  }
  expect(await texts(acervo, { query: "code" })).toEqual(["The other code"]);
});

test("a deleted word that began a page of the index leaves no trace either", async () => {
  const acervo = await openWorkspace();
  for (const [odd, id] of ["even", "odd"].entries()) {
    const words = Array.from({ length: 9000 }, (_, n) => `qz${100_000 + 2 * n + odd}`);
    await acervo.conversations.add({ id, messages: [{ speaker: "A", text: words.join(" ") }] });
  }
  const messages = Array.from({ length: 300 }, (_, n) => ({ speaker: "A", text: `filler ${n}` }));
  await acervo.conversations.add({ id: "merges-the-index", messages });
  await acervo.conversations.remove("merges-the-index");
  await acervo.conversations.remove("odd");
  expect(readFile(acervo.dir, ".index/index.db").match(/qz1\d{4}[13579]/g)).toBeNull();
  expect(await texts(acervo, { query: "qz100002" })).toHaveLength(1);
});

test("another process's writes and deletions are seen at once", async () => {
  const reader = await openWorkspace();
  const writer = await openWorkspace({ dir: reader.dir });
  const { ref } = await writer.memories.add({ text: "Alpha one" });
  expect(await texts(reader, { query: "alpha" })).toEqual(["Alpha one"]);
  await writer.memories.remove(ref);
  await writer.memories.add({ text: "Beta two" });
  expect(await texts(reader, { query: "alpha" })).toEqual([]);
  await writer.sync({ rebuild: true });
  expect(await texts(reader, { query: "beta" })).toEqual(["Beta two"]);
});

test("deleting the index changes no answer, even among ties", async () => {
  const acervo = await openWorkspace();
  for (const id of ["z", "a", "m"]) {
    const message = { speaker: "Kai", at: "2026-01-01", text: "same words" };
    const messages = Array.from({ length: 80 }, (_, n) => ({ ...message, id: `m${n}` }));
    await acervo.conversations.add({ id, messages });
  }
  const answers = async (source) => [
    await source.search({ query: "words" }),
    await source.search(),
  ];
  const before = await answers(acervo);
  expect(before[0].hits).toHaveLength(6);
  await acervo.close();
  await loseIndex(acervo.dir);
  expect(await answers(await openWorkspace({ dir: acervo.dir }))).toEqual(before);
});
