import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { chunkProse } from "../../src/text/chunks/chunk-prose.js";
import { chunkStrategies } from "../../src/text/chunks/chunking.js";
import { openWorkspace, removeFile, tempFolder, writeFile } from "../support/workspace.js";

const states = ({ items }) => items.map(({ path, state }) => `${state} ${path.split("/").at(-1)}`);
const about = (subject) =>
  ["first", "next", "later", "again", "soon", "last"]
    .map((word) => `The ${subject} ${word}.`)
    .join(" ");
const topics = [about("invoice payment ledger"), about("glacier summit climber")];

describe("index health", () => {
  it("lists what search lacks, and a retry publishes no draft", async () => {
    const acervo = await openWorkspace();
    await acervo.kb.create("handbook");
    const add = (title, publish) => acervo.articles.add({ title, text: "Text.", publish });
    await add("fine", true);
    await add("new", false);
    await acervo.articles.edit((await add("edited", true)).ref, { text: "Other." });
    const gone = await add("gone", true);
    removeFile(acervo.dir, gone.path);
    writeFile(acervo.dir, "brains/default/notes/bad.md", "---\ntags: [a\n---\nText.");
    const health = await acervo.index.health();
    const waiting = ["changed edited.md", "unchunked new.md", `missing ${gone.ref.slice(8)}.md`];
    expect(states(health)).toEqual(["failed bad.md", ...waiting]);
    expect(health.items[0].reason).toContain("front matter");
    expect(await acervo.index.retry()).toMatchObject({ retried: 1, total: 4 });
    writeFile(acervo.dir, "brains/default/notes/bad.md", "Text.");
    expect(states(await acervo.index.retry())).toEqual(waiting);
    expect(states(await acervo.index.retry({ publish: true }))).toEqual(waiting.slice(2));
  });

  it("lists, mends and previews the files of an indexed folder", async () => {
    const project = tempFolder();
    const acervo = await openWorkspace({ project, watch: false });
    writeFile(project, "a.md", "Ask the walrus.");
    await acervo.folders.add(project);
    writeFile(project, "a.md", topics.join(" "));
    writeFile(project, "b.md", "Ask the heron.");
    expect(states(await acervo.index.health()).sort()).toEqual(["changed a.md", "unchunked b.md"]);
    expect(await acervo.index.retry()).toMatchObject({ retried: 2, total: 0 });
    for (const ref of ["file:a.md", "a.md"]) {
      const { items } = await acervo.index.chunks(ref, { strategy: "meaning", size: 300 });
      expect(items.map((chunk) => chunk.text)).toEqual(topics);
    }
    await acervo.config.set("chunking.size", "300");
    expect((await acervo.search({ query: "invoice" })).hits[0].text.length).toBeLessThan(301);
  });

  it("counts what awaits embedding, which a retry embeds", async () => {
    const acervo = await openWorkspace({ vectors: true });
    await acervo.notes.add({ title: "Refunds", text: "Ask the walrus." });
    expect((await acervo.index.health()).vectors.pending).toBe(1);
    expect(await acervo.index.retry()).toMatchObject({ embedded: 1, vectors: { pending: 0 } });
  });
});

describe("chunking", () => {
  it("cuts what is already stored again when a setting changes, as the preview showed", async () => {
    const acervo = await openWorkspace();
    const { ref } = await acervo.notes.add({ title: "Mixed", text: topics.join(" ") });
    const indexed = async () =>
      (await acervo.search({ query: "invoice glacier", limit: 50 })).hits
        .map((hit) => hit.text)
        .sort();
    const seen = new Set([String(await indexed())]);
    for (const settings of [
      { strategy: "structure", size: 300, overlap: 0 },
      { strategy: "meaning", size: 300, overlap: 0 },
      { strategy: "fixed", size: 300, overlap: 0 },
      { strategy: "fixed", size: 300, overlap: 60 },
    ]) {
      const preview = (await acervo.index.chunks(ref, settings)).items.map((chunk) => chunk.text);
      if (settings.strategy === "meaning") expect(preview).toEqual(topics);
      for (const [key, value] of Object.entries(settings)) {
        await acervo.config.set(`chunking.${key}`, String(value));
      }
      expect(await indexed()).toEqual(preview.sort());
      seen.add(String(preview));
    }
    expect(seen.size).toBe(5);
  });

  it("loses no text and keeps to the size, whatever the strategy", () => {
    const piece = fc.constantFrom(
      "word",
      "Two words. ",
      " ",
      "\n",
      "\n\n",
      "# H\n",
      "- a\n",
      "```\n",
      "数据。",
      "🎉",
    );
    const text = fc.array(piece, { maxLength: 300, size: "max" }).map((pieces) => pieces.join(""));
    const bare = (written) => written.replace(/\s/g, "");
    fc.assert(
      fc.property(
        text,
        fc.constantFrom(...chunkStrategies),
        fc.nat(200),
        (body, strategy, overlap) => {
          const cut = (repeat) =>
            chunkProse(body, { strategy, size: 100, overlap: repeat }).map((chunk) => chunk.text);
          expect(bare(cut(0).join(""))).toBe(bare(body));
          const faulty = cut(overlap).filter(
            (chunk) => chunk.length > 100 || /\p{Cs}/u.test(chunk),
          );
          expect(faulty).toEqual([]);
        },
      ),
      { seed: 5, numRuns: 300 },
    );
  });
});
