import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import fc from "fast-check";
import { expect, test } from "vitest";
import { restore } from "../../src/storage/sqlite/passages/vector-codes.js";
import { WINDOW, windowStarts } from "../../src/text/chunks/windows.js";
import { onPostgres } from "../support/database.js";
import { openWorkspace, tempFolder, writeFile } from "../support/workspace.js";
import { texts, wordEmbedder } from "./support.js";

const PREAMBLE = "The build has nine stages, and each of them writes a log that we keep. ".repeat(
  20,
);
const said = (list) => list.map((text, n) => ({ id: `m${n}`, speaker: "Kai", text }));

test("the end of a long message is found by meaning, and is what its snippet shows", async () => {
  const acervo = await openWorkspace({ vectors: true });
  const long = `${PREAMBLE}My daughter cannot eat peanuts or shellfish: she swells up, and needs her injection at once. The school nurse keeps a spare one, and her teachers know where it is.`;
  const others = ["Lunch is at noon on the terrace.", "The clinic's website is down.", PREAMBLE];
  await acervo.conversations.add({ id: "c", messages: said([long, ...others]) });
  const { hits, warnings } = await acervo.search({
    query: "child's food allergy",
    mode: "semantic",
  });
  expect([hits[0].text, warnings]).toEqual([long, []]);
  expect(hits[0].snippet).toContain("My daughter");
  expect(hits.filter(({ text }) => text === long)).toHaveLength(1);
});

test("the end of a chunk of code is found by meaning", async () => {
  const acervo = await openWorkspace({ vectors: true });
  const folder = tempFolder();
  const steps = Array.from(
    { length: 24 },
    (_, n) => `  const v${n} = table[${n}] * factor + ${n};\n`,
  );
  const tail = `  // Tell the customer by email that the card was declined.\n  mailer.send(customer.address, "Your payment failed");\n`;
  writeFile(folder, "a.js", `function run(table, factor) {\n${steps.join("")}${tail}}\n`);
  writeFile(
    folder,
    "b.js",
    "function total(prices) {\n  return prices.reduce((a, b) => a + b);\n}\n",
  );
  await acervo.folders.add(folder);
  await acervo.sync();
  const query = "notify the buyer of a rejected charge";
  expect((await acervo.search({ query, mode: "semantic" })).hits[0].title).toBe("a.js");
});

test("every start is embedded before any window, and only starts count as pending", async () => {
  const embedder = wordEmbedder();
  const acervo = await openWorkspace({ vectors: true, embedder });
  const messages = said(Array.from({ length: 150 }, (_, n) => `start${n} ${PREAMBLE} end${n}`));
  await acervo.conversations.add({ id: "c", messages });
  expect((await acervo.status()).index).toMatchObject({ passages: 150, pending: 150 });
  await acervo.sync();
  const isStart = embedder.passages.map((text) => text.includes("start"));
  // One batch may hold the last starts and the first windows.
  expect(isStart.slice(0, 128)).not.toContain(false);
  expect(new Set(isStart.slice(256))).toEqual(new Set([false]));
  expect(embedder.passages.filter((text) => /end\d+/.test(text))).toHaveLength(150);
});

test("a window obeys its passage's filters, and goes with it", async () => {
  const embedder = wordEmbedder();
  const acervo = await openWorkspace({ vectors: true, embedder });
  await acervo.brains.create("acme");
  const long = `${PREAMBLE}${"heron ".repeat(60).trim()}`;
  await acervo.brain("acme").conversations.add({ id: "c", messages: said([long]) });
  await acervo.memories.add({ text: "Tea at four" });
  await acervo.sync();
  const heron = (from, brain) => texts(from, { query: "heron", mode: "semantic", brains: [brain] });
  expect(await heron(acervo, "acme")).toEqual([long]);
  expect(await heron(acervo, "default")).toEqual(["Tea at four"]);

  await acervo.brain("acme").conversations.remove("conversation:c");
  await acervo
    .brain("acme")
    .conversations.add({ id: "d", messages: said(["one", "two", "three"]) });
  await acervo.sync();
  const fresh = await openWorkspace({ dir: acervo.dir, vectors: true, embedder });
  expect((await heron(acervo, "acme")).sort()).toEqual(["one", "three", "two"]);
  expect(await heron(acervo, "acme")).toEqual(await heron(fresh, "acme"));
});

test.skipIf(onPostgres)("an index of an earlier release keeps its vectors", async () => {
  const embedder = wordEmbedder();
  const old = await openWorkspace({ vectors: true, embedder });
  await old.memories.add({ text: "Kai likes tea" });
  await old.sync();
  await old.close();
  const index = new DatabaseSync(join(old.dir, ".index", "index.db"));
  // That release kept a byte for each dimension.
  const { data } = index.prepare("SELECT data FROM vectors").get();
  const vector = restore(data);
  const bytes = Buffer.concat(
    [
      Buffer.from(Float32Array.of(1 / 127).buffer),
      Int8Array.from(vector, (x) => Math.round(x * 127)),
    ].map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)),
  );
  index.prepare("UPDATE vectors SET data = ?").run(bytes);
  index.exec("DELETE FROM passages; PRAGMA user_version = 6");
  index.close();
  const acervo = await openWorkspace({ dir: old.dir, vectors: true, embedder });
  const [hit] = (await acervo.search({ query: "Kai likes tea", mode: "semantic" })).hits;
  expect(hit.similarity).toBeGreaterThan(0.98);
  expect(embedder.passages).toHaveLength(1);
});

test("windows leave out no character, and do not grow faster than the text", () => {
  const text = fc.array(fc.constantFrom("word ", "x", ". ", "\n", "😀", "。"), {
    maxLength: 2000,
    size: "max",
  });
  fc.assert(
    fc.property(text, fc.nat(WINDOW), (parts, covered) => {
      const whole = parts.join("");
      const starts = windowStarts(whole, covered);
      let end = covered;
      for (const start of starts) {
        expect(start).toBeLessThanOrEqual(end);
        end = start + WINDOW;
      }
      expect(end).toBeGreaterThanOrEqual(whole.trimEnd().length);
      expect(starts.length).toBeLessThanOrEqual(1 + whole.length / (WINDOW / 2));
    }),
    { seed: 17 },
  );
});
