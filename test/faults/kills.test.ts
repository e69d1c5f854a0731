import { expect, it } from "vitest";
import { openWorkspace } from "../support/workspace.js";
import { killAndCheck } from "./harness.js";

it("loses nothing, and leaves nothing half made, when eight processes are killed at work", async () => {
  const { value: totals } = await killAndCheck(16, "quick").next();
  expect(totals.kills).toBe(16);
  expect(totals.atDiskStep).toBeGreaterThan(0);
  expect(totals.acknowledged).toBeGreaterThan(0);
});

it("hides no record from other callers during a rebuild", async () => {
  const acervo = await openWorkspace();
  const { ref } = await acervo.memories.add({ text: "Always there." });
  const others = await Promise.all([1, 2, 3].map(() => openWorkspace({ dir: acervo.dir })));
  let rebuilding = true;
  const working = others.map(async (other) => {
    while (rebuilding) {
      await other.memories.pin(ref);
      await other.memories.unpin(ref);
      await new Promise((resolve) => setTimeout(resolve, 5));
    }
  });
  const rebuilds = async () => {
    for (let count = 0; count < 10; count++) await acervo.sync({ rebuild: true });
    rebuilding = false;
  };
  await Promise.all([rebuilds(), ...working]);
  expect((await acervo.show(ref)).text).toBe("Always there.");
});
