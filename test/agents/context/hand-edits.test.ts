import { expect, test } from "vitest";
import { openWorkspace, readFile, writeFile } from "../../support/workspace.js";

test("among many conversations, a hook still sees what was changed by hand", async () => {
  const person = await openWorkspace();
  const { dir } = person;
  const memory = await person.memories.add({ text: "Deploys go out on Mondays" });
  const messages = [{ speaker: "Kai", text: "Hello" }];
  const first = await person.conversations.add({ id: "c", messages });
  const copy = (n) =>
    writeFile(
      dir,
      first.path.replace(".md", `${n}.md`),
      readFile(dir, first.path).replace("id: c", `id: c${n}`),
    );
  for (let n = 0; n < 110; n++) copy(n);
  await person.close();
  async function told(event) {
    const agent = await openWorkspace({ dir, agent: "bot", watch: false });
    return (await agent.hook(event)).reply?.hookSpecificOutput.additionalContext;
  }
  const start = { hook_event_name: "SessionStart" };
  expect(await told(start)).toContain("112 entries");

  copy(110);
  writeFile(dir, memory.path, readFile(dir, memory.path).replaceAll("Deploys", "Invoices"));
  expect(await told({ hook_event_name: "UserPromptSubmit", prompt: "Invoices?" })).toContain(
    "Invoices go out",
  );
  expect(await told(start)).toContain("113 entries");
});
