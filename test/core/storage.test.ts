import {
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import {
  filesHolding,
  openWorkspace,
  readFile,
  tempFolder,
  writeFile,
} from "../support/workspace.js";
import { inProcess } from "./processes.js";

const SLOW = 120_000;

const texts = async (acervo) =>
  (await acervo.memories.list({ limit: 1000 })).items.map((item) => item.text).sort();

const writing = (name, count) => `
  for (let n = 0; n < ${count}; n++) {
    const { text } = await acervo.memories.add({ title: "Daily", text: "${name} wrote " + n });
    fs.writeSync(1, text + "\\n");
  }`;

describe("many processes", () => {
  it("lose no acknowledged write in a new workspace, though one is killed", {
    timeout: SLOW,
  }, async () => {
    const dir = join(tempFolder(), "new");
    const options = { dir, create: false };
    const results = await Promise.all([
      inProcess(options, writing("a", 20)),
      inProcess({ ...options, watch: false }, writing("b", 20)),
      inProcess({ dir }, writing("c", 20)),
      inProcess(
        options,
        writing("d", 500),
        (lines, child) => lines.length === 7 && child.kill("SIGKILL"),
      ),
    ]);
    expect(results.map(({ end }) => end)).toEqual([0, 0, 0, "SIGKILL"]);
    const stored = await texts(await openWorkspace({ dir }));
    expect(stored).toEqual(expect.arrayContaining(results.flatMap(({ lines }) => lines)));
    expect(new Set(stored).size).toBe(stored.length);
  });

  it("lose none while the index is deleted under them", { timeout: SLOW }, async () => {
    const { dir } = await openWorkspace();
    const dropIndex = (lines) =>
      lines.length % 8 === 0 && renameSync(join(dir, ".index"), join(tempFolder(), "index"));
    const results = await Promise.all([
      inProcess({ dir }, writing("a", 25), dropIndex),
      inProcess({ dir }, writing("b", 25)),
      inProcess({ dir, watch: false }, writing("c", 25)),
    ]);
    const acknowledged = results.flatMap(({ lines }) => lines);
    expect(acknowledged.length).toBeGreaterThanOrEqual(8);
    expect(await texts(await openWorkspace({ dir }))).toEqual(expect.arrayContaining(acknowledged));
  });

  it.each([1, 2, 3, 4])(
    "finish or drop whole a change killed at its rename %i",
    { timeout: SLOW },
    async (step) => {
      const project = tempFolder();
      const acervo = await openWorkspace({ project });
      writeFile(acervo.dir, "brains/old/memories/one.md", "By hand.\n");
      await acervo.brains.link("old");
      const [{ ref }] = (await acervo.memories.list()).items;
      const { end } = await inProcess(
        { dir: acervo.dir },
        `const rename = fs.renameSync;
       let count = 0;
       fs.renameSync = (...paths) => ++count === ${step} ? process.kill(process.pid, "SIGKILL") : rename(...paths);
       syncBuiltinESMExports();
       await acervo.brains.rename("old", "new");`,
      );
      expect(end).toBe("SIGKILL");
      // The first rename is the one that stores the plan.
      const brain = step === 1 ? "old" : "new";
      expect((await acervo.memories.list()).items).toMatchObject([{ ref, brain }]);
      expect((await acervo.brains.show(brain)).projects).toEqual([project]);
      expect(readdirSync(join(acervo.dir, "brains"))).toEqual([brain]);
    },
  );
});

describe("the index", () => {
  const overwrite = (from) => (file) =>
    writeFileSync(file, readFileSync(file).fill(0x5a, from), { flag: "r+" });
  const harms = {
    deleted: (file) => rmSync(join(file, ".."), { recursive: true }),
    "deleted without its log": (file) => rmSync(file),
    emptied: (file) => writeFileSync(file, ""),
    "cut short": (file) => writeFileSync(file, readFileSync(file).subarray(0, 20_000)),
    overwritten: overwrite(0),
    "overwritten past its first page": overwrite(4096),
  };
  const answers = async (acervo) => [
    await acervo.memories.list(),
    await acervo.search({ query: "postgres" }),
    await acervo.brains.list(),
  ];

  it.each(
    Object.keys(harms).flatMap((harm) => [
      [harm, "closed"],
      [harm, "open"],
    ]),
  )("changes no answer when %s while %s", async (harm, state) => {
    const first = await openWorkspace();
    const { dir } = first;
    await first.memories.add({ text: "Acme uses Postgres." });
    await first.as("bot").memories.add({ text: "Acme may leave Postgres." });
    const before = await answers(first);
    await first.close();
    const acervo = await openWorkspace({ dir });
    if (state === "open") await answers(acervo);
    harms[harm](join(dir, ".index/index.db"));
    expect(await answers(acervo)).toEqual(before);
    await acervo.memories.add({ text: "Still writable." });
    expect(await texts(await openWorkspace({ dir }))).toHaveLength(3);
    expect((await acervo.doctor()).ok).toBe(true);
  });
});

describe("files changed by hand", () => {
  function editInPlace(file, from, to) {
    const { atime, mtime } = statSync(file);
    writeFileSync(file, readFileSync(file, "utf8").replace(from, to));
    utimesSync(file, atime, mtime);
  }

  it.each([0, 150])(
    "are seen, with or without watching, among %i others",
    { timeout: SLOW },
    async (others) => {
      const watching = await openWorkspace();
      const { dir } = watching;
      for (let n = 0; n < others; n++) writeFile(dir, `brains/bulk/notes/${n % 10}/${n}.md`, "x\n");
      const brainFile = writeFile(dir, "brains/default/brain.yaml", "recall: normal\n");
      const memories = join(dir, "brains/default/memories");
      const seen = async (acervo) =>
        (await acervo.memories.list()).items.map(({ category, text }) => `${category}: ${text}`);
      const brief = await openWorkspace({ dir, watch: false });

      for (const acervo of [watching, brief]) {
        expect(await seen(acervo)).toEqual([]);
        const file = writeFile(memories, "a/b/one.md", "red\n");
        utimesSync(file, 1e9, 1e9);
        expect(await seen(acervo)).toEqual(["a/b: red"]);
        editInPlace(file, "red", "tan");
        expect(await seen(acervo)).toEqual(["a/b: tan"]);
        renameSync(join(memories, "a"), join(memories, "c"));
        expect(await seen(acervo)).toEqual(["c/b: tan"]);
        renameSync(memories, `${memories}.old`);
        cpSync(`${memories}.old`, memories, { recursive: true });
        rmSync(`${memories}.old`, { recursive: true });
        expect(await seen(acervo)).toEqual(["c/b: tan"]);
        editInPlace(brainFile, "normal", "never ");
        expect(await seen(acervo.as("bot"))).toEqual([]);
        editInPlace(brainFile, "never ", "normal");
        rmSync(join(memories, "c/b/one.md"));
        expect(await seen(acervo)).toEqual([]);
        rmSync(memories, { recursive: true });
      }
      writeFile(dir, "brains/zanzibar/notes/deep/one.md", "x\n");
      await brief.brains.delete("zanzibar");
      expect(filesHolding(join(dir, ".index"), "zanzibar")).toEqual([]);
    },
  );

  it("keep their permissions through an edit", async () => {
    const acervo = await openWorkspace();
    const { ref, path } = await acervo.memories.add({ text: "Private." });
    chmodSync(join(acervo.dir, path), 0o600);
    await acervo.memories.pin(ref);
    expect(statSync(join(acervo.dir, path)).mode & 0o777).toBe(0o600);
  });
});

describe("opening", () => {
  it("creates nothing for a read or a refused write", async () => {
    const dir = join(tempFolder(), "missing");
    const acervo = await openWorkspace({ dir, create: false });
    expect(await acervo.status()).toMatchObject({ exists: false, review: { waiting: 0 } });
    expect((await acervo.doctor()).ok).toBe(true);
    expect((await acervo.search({ query: "anything", mode: "keyword" })).hits).toEqual([]);
    await Promise.all([acervo.memories.list(), acervo.config.list(), acervo.agents.log()]);
    await expect(acervo.brains.edit("none", { recall: "never" })).rejects.toThrow("no brain");
    expect(existsSync(dir)).toBe(false);
  });

  it("refuses a newer format and leaves it untouched", async () => {
    const dir = tempFolder();
    writeFile(dir, "meta.json", '{"formatVersion": 2}');
    await expect(openWorkspace({ dir })).rejects.toMatchObject({ code: "configuration" });
    expect([readdirSync(dir), readFile(dir, "meta.json")]).toEqual([
      ["meta.json"],
      '{"formatVersion": 2}',
    ]);
  });
});
