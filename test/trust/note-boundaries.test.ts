import { join } from "node:path";
import { expect, test } from "vitest";
import { join as invite } from "../admin/team/people.js";
import { commandLine } from "../support/cli.js";
import { startServer } from "../support/server.js";
import {
  filesHolding,
  git,
  listFiles,
  openWorkspace,
  repository,
  tempFolder,
  writeFile,
} from "../support/workspace.js";

const at = (path, text) => ({ path, file: new File([text], "file") });
const textsOf = ({ items }) => items.map(({ text }) => text).sort();

async function team() {
  const server = await startServer();
  await server.api.brains.create("acme");
  const ana = await invite(server, "Ana");
  const { name: hers } = await ana.brains.create("diary");
  return { ...server, ana, hers, bo: await invite(server, "Bo") };
}

test("an upload does not follow a note into another person's brain", async () => {
  const { ana, bo, hers } = await team();
  const files = [at("report.md", "Sales")];
  await ana.upload(files, { brain: "acme" });
  const [{ ref }] = (await ana.notes.list()).items;
  await ana.notes.move(ref, { brain: hers });
  await ana.notes.edit(ref, { text: "Sales, and my doubts" });
  const report = await bo.upload(files, { brain: "acme", onSimilar: "ask" });
  expect(report).toMatchObject({ imported: 1, updated: 0, skipped: [] });
  expect(JSON.stringify(report)).not.toContain("diary");
  expect((await bo.notes.list()).items).toMatchObject([{ brain: "acme", author: "person:Bo" }]);
  await expect(bo.upload(files, { versionOf: ref })).rejects.toMatchObject({ code: "not_found" });
});

test("an import by path does not follow one either", async () => {
  const { ana, hers, cli } = await team();
  const folder = tempFolder();
  const path = writeFile(folder, "report.md", "Sales");
  await cli.json(["import", path, "--brain", "acme"]);
  const [{ ref }] = (await ana.notes.list()).items;
  await ana.notes.move(ref, { brain: hers });
  writeFile(folder, "report.md", "Costs");
  const report = await cli.json(["import", path, "--brain", "acme"]);
  expect(report).toMatchObject({ imported: 1, updated: 0, warnings: [] });
  expect((await ana.notes.show(ref)).text).toBe("Sales");
});

test("what was replaced in a personal brain stays personal when the note is shared", async () => {
  const { ana, bo, hers, dir } = await team();
  await ana.upload([at("review.md", "Zanzibar")], { brain: hers });
  const [{ ref }] = (await ana.notes.list()).items;
  await ana.upload([at("review.md", "Polite")], { versionOf: ref });
  await ana.notes.move(ref, { brain: "acme" });
  expect((await bo.notes.versions(ref)).total).toBe(0);
  expect(textsOf(await ana.notes.versions(ref))).toEqual(["Zanzibar"]);
  await ana.notes.remove(ref);
  expect(filesHolding(dir, "Zanzibar")).toEqual([]);
});

test("a note's pictures move with it, and do not stay where others read", async () => {
  const { ana, hers, dir } = await team();
  const files = [
    at("Q/a.md", "![](one.png) ![[two.png]] ![](logo.png)"),
    at("Q/b.md", "![[logo.png]]"),
    ...["one", "two", "logo"].map((name) => at(`Q/${name}.png`, name)),
  ];
  await ana.upload(files, { brain: "acme" });
  const { ref } = (await ana.notes.list()).items.find(({ title }) => title === "a");
  await ana.notes.move(ref, { brain: hers });
  expect(listFiles(dir, "brains/acme/notes/Q")).toEqual(["b.md", "logo.png"]);
  const moved = listFiles(dir, `brains/${hers}/notes/Q`);
  expect(moved).toEqual(["a.md", "logo.png", "one.png", "two.png"]);
});

test("forgetting a note removes the attachments that only it used", async () => {
  const acervo = await openWorkspace();
  const files = {
    "a.md": '![](img/own%20one.png) ![[own.gif]] <img src="tag.png"> ![](both.png) [x](cover.png)',
    "sub/b.md": "---\ncover: cover.png\n---\n![](../both.png) ![](own.gif)",
    "img/own one.png": "1",
    "own.gif": "2",
    "sub/own.gif": "3",
    "tag.png": "4",
    "both.png": "5",
    "cover.png": "6",
  };
  const folder = tempFolder();
  for (const [path, content] of Object.entries(files)) writeFile(folder, path, content);
  await acervo.import(folder, { into: "v" });
  writeFile(acervo.dir, "brains/default/notes/v/unlinked.png", "7");
  const left = () => listFiles(acervo.dir, "brains/default/notes/v");
  const text = "![[unlinked.png]]";
  await acervo.forget((await acervo.as("scout").notes.add({ title: "Mine", text })).ref);
  await acervo.as("scout").notes.edit("note:v/a", { text });
  await acervo.forget("note:v/a");
  expect(left()).toEqual(["both.png", "cover.png", "sub/b.md", "sub/own.gif", "unlinked.png"]);
  const proposal = await acervo.as("scout").forget("note:v/sub/b");
  await acervo.review.decide({ accept: [proposal.ref] });
  expect(left()).toEqual(["cover.png", "unlinked.png"]);
});

test("what is imported or indexed in a repository with no link stays with it", async () => {
  for (const args of [
    ["import", "CLAUDE.md"],
    ["import", "docs"],
    ["folders", "add", ".", "--yes"],
  ]) {
    const cli = commandLine();
    git(cli.cwd, "init");
    writeFile(cli.cwd, "CLAUDE.md", "- Deploy to Zanzibar");
    writeFile(cli.cwd, "docs/deploy.md", "Deploy to Zanzibar");
    if (args[0] === "import") await cli.json([...args, "--dry-run"]);
    expect((await cli.json(["brains", "list"])).total).toBe(1);
    expect((await cli.json(args)).brain).not.toBe("default");
    const hitsIn = async (project) => {
      const acervo = await openWorkspace({ dir: cli.dir, agent: "scout", project });
      return (await acervo.search({ query: "Zanzibar", mode: "keyword" })).hits;
    };
    expect(await hitsIn(cli.cwd)).not.toEqual([]);
    expect(await hitsIn(repository("other"))).toEqual([]);
  }
});

test("a repository's code and instructions are its own from outside it too", async () => {
  const cli = commandLine();
  const app = repository("app");
  writeFile(app, "AGENTS.md", "- Use tabs");
  expect((await cli.json(["folders", "add", app, "--yes"])).brain).toBe("app");
  expect((await cli.json(["import", join(app, "AGENTS.md")])).brain).toBe("app");
  const named = await cli.json(["import", join(app, "AGENTS.md"), "--brain", "default"]);
  expect(named.brain).toBe("default");
});
