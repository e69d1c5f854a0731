import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import {
  filesHolding,
  git,
  hasFile,
  openWorkspace,
  readFile,
  repository,
  tempFolder,
  writeFile,
} from "../support/workspace.js";

const names = async (acervo) => (await acervo.brains.list()).items.map((brain) => brain.name);
const refused = (call, code) => expect(call).rejects.toMatchObject({ code });
const KEY = `ghp_${"a1B2c3D4e5".repeat(4).slice(0, 36)}`;

describe("brains", () => {
  it("takes names in any script, once in any case", async () => {
    const acervo = await openWorkspace();
    for (const name of ["Añil 2.0", "客户", "हिन्दी", "2026", "null"]) {
      await acervo.brains.create(name);
      expect((await acervo.brains.link(name, { folder: acervo.dir })).projects).toEqual([
        acervo.dir,
      ]);
    }
    for (const name of ["AÑIL 2.0", "An\u0303il 2.0", "Default"]) {
      await refused(acervo.brains.create(name), "conflict");
    }
    for (const name of ["../x", "a/b", "CON", ".a", "a.", "-a", "🎉", "x".repeat(65), " ", KEY]) {
      await refused(acervo.brains.create(name), "invalid_input");
    }
    expect(await names(acervo)).toHaveLength(6);
  });

  it("redacts descriptions and counts what is in force", async () => {
    const acervo = await openWorkspace();
    const made = await acervo.brains.create({ name: "acme", description: `Uses ${KEY}` });
    expect(made).toMatchObject({ description: "Uses [redacted]", redacted: 1, entries: 0 });
    expect(filesHolding(acervo.dir, KEY)).toEqual([]);
    await acervo.brain("acme").memories.add({ text: "Acme uses Postgres." });
    await acervo.as("bot").brain("acme").memories.add({ text: "Acme hired Kai." });
    expect(await acervo.brains.show("ACME")).toMatchObject({ entries: 1, counts: { memory: 1 } });
  });

  it("keeps comments, unknown keys, letter case and line ends in an edit", async () => {
    const acervo = await openWorkspace();
    const path = "brains/acme/brain.yaml";
    writeFile(acervo.dir, path, "# Ours\r\nRecall: Never # for now\r\ncolour: red\r\n");
    expect((await acervo.brains.edit("acme", { recall: "always" })).recall).toBe("always");
    expect(readFile(acervo.dir, path)).toBe(
      "# Ours\r\nRecall: always # for now\r\ncolour: red\r\n",
    );
    writeFile(acervo.dir, path, "colour: red\ndescription: a: b\n");
    await expect(acervo.brains.edit("acme", { recall: "always" })).rejects.toThrow(/line 2/);
  });

  it("hides a brain whose file misspells a key that would close it", async () => {
    const acervo = await openWorkspace();
    const lines = [
      "recal: never",
      "Recall : never",
      "reacll: never",
      "writer: Ana",
      "written: May",
    ];
    for (const [n, line] of lines.entries()) writeFile(acervo.dir, `brains/b${n}/brain.yaml`, line);
    const { problems } = await acervo.sync();
    expect(problems.map(({ path }) => path.split("/")[1])).toEqual(["b0", "b2", "b3"]);
    expect(JSON.stringify(problems[0])).toContain("`recal` is not a setting. Write `recall`.");
    const { items } = await acervo.brains.list();
    const open = items.filter(({ recall }) => recall !== "never").map(({ name }) => name);
    expect(open.sort()).toEqual(["b4", "default"]);
  });

  it("lets only a person change anything", async () => {
    const acervo = await openWorkspace();
    await acervo.brains.create("acme");
    const { brains, config, agents, doctor } = acervo.as("bot");
    const calls = [
      ...["create", "delete", "link", "unlink", "trust", "distrust"].map(
        (verb) => () => brains[verb]("acme"),
      ),
      () => brains.edit("acme", { recall: "always" }),
      () => brains.rename("acme", "b"),
      () => config.set("person", "Bot"),
      () => config.unset("person"),
      agents.log,
      doctor,
    ];
    for (const call of calls) await refused(call(), "not_permitted");
  });

  it("keeps refs, dates and links through a rename", async () => {
    const project = tempFolder();
    const acervo = await openWorkspace({ project });
    await acervo.brains.create("acme");
    await acervo.brains.link("acme");
    await acervo.memories.add({ text: "Acme uses Postgres." });
    writeFile(acervo.dir, "brains/acme/memories/by-hand.md", "Written by hand.\n");
    writeFile(acervo.dir, "brains/acme/notes/plan.md", "# Plan\n\nShip it.\n");
    const before = [...(await acervo.memories.list()).items, ...(await acervo.notes.list()).items];
    expect(await acervo.brains.rename("acme", "Acme Ltd")).toMatchObject({
      entries: 3,
      projects: [project],
    });
    for (const { ref, text, created } of before) {
      expect(await acervo.show(ref)).toMatchObject({ ref, text, created, brain: "Acme Ltd" });
    }
    expect((await acervo.brains.rename("acme ltd", "ACME LTD")).name).toBe("ACME LTD");
    await refused(acervo.brains.rename("default", "other"), "invalid_input");
    await refused(acervo.brains.rename("acme ltd", "default"), "conflict");
  });

  it("refuses to rename onto a folder of other files, and goes on working", async () => {
    const acervo = await openWorkspace();
    await acervo.brains.create("acme");
    await acervo.brains.link("acme", { folder: tempFolder() });
    writeFile(acervo.dir, "brains/photos/cat.png", "cat");
    await refused(acervo.brains.rename("acme", "photos"), "conflict");
    await acervo.brains.create("next");
    expect(await names(acervo)).toEqual(["default", "acme", "next"]);
  });

  it("deletes for good, and opens no other brain to the project", async () => {
    const acervo = await openWorkspace();
    const project = tempFolder();
    await acervo.brains.create("acme", { description: "zanzibar" });
    await acervo.brains.create("globex");
    await acervo.brains.link("acme", { folder: project });
    await acervo.brain("acme").memories.add({ text: "The zanzibar plan." });
    expect(await acervo.brains.delete("acme")).toMatchObject({ removed: true, entries: 1 });
    expect(filesHolding(acervo.dir, "zanzibar")).toEqual([]);
    expect(await names(await openWorkspace({ dir: acervo.dir, agent: "bot", project }))).toEqual(
      [],
    );
    await acervo.memories.add({ text: "In the default brain." });
    await acervo.brains.delete("default");
    expect((await acervo.brains.show("default")).entries).toBe(0);
  });

  it("trusts an agent in the brain that takes the writes", async () => {
    const acervo = await openWorkspace();
    expect(await acervo.brains.trust("Claude Code")).toMatchObject({
      name: "default",
      trusted: ["claude-code"],
    });
    const agent = acervo.as("claude-code");
    expect((await agent.memories.add({ text: "One." })).status).toBe("confirmed");
    await acervo.brains.distrust("claude-code");
    expect((await agent.memories.add({ text: "Two." })).status).toBe("proposed");
  });
});

describe("projects", () => {
  it("sends writes to the first brain linked, ahead of default", async () => {
    const root = repository();
    mkdirSync(join(root, "src"));
    const acervo = await openWorkspace({ project: join(root, "src") });
    for (const name of ["a", "b"]) await acervo.brains.create(name);
    for (const name of ["default", "a", "b", "a"]) await acervo.brains.link(name);
    expect((await acervo.status()).project).toEqual({ root, brains: ["a", "b", "default"] });
    await acervo.brains.unlink("a");
    expect((await acervo.memories.add({ text: "Here." })).brain).toBe("b");
    await refused(acervo.brains.unlink("a"), "not_found");
    await refused(acervo.brains.link("a", { folder: "missing" }), "not_found");
  });

  it("tells two repositories called app apart, and gives a worktree to its own", async () => {
    const { dir, brains, memories } = await openWorkspace();
    const [first, second, tree] = [repository(), repository(), join(tempFolder(), "tree")];
    git(first, "worktree", "add", tree);
    const [one, two, inTree] = await Promise.all(
      [first, second, tree].map((project) => openWorkspace({ dir, project, agent: "bot" })),
    );
    const secret = await one.memories.add({ text: "The first client pays late." });
    await memories.confirm(secret.ref);
    await refused(two.show(secret.ref), "not_found");
    expect((await two.memories.add({ text: "The second pays early." })).brain).toBe("app-2");
    expect((await inTree.memories.add({ text: "From the worktree." })).brain).toBe("app");
    await refused(two.show(secret.ref), "not_found");
    await refused(two.brains.show("app"), "not_found");
    expect((await two.search({ query: "first client late" })).hits).toEqual([]);
    expect((await inTree.search({ query: "client late" })).hits[0].ref).toBe(secret.ref);
    writeFile(dir, "brains/app/memories/broken.md", "---\ntitle: a: b\n---\nText\n");
    const status = await two.status();
    expect(JSON.stringify(status)).not.toContain(first);
    expect(status.review.proposed).toBe(1);
    expect(status.index).toMatchObject({ documents: 1, passages: 1, problems: [] });
    expect((await brains.show("default")).projects).toEqual([first, second]);
    expect(git(first, "status", "--porcelain")).toBe("");
  });

  it("follows recall settings, by ref too", async () => {
    const acervo = await openWorkspace({ project: tempFolder() });
    await acervo.brains.link("default");
    const { name } = await acervo.brains.create("diary");
    const { ref } = await acervo.brain(name).memories.add({ text: "Kai plays the oboe." });
    const agent = acervo.as("bot");
    const found = async (caller) => (await caller.search({ query: "oboe" })).hits.length;
    expect(await found(agent)).toBe(0);
    await acervo.brains.edit(name, { recall: "always" });
    expect(await found(agent)).toBe(1);
    await acervo.brains.link(name);
    await acervo.brains.edit(name, { recall: "never" });
    expect([await found(agent), await found(acervo)]).toEqual([0, 0]);
    await refused(agent.show(ref), "not_found");
    expect(JSON.stringify(await agent.status())).not.toContain(name);
    expect((await acervo.show(ref)).ref).toBe(ref);
  });

  it("reads links written by hand, and refuses a broken file untouched", async () => {
    const project = tempFolder();
    const acervo = await openWorkspace({ project });
    await acervo.brains.create("acme");
    writeFile(acervo.dir, "projects.yaml", `# Mine\r\n${project}/: ACME\r\n`);
    await acervo.brains.link("default");
    expect((await acervo.status()).project.brains).toEqual(["ACME", "default"]);
    expect(readFile(acervo.dir, "projects.yaml")).toMatch(/^# Mine\r\n/);
    const deep = `a: ${"[".repeat(20_000)}`;
    writeFile(acervo.dir, "projects.yaml", deep);
    await refused(acervo.brains.delete("acme"), "configuration");
    expect(readFile(acervo.dir, "projects.yaml")).toBe(deep);
    expect(hasFile(acervo.dir, "brains/acme")).toBe(true);
  });
});
