import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith, pathsFor } from "../../content/folders/support.js";
import { openWorkspace, tempFolder, writeFile } from "../../support/workspace.js";

/** Counts how often this process opens a file, which indexing it takes. */
function countOpenings(file) {
  const spy = vi.spyOn(fs, "openSync");
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  return () => spy.mock.calls.filter(([path]) => path === file).length;
}

test("one edit of a watched file is indexed once", async () => {
  const acervo = await openWorkspace();
  const [folder, drafts] = [folderWith({ "a.md": "One." }), tempFolder()];
  await acervo.folders.add(folder);
  const openings = countOpenings(join(folder, "a.md"));
  acervo.keepCurrent();
  // A rename is one change, where a write in place can be seen half done.
  async function save(name, word) {
    fs.renameSync(writeFile(drafts, name, word), join(folder, name));
    await expect.poll(() => pathsFor(acervo, word)).toEqual([name]);
  }
  await save("a.md", "walrus");
  // Each of these takes the watcher another round, in which a loop would show.
  for (const word of ["heron", "otter", "lynx"]) await save(`${word}.md`, word);
  expect(openings()).toBe(1);
});
