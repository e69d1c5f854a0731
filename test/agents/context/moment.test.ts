import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { onPostgres } from "../../support/database.js";
import { added, chat } from "../../support/hooks.js";
import { openWorkspace, repository, writeFile } from "../../support/workspace.js";

async function inProject(options = {}) {
  const project = repository();
  const person = await openWorkspace({ project, ...options });
  const agent = person.as("claude-code");
  const chatting =
    (session_id) =>
    async (hook_event_name, more = {}) =>
      added((await agent.hook({ hook_event_name, session_id, ...more })).reply);
  return { project, person, agent, chatting };
}

test.each([
  ["Database migrations are never edited once they are merged.", "change an old schema migration"],
  [
    "Las facturas se envían al cliente el último día del mes.",
    "when do invoices go to the customer?",
  ],
])("%j comes up by meaning, once in a chat", async (text, prompt) => {
  const { person, chatting } = await inProject({ vectors: true });
  await person.memories.add({ text });
  await person.memories.add({ text: "Kai is allergic to peanuts." });
  await person.sync();
  const send = chatting("a");
  const first = await send("UserPromptSubmit", { prompt });
  expect(first).toContain(text);
  expect(first).not.toContain("peanuts");
  expect(await send("UserPromptSubmit", { prompt })).toBe("");
  expect(await send("UserPromptSubmit", { prompt, agent_id: "helper" })).toContain(text);

  const briefed = chatting("b");
  expect(await briefed("SessionStart")).toContain(text);
  expect(await briefed("UserPromptSubmit", { prompt })).toBe("");
  expect(await chatting("c")("UserPromptSubmit", { prompt: "Who won the 1998 World Cup?" })).toBe(
    "",
  );
});

test("a prompt that matches an older statement gets the newer one first", async () => {
  const { person, chatting } = await inProject();
  await person.memories.add({ text: "The staging server listens on port 8080." });
  await person.memories.add({ text: "The staging server now listens on port 9090." });
  const text = await chatting("a")("UserPromptSubmit", { prompt: "is staging on port 8080?" });
  expect(text).toMatch(/9090.*\n.*may no longer hold.*8080/);
});

test("a memory comes up when its file is touched, its command is run or its error is met", async () => {
  const { project, person, chatting } = await inProject();
  writeFile(project, "src/tax.ts", "export const rate = 21;\n");
  writeFile(project, "src/tax.test.ts", "");
  const texts = {
    file: "Any change here needs the accountant's approval.",
    command: "`terraform apply` is only run by the pipeline.",
    error: "ECONNREFUSED in the tests means that the compose stack is down.",
    wording: "Si sale «no space left on device», hay que vaciar la caché de Docker.",
  };
  await person.memories.add({ text: texts.file, evidence: ["file:src/tax.ts#L1"] });
  for (const text of [texts.command, texts.error, texts.wording])
    await person.memories.add({ text });
  await person.memories.add({ text: "The cat of the office is called Git." });
  let chats = 0;
  const after = async (tool_input, more = {}) => {
    const name = "error" in more ? "PostToolUseFailure" : "PostToolUse";
    const text = await chatting(`chat-${chats++}`)(name, {
      tool_name: "Tool",
      tool_input,
      ...more,
    });
    expect(text).not.toContain("office");
    return Object.keys(texts).filter((key) => text.includes(texts[key]));
  };
  expect(await after({ file_path: join(project, "src/tax.ts") })).toEqual(["file"]);
  expect(await after({ command: "cat src/tax.ts | head" })).toEqual(["file"]);
  expect(await after({ command: "*** Begin Patch\n*** Update File: src/tax.ts\n" })).toEqual([
    "file",
  ]);
  expect(await after({ file_path: join(project, "src/tax.test.ts") })).toEqual([]);
  expect(await after({ command: "cd infra && terraform apply -auto-approve" })).toEqual([
    "command",
  ]);
  expect(await after({ command: "git status" })).toEqual([]);
  expect(await after({ command: "make" }, { error: "connect ECONNREFUSED 127.0.0.1" })).toEqual([
    "error",
  ]);
  expect(await after({ command: "make" }, { error: "write /x: No space left on device" })).toEqual([
    "wording",
  ]);

  const send = chatting("once");
  const event = { tool_name: "Bash", tool_input: { command: "terraform apply" } };
  expect(await send("PostToolUse", event)).toContain(texts.command);
  expect(await send("PostToolUse", event)).toBe("");
});

test.skipIf(onPostgres)(
  "the prompt hook answers while another process holds the lock",
  async () => {
    const { project, person } = await inProject();
    await person.memories.add({ text: "Refunds go through the ledger queue." });
    writeFile(person.dir, "brains/default/notes/unread.md", "Not indexed yet.");
    const hold = `const { DatabaseSync } = require("@photostructure/sqlite");
    const index = new DatabaseSync(process.argv[1]);
    index.exec("PRAGMA busy_timeout = 20000; BEGIN IMMEDIATE");
    console.log("held");
    setInterval(() => index.isOpen, 1000);`;
    const holder = spawn(process.execPath, ["-e", hold, join(person.dir, ".index", "index.db")]);
    onTestFinished(() => void holder.kill("SIGKILL"));
    await once(holder.stdout, "data");
    const send = chat(person.dir, project, "a");
    expect(
      added(await send("UserPromptSubmit", { prompt: "Which queue do refunds use?" })),
    ).toContain("ledger");
  },
  60_000,
);
