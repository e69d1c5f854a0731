import { expect, test } from "vitest";
import { commandLine } from "../support/cli.js";
import { added, chat, transcript } from "../support/hooks.js";
import { connect } from "../support/mcp.js";
import { repository, tempFolder } from "../support/workspace.js";

const client = (dir, cwd) =>
  connect(dir, { cwd, args: ["--as", "claude-code"], env: { ACERVO_EMBEDDINGS: "off" } });

test("what an agent finds out on Thursday, it knows on Monday, in that repository alone", async () => {
  const [dir, billing, other] = [tempFolder(), repository("app"), repository("app")];
  const task = "Find out why the invoice export is slow";
  const transcript_path = transcript(billing, "thursday", task, ["Read", "Edit"]);
  const thursday = chat(dir, billing, "thursday", { transcript_path });
  expect(await thursday("SessionStart", { source: "startup" })).toBeUndefined();
  expect(await thursday("UserPromptSubmit", { prompt: task })).toBeUndefined();
  expect((await thursday("Stop")).decision).toBe("block");
  const agent = await client(dir, billing);
  await agent.call("remember", { text: "Billing runs on Postgres 16." });
  await agent.call("remember", { text: "The tests take four minutes.", store: "agent" });
  expect(await thursday("Stop", { stop_hook_active: true })).toBeUndefined();
  await thursday("SessionEnd", { reason: "exit" });

  const monday = chat(dir, billing, "monday");
  const start = added(await monday("SessionStart", { source: "startup" }));
  expect(start).toMatch(/unreviewed\) Billing runs on Postgres 16\./);
  expect(start).toContain("The tests take four minutes.");
  expect(start).not.toContain("invoice export");
  const prompt = "Which Postgres version does billing use?";
  expect(await monday("UserPromptSubmit", { prompt })).toBeUndefined();
  const answer = added(await chat(dir, billing, "unbriefed")("UserPromptSubmit", { prompt }));
  expect(answer).toContain("Postgres 16");
  expect(answer).not.toContain("four minutes");
  expect(await monday("UserPromptSubmit", { prompt: "Write a haiku on autumn" })).toBeUndefined();
  expect(await agent.call("context")).toBe(start);
  expect(await agent.call("context", { query: task })).not.toContain("invoice export");

  const elsewhere = chat(dir, other, "elsewhere");
  const stranger = await client(dir, other);
  const seen = [
    added(await elsewhere("SessionStart")),
    added(await elsewhere("UserPromptSubmit", { prompt })),
    await stranger.call("context", { query: "billing Postgres tests minutes" }),
    await stranger.call("search", { query: "billing Postgres tests minutes" }),
    added(await chat(dir, billing, "another agent", { agent: "codex" })("SessionStart")),
  ];
  expect(seen.join("\n")).not.toMatch(/Postgres|four minutes/);
}, 60_000);

test("a rejected run's lesson is in the next context, until it is retired", async () => {
  const [dir, project, person] = [tempFolder(), repository(), commandLine()];
  const run = (...args) => person.json(["--dir", dir, ...args]);
  const first = chat(dir, project, "first");
  await first("UserPromptSubmit", { prompt: "Make the build pass" });
  const failure = { tool_name: "Bash", tool_input: { command: "npm test" }, error: "1 failed" };
  await first("PostToolUseFailure", failure);
  await first("SessionEnd");
  const [made] = (await run("runs", "list", "--agent", "claude-code")).items;
  expect(await run("runs", "show", made.ref)).toMatchObject({
    status: "finished",
    text: "Make the build pass",
    steps: [{ tool: "Bash", summary: "npm test", failed: true, error: "1 failed" }],
  });

  const lesson = "When a test fails: fix the code, and never delete the test.";
  await run(
    "runs",
    "reject",
    made.ref,
    "--reason",
    "It deleted a failing test",
    "--lesson",
    lesson,
  );
  const next = added(await chat(dir, project, "second")("SessionStart"));
  expect(next).toContain(lesson);
  expect(await (await client(dir, project)).call("context")).toContain(lesson);

  await run("lessons", "retire", /lesson:\w+/.exec(next)[0]);
  expect(added(await chat(dir, project, "third")("SessionStart"))).not.toContain("never delete");
}, 60_000);
