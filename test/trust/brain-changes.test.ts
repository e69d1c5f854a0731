import { expect, test } from "vitest";
import { codeOf } from "../agents/store/support.js";
import { commandLine } from "../support/cli.js";
import { openWorkspace } from "../support/workspace.js";

test("deleting a brain counts all that it holds, in force or not", async () => {
  const { text, json } = commandLine();
  await text(["brains", "create", "acme"]);
  const agent = ["--brain", "acme", "--as", "bot"];
  await text([...agent, "remember", "They pay late"]);
  const action = await json([...agent, "actions", "propose", "email", "--reason", "It is due"]);
  await text(["actions", "approve", action.ref]);
  expect(await text(["brains", "delete", "acme", "--yes"])).toMatch(/3 entries, 0 in force/);
});

test("a brain is deleted only under its exact name", async () => {
  const acervo = await openWorkspace();
  await acervo.brains.create("acme");
  await acervo.brains.rename("acme", "Acme");
  await expect(acervo.brains.delete("acme")).rejects.toMatchObject({
    code: "not_found",
    hint: expect.stringContaining('"Acme"'),
  });
  expect(await acervo.brains.delete("Acme")).toMatchObject({ removed: true });
});

test("a new name and description are saved together, or not at all", async () => {
  const acervo = await openWorkspace();
  await acervo.brains.create("acme", { description: "Old" });
  await acervo.brains.create("taken");
  const rename = (to) => acervo.brains.rename("acme", to, { description: "New" });
  expect(await codeOf(rename("taken"))).toBe("conflict");
  expect(await codeOf(rename("a/b"))).toBe("invalid_input");
  expect(await acervo.brains.show("acme")).toMatchObject({ description: "Old" });
  expect(await rename("zenith")).toMatchObject({ name: "zenith", description: "New" });
});
