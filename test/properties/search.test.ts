import fc from "fast-check";
import { expect, test } from "vitest";
import { searchModes } from "../../src/search/search-input.js";
import { chunkProse } from "../../src/text/chunks/chunk-prose.js";
import { chunkStrategies } from "../../src/text/chunks/chunking.js";
import { openWorkspace, tempFolder } from "../support/workspace.js";
import { check, soup } from "./runs.js";

/** Counts letters: the property is about queries, so any vectors will do. */
function vectorOf(text) {
  const counts = new Float32Array(32).fill(1);
  for (const char of text) counts[char.charCodeAt(0) % 32]++;
  const length = Math.hypot(...counts);
  return counts.map((count) => count / length);
}

test("no query throws, in any mode", async () => {
  const embedder = {
    id: "letters",
    embedQuery: async (text) => vectorOf(text),
    embedPassages: async (texts) => texts.map(vectorOf),
  };
  const acervo = await openWorkspace({ dir: tempFolder(), embedder });
  const relationships = [{ source: "Acme", target: "C++", type: "USES" }];
  await acervo.memories.add({ text: "Acme uses C++.", category: "work", relationships });
  const note = await acervo.notes.add({ title: "Acme", text: "Kai met Acme in May." });
  await acervo.conversations.add({ id: "c", messages: [{ speaker: "Kai (*)", text: "Acme?" }] });
  await acervo.sync();
  const queries = soup(
    [
      '"',
      "'",
      "*",
      "(",
      ")",
      "[",
      "^",
      "-",
      ":",
      "?",
      "_",
      " ",
      " AND ",
      "NEAR/",
      "Acme",
      "C++",
      "Kai",
      "last week",
      "99999999999",
      " years ago",
      "May 0000",
      "31/02/2026",
      "a.b/c",
    ],
    10,
  );
  const property = fc.asyncProperty(queries, async (text) => {
    const query = text.trim() === "" ? `${text}?` : text;
    for (const mode of searchModes) {
      const { hits } = await acervo.search({
        query,
        mode,
        ...(mode === "document" && { source: note.ref }),
      });
      expect(hits.filter(({ score }) => !Number.isFinite(score))).toEqual([]);
    }
  });
  await check(60, property);
});

test.each(chunkStrategies)("chunks by %s cover their source, with true lines", async (strategy) => {
  const texts = soup(
    [
      "\n\n",
      "\n# H\n",
      "\n```\n",
      "\n- ",
      "Ovens bake bread. ",
      "Trains run late. ",
      "x".repeat(120),
      " ".repeat(60),
    ],
    80,
  );
  const sizes = fc.integer({ min: 100, max: 400 });
  const bare = (text) => text.replace(/\s/g, "");
  const property = fc.property(texts, sizes, fc.nat(300), (written, size, overlap) => {
    // Line ends are made plain when a file is decoded.
    const source = written.replace(/\r\n?/g, "\n");
    const plain = chunkProse(source, { strategy, size, overlap: 0 });
    expect(bare(plain.map(({ text }) => text).join(""))).toBe(bare(source));
    const lines = source.split("\n");
    for (const chunk of [...plain, ...chunkProse(source, { strategy, size, overlap })]) {
      const named = lines.slice(chunk.firstLine - 1, chunk.lastLine);
      expect(named.join("\n")).toContain(chunk.text);
      expect(named).toHaveLength(chunk.text.split("\n").length);
    }
  });
  await check(100, property);
});
