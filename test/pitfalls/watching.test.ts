import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { folderWith, pathsFor } from "../folders/support.js";
import { openWorkspace, writeFile } from "../support/workspace.js";

/** Longer than a change takes to be announced, and than several rounds of the watcher. */
const QUIET_MS = 1200;

test("after one edit is indexed, a watcher writes nothing more", async () => {
  const acervo = await openWorkspace();
  const folder = folderWith({ "a.md": "One." });
  await acervo.folders.add(folder);
  let changes = 0;
  onTestFinished(await acervo.onChange(() => void changes++));
  acervo.keepCurrent();
  writeFile(folder, "a.md", "The walrus.");
  await expect.poll(() => pathsFor(acervo, "walrus"), { timeout: 20_000 }).toEqual(["a.md"]);
  await expect.poll(() => changes, { timeout: 20_000 }).toBeGreaterThan(0);
  const changesWhileWaiting = async () => {
    const before = changes;
    await sleep(QUIET_MS);
    return changes - before;
  };
  await expect.poll(changesWhileWaiting, { timeout: 20_000 }).toBe(0);
});
