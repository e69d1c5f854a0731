import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { open } from "../../../dist/index.js";
import { openWorkspace, tempFolder } from "../../support/workspace.js";

const refused = (code, text) => ({ code, message: expect.stringContaining(text) });

test("open refuses an option that it does not know, and creates nothing", async () => {
  const dir = join(tempFolder(), "memory");
  vi.stubEnv("ACERVO_DIR", dir);
  onTestFinished(() => vi.unstubAllEnvs());
  await expect(open({ dir, as: "bot" })).rejects.toMatchObject(refused("invalid_input", '"as"'));
  await expect(open(dir)).rejects.toMatchObject(refused("invalid_input", "object of options"));
  expect(existsSync(dir)).toBe(false);
});

test("facts are listed by type or kind, and moved only as facts", async () => {
  const { facts, memories, brains } = await openWorkspace();
  const { ref, kind } = await facts.add({ text: "We ship in May", type: "decision" });
  await facts.add({ text: "Who signs?", type: "question" });
  for (const filter of [{ type: "decision" }, { kind }]) {
    expect((await facts.list(filter)).items).toMatchObject([{ ref }]);
  }
  const both = facts.list({ type: "question", kind });
  await expect(both).rejects.toMatchObject(refused("invalid_input", "same thing"));
  await brains.create("acme");
  await expect(memories.move(ref, { brain: "acme" })).rejects.toMatchObject(
    refused("invalid_input", "of type fact"),
  );
  expect(await facts.move(ref, { brain: "acme" })).toMatchObject({ ref, brain: "acme" });
});

test("a brain given as a field is refused with the way to name one", async () => {
  const { memories } = await openWorkspace();
  await expect(memories.add({ text: "Kai meets on Fridays", brain: "acme" })).rejects.toMatchObject(
    {
      code: "invalid_input",
      hint: expect.stringContaining('acervo.brain("NAME")'),
    },
  );
});
