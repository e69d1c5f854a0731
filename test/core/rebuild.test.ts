import { expect, test } from "vitest";
import { openWorkspace, writeFile } from "../support/workspace.js";

test("during a rebuild, another process writes, and finds every record", async () => {
  const steps = [];
  let onStep = () => {};
  const acervo = await openWorkspace({ onProgress: (progress) => onStep(progress) });
  const messages = Array.from(
    { length: 30 },
    (_, n) => `## Kai · 2026-03-16T09:30Z · m${n}\n\nThe crate ${n}\n`,
  ).join("\n");
  for (let n = 0; n < 120; n++)
    writeFile(acervo.dir, `brains/default/conversations/c${n}.md`, `${messages}heron`);
  await acervo.sync();
  const other = await openWorkspace({ dir: acervo.dir });
  const begun = new Promise((resolve) => {
    onStep = resolve;
  });
  const rebuilt = acervo.sync({ rebuild: true }).then(() => steps.push("rebuilt"));
  await begun;
  await other.memories.add({ text: "Written meanwhile" });
  steps.push("written");
  const { hits } = await other.search({ query: "heron", limit: 1000 });
  await rebuilt;
  expect([steps, hits.length]).toEqual([["written", "rebuilt"], 120]);
  expect((await acervo.search({ query: "meanwhile" })).hits).toHaveLength(1);
});
