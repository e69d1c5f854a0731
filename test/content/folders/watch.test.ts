import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { commandLine } from "../../support/cli.js";
import { connect } from "../../support/mcp.js";
import { openWorkspace, writeFile } from "../../support/workspace.js";
import { folderWith, pathsFor } from "./support.js";

const soon = (read) => expect.poll(read);

test("saves, new subfolders, ignore files and a replaced folder are followed", async () => {
  const acervo = await openWorkspace();
  const [folder, manual] = [folderWith({ "a.md": "One." }), folderWith({ "m.md": "One." })];
  await acervo.folders.add(folder);
  await acervo.folders.add(manual, { auto: false });
  acervo.keepCurrent();
  const found = () => soon(async () => (await pathsFor(acervo, "walrus")).sort());
  writeFile(manual, "m.md", "The walrus.");
  writeFile(folder, "a.md", "The walrus.");
  await found().toEqual(["a.md"]);
  writeFile(folder, "new/deep/b.md", "The walrus.");
  await found().toEqual(["a.md", "new/deep/b.md"]);
  writeFile(folder, "new/.gitignore", "b.md");
  await found().toEqual(["a.md"]);
  rmSync(folder, { recursive: true });
  writeFile(folder, "c.md", "The walrus.");
  await found().toEqual(["c.md"]);
  writeFile(folder, "d.md", "The walrus.");
  rmSync(join(folder, "c.md"));
  await found().toEqual(["d.md"]);
});

test("several at once read each changed file once", async () => {
  const first = await openWorkspace();
  const second = await openWorkspace({ dir: first.dir });
  const folder = folderWith({ "a.md": "One." });
  await first.folders.add(folder);
  for (let n = 0; n < 250; n++) writeFile(folder, `${n}.md`, `File ${n}.`);
  const results = await Promise.all([first, second, first].map((one) => one.folders.reindex()));
  expect(results.reduce((sum, { items }) => sum + items[0].indexed, 0)).toBe(250);
});

test("the command asks first, and a watcher indexes saves until it is stopped", async () => {
  const cli = commandLine();
  const folder = folderWith({ "a.md": "One." });
  expect(await cli.failure(["folders", "add", folder])).toMatchObject({ exit: 2 });
  expect(await cli.json(["folders", "add", folder, "--yes"])).toMatchObject({
    files: 1,
    auto: true,
  });
  const watcher = cli.start(["folders", "watch"]);
  onTestFinished(() => void watcher.kill("SIGKILL"));
  await once(watcher.stdout, "data");
  writeFile(folder, "b.md", "The walrus.");
  await soon(() => cli.text(["search", "walrus"])).toContain("b.md#L1");
  watcher.kill();
  expect((await once(watcher, "close"))[0]).toBe(0);
});

test("an MCP client finds a saved file, and reads the hit", async () => {
  const acervo = await openWorkspace();
  const folder = folderWith({ "a.md": "One." });
  await acervo.folders.add(folder);
  const { call } = await connect(acervo.dir);
  writeFile(folder, "lock.py", "def lock_account(user):\n    user.locked = True\n");
  const ref = `file:${folder}/lock.py#L1-2`;
  await soon(() => call("search", { query: "lock account" })).toContain(ref);
  expect(await call("read", { refs: [ref] })).toContain("user.locked = True");
});
