import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { commandLine } from "../support/cli.js";
import { onPostgres } from "../support/database.js";
import { handles, hold } from "../support/disks/handles.cjs";
import { connect } from "../support/mcp.js";
import { listFiles, openWorkspace, readFile, tempFolder, writeFile } from "../support/workspace.js";

/** The command line and the MCP server, on an imitation of a system's disk. */
function on(system) {
  const preload = fileURLToPath(new URL(`../support/disks/${system}.cjs`, import.meta.url));
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(preload)}`, ACERVO_EMBEDDINGS: "off" };
  const cli = commandLine();
  const json = (...args) => cli.json(args, { env });
  return {
    dir: cli.dir,
    json,
    failure: (...args) => cli.failure(args, { env }),
    serve: () => connect(cli.dir, { env }),
    memories: async () => (await json("memories", "list")).items,
    faults: async () => (await json("doctor")).checks.filter(({ state }) => state !== "ok"),
  };
}

const texts = (items) => items.map(({ text }) => text).sort();

describe("on a disk that ignores case and normal form", () => {
  it.each([
    ["Clients", "clients"],
    ["Cafe\u0301", "Caf\u00e9"],
  ])("a record for %s is listed once when filed under %s", async (existing, given) => {
    const { dir, json, memories, faults } = on("macos");
    await json("remember", "First", "--category", "Start");
    writeFile(dir, `brains/default/memories/${existing}/one.md`, "---\nid: one\n---\nOne\n");
    const two = await json("remember", "Two", "--category", given);
    const three = await json("remember", "Three", "--category", "START");
    await json("move", three.ref, "--category", `${given}/old`);
    const listed = await memories();
    expect(texts(listed)).toEqual(["First", "One", "Three", "Two"]);
    expect(listed.find(({ ref }) => ref === two.ref).path).toBe(two.path);
    const files = listFiles(dir, "brains/default/memories");
    expect(listed.map(({ path }) => path.split("/memories/")[1]).sort()).toEqual(files);
    expect(await faults()).toEqual([]);
  });

  it("an import into a folder of another spelling makes each note once", async () => {
    const { json, faults } = on("macos");
    await json("import", writeFile(tempFolder(), "a.md", "Walrus one"), "--into", "Clients");
    await json("import", writeFile(tempFolder(), "b.md", "Walrus two"), "--into", "clients");
    expect((await json("search", "walrus")).hits).toHaveLength(2);
    expect(await faults()).toEqual([]);
  });

  it("a brain whose name changed only in case leaves no brain of the old name", async () => {
    const { json, memories, serve } = on("macos");
    await json("brains", "create", "acme");
    await json("remember", "Acme pays late", "--brain", "acme");
    const { call } = await serve();
    await call("list_brains");
    await json("brains", "rename", "acme", "Acme");
    expect(await call("list_brains")).not.toMatch(/\bacme\b/);
    expect((await json("brains", "list")).items.map(({ name }) => name)).toEqual([
      "default",
      "Acme",
    ]);
    expect(await memories()).toMatchObject([{ brain: "Acme" }]);
  });

  it.skipIf(onPostgres)("a server follows a folder whose case is changed by hand", async () => {
    const { dir, json, serve } = on("macos");
    await json("remember", "Walrus", "--category", "clients");
    const { call } = await serve();
    await call("search", { query: "walrus" });
    const memories = join(dir, "brains/default/memories");
    renameSync(join(memories, "clients"), join(memories, "Clients"));
    expect((await call("search", { query: "walrus" })).match(/memory:\w+/g)).toHaveLength(1);
  });

  it.skipIf(onPostgres)("one file of an export does not replace another", async () => {
    const source = await openWorkspace();
    writeFile(source.dir, "brains/acme/notes/Plan.md", "The first plan\n");
    writeFile(source.dir, "brains/acme/notes/plan.md", "The second plan\n");
    const { path } = await source.export(join(tempFolder(), "acme.zip"));
    const { json, failure } = on("macos");
    expect((await failure("import", path)).message).toMatch(/cannot tell .*plan.md from .*Plan.md/);
    expect((await json("notes", "list")).items).toEqual([]);
  });

  it.skipIf(onPostgres)("a memory is not written into a folder that is not read", async () => {
    const { dir, json, failure } = on("macos");
    await json("brains", "create", "acme");
    mkdirSync(join(dir, "brains/acme/Memories"));
    const { message } = await failure("remember", "Lost?", "--brain", "acme");
    expect(message).toContain("brains/acme/Memories");
    expect(readdirSync(join(dir, "brains/acme/Memories"))).toEqual([]);
  });
});

describe("under Windows' rules for renames", () => {
  it("a brain is renamed while a server runs, which goes on seeing edits", async () => {
    const { dir, json, serve } = on("windows");
    await json("brains", "create", "acme");
    await json("remember", "Acme pays late", "--brain", "acme", "--category", "money");
    const { call } = await serve();
    await call("search", { query: "pays" });
    await json("brains", "rename", "acme", "globex");
    expect(await call("search", { query: "pays" })).toContain("globex");
    const [{ path }] = (await json("memories", "list")).items;
    writeFile(dir, path, readFile(dir, path).replaceAll("late", "promptly"));
    if (onPostgres) await json("sync");
    expect(await call("search", { query: "promptly" })).toContain("Acme pays promptly");
  });

  it("an indexed folder has one watcher, which sees what is saved deep in it", async () => {
    const { json, serve } = on("windows");
    const folder = tempFolder();
    writeFile(folder, "a/b/one.md", "One.");
    await json("folders", "add", folder, "--yes");
    const { call } = await serve();
    const watched = () => handles().flatMap(({ path }) => (path.startsWith(folder) ? path : []));
    await expect.poll(watched).toEqual([folder]);
    writeFile(folder, "a/b/one.md", "The walrus.");
    await expect.poll(() => call("search", { query: "walrus" })).toContain("a/b/one.md");
  });

  it.skipIf(onPostgres)("a rename that an open file prevents changes nothing", async () => {
    const { dir, json, failure, memories } = on("windows");
    await json("brains", "create", "acme");
    const file = writeFile(dir, "brains/acme/memories/one.md", "By hand.\n");
    const release = hold(writeFile(dir, "brains/acme/notes/plan.docx", ""));
    onTestFinished(release);
    const [{ ref }] = await memories();
    expect(await failure("brains", "rename", "acme", "globex")).toMatchObject({
      code: "conflict",
      message: expect.stringContaining("brains/acme is in use"),
    });
    expect(readFile(file, "")).toBe("By hand.\n");
    expect(await memories()).toMatchObject([{ ref, brain: "acme" }]);
    release();
    await json("brains", "rename", "acme", "globex");
    expect(await memories()).toMatchObject([{ ref, brain: "globex" }]);
  });
});

describe.skipIf(onPostgres)("a symbolic link", () => {
  it.each(["brains/acme/memories", "brains/acme"])("is refused as %s", async (path) => {
    const warnings = [];
    const acervo = await openWorkspace({ onWarning: (message) => warnings.push(message) });
    await acervo.brains.create("acme");
    const acme = acervo.brain("acme");
    await acme.memories.add({ text: "Before" });
    const [link, synced] = [join(acervo.dir, path), join(tempFolder(), "synced")];
    renameSync(link, synced);
    symlinkSync(synced, link);
    const before = listFiles(synced, "");
    const named = expect.stringContaining(`${path} is a symbolic link`);
    const refusal = { code: "configuration", message: named };
    const zip = join(tempFolder(), "all.zip");
    if (path === "brains/acme") {
      await expect(acervo.brains.create("acme")).rejects.toMatchObject(refusal);
    } else {
      await expect(acme.memories.add({ text: "After" })).rejects.toMatchObject(refusal);
      await expect(acervo.brains.delete("acme")).rejects.toMatchObject(refusal);
      await expect(acervo.export(zip)).rejects.toMatchObject(refusal);
    }
    expect([existsSync(zip), listFiles(synced, "")]).toEqual([false, before]);
    expect(warnings).toContainEqual(named);
    expect((await acervo.doctor()).checks).toContainEqual(
      expect.objectContaining({ state: "failed", detail: named }),
    );

    rmSync(link);
    renameSync(synced, link);
    expect(texts((await acme.memories.list()).items)).toEqual(["Before"]);
  });

  it.each([true, false])(
    "as brain.yaml closes the brain to agents (watching: %s)",
    async (watch) => {
      const acervo = await openWorkspace({ watch, onWarning: () => {} });
      await acervo.brains.create("acme", { recall: "never" });
      await acervo.brain("acme").memories.add({ text: "Acme is for sale" });
      const [link, synced] = [join(acervo.dir, "brains/acme/brain.yaml"), join(tempFolder(), "b")];
      renameSync(link, synced);
      symlinkSync(synced, link);
      for (const rebuild of [false, true]) {
        await acervo.sync({ rebuild });
        expect((await acervo.as("bot").search({ query: "Acme for sale" })).hits).toEqual([]);
      }
    },
  );

  it("takes no write as a category, and doctor names it", async () => {
    const acervo = await openWorkspace();
    await acervo.memories.add({ text: "Before" });
    const synced = tempFolder();
    symlinkSync(synced, join(acervo.dir, "brains/default/memories/work"));
    const adding = acervo.memories.add({ text: "After", category: "work/acme" });
    await expect(adding).rejects.toThrow("memories/work is a symbolic link");
    expect(readdirSync(synced)).toEqual([]);
    expect(JSON.stringify(await acervo.doctor())).toContain("memories/work is a symbolic link");
  });
});

it.skipIf(onPostgres)("among 5,000 files, the next search finds an edit in place", async () => {
  const cli = commandLine();
  for (let n = 0; n < 5000; n++)
    writeFile(cli.dir, `brains/default/notes/${n % 10}/${n}.md`, "x\n");
  const found = async () => (await cli.json(["search", "walrus"])).hits.map(({ text }) => text);
  for (const _look of [1, 2]) expect(await found()).toEqual([]);
  writeFile(cli.dir, "brains/default/notes/7/4217.md", "The walrus\n");
  expect(await found()).toEqual([expect.stringContaining("The walrus")]);
});
