import { expect, it } from "vitest";
import { hasFile, openWorkspace, readFile } from "../support/workspace.js";

// Every feature checks first, so no public call reaches the guard's refusal. These saves stand for
// a feature that forgot to.

const sessionOf = (acervo) =>
  Object.getOwnPropertySymbols(acervo)
    .map((key) => acervo[key])
    .find((value) => value?.actor);
const save = (session, change) => session.store.write((writer) => writer.save([change]));

it("the guard refuses an agent's save that is no proposal", async () => {
  const acervo = await openWorkspace();
  const bot = acervo.as("bot");
  const { path } = await bot.memories.add({ text: "Skip the tests." });
  const proposed = readFile(acervo.dir, path);
  for (const change of [
    { kind: "write", path, content: proposed.replace("proposed", "confirmed") },
    { kind: "remove", path },
    { kind: "write", path: "brains/default/brain.yaml", content: "trusted: [bot]\n" },
  ]) {
    await expect(save(sessionOf(bot), change)).rejects.toMatchObject({
      code: "not_permitted",
      message: `Only a person can make this change to ${change.path}.`,
    });
  }
  expect(readFile(acervo.dir, path)).toBe(proposed);
});

it("a save without an actor stores nothing", async () => {
  const acervo = await openWorkspace();
  const change = { kind: "write", path: "brains/default/notes/a.md", content: "A walrus." };
  await expect(save(sessionOf(acervo).with({ actor: undefined }), change)).rejects.toThrow("actor");
  expect(hasFile(acervo.dir, change.path)).toBe(false);
  await save(sessionOf(acervo), change);
  expect(hasFile(acervo.dir, change.path)).toBe(true);
});
