import { expect, test } from "vitest";
import { commandLine } from "../../support/cli.js";
import { added, chat, transcript } from "../../support/hooks.js";
import { openWorkspace, repository, tempFolder, writeFile } from "../../support/workspace.js";

const start = JSON.stringify({ hook_event_name: "SessionStart" });

test.each([
  [["hook"], "not JSON"],
  [["hook", "--json"], ""],
  [["hook"], '{"hook_event_name":7}'],
  [["hook"], '{"hook_event_name":"constructor"}'],
  [["hook", "--unknown"], start],
  [["hook", "--as"], start],
  [["--dir", "hook"], start],
])("%j with %j exits 0 and prints nothing", async (args, input) => {
  expect(await commandLine().run(args, { input })).toMatchObject({ code: 0, stdout: "" });
});

test("settings that cannot be read are reported on stderr alone", async () => {
  const dir = tempFolder();
  writeFile(dir, "acervo.yaml", "hooks:\n  remind: perhaps\n");
  const input = JSON.stringify({ hook_event_name: "Stop", session_id: "a" });
  const result = await commandLine().run(["hook", "--dir", dir], { input });
  expect(result).toMatchObject({ code: 0, stdout: "" });
  expect(result.stderr).toContain("hooks.remind");
});

test("a search for the word hook still fails as a search", async () => {
  expect((await commandLine().run(["search", "hook", "--limit", "x"])).code).toBe(2);
});

test("Gemini CLI's events are answered in its own words", async () => {
  const acervo = await openWorkspace();
  await acervo.memories.add({ text: "Billing runs on Postgres 16." });
  const send = chat(acervo.dir, repository(), "g", { agent: "gemini", transcript_path: null });
  const reply = await send("BeforeAgent", { prompt: "Which database does billing use?" });
  expect(reply.hookSpecificOutput.hookEventName).toBe("BeforeAgent");
  expect(added(reply)).toContain("Postgres 16");
  await send("AfterTool", { tool_name: "read_file", tool_response: { llmContent: "fine" } });
  expect(await send("AfterAgent")).toBeUndefined();
  await send("AfterTool", { tool_name: "replace", tool_response: { error: { message: "No" } } });
  expect((await send("AfterAgent")).decision).toBe("deny");
}, 30_000);

test("Claude Code is reminded with no error shown, and never in a headless run", async () => {
  const { dir } = await openWorkspace();
  const cwd = repository();
  const stop = async (session_id, env) => {
    const transcript_path = transcript(cwd, session_id, "Tidy it", ["Edit"]);
    const input = JSON.stringify({
      hook_event_name: "Stop",
      session_id,
      prompt_id: "p",
      cwd,
      transcript_path,
    });
    return (await commandLine().run(["hook", "--as", "claude-code", "--dir", dir], { input, env }))
      .stdout;
  };
  expect(await stop("script", { CLAUDE_CODE_ENTRYPOINT: "sdk-cli" })).toBe("");
  expect(JSON.parse(await stop("person", { CLAUDE_CODE_ENTRYPOINT: "cli" }))).toEqual({
    hookSpecificOutput: {
      hookEventName: "Stop",
      additionalContext: expect.stringContaining("remember"),
    },
  });
});

async function chatWith(tools) {
  const project = repository();
  const acervo = await openWorkspace({ project });
  const agent = acervo.as("claude-code");
  const transcript_path = transcript(project, "c", "Tidy the marzipan module", tools);
  const send = async (hook_event_name, more = {}) =>
    (await agent.hook({ hook_event_name, session_id: "c", transcript_path, ...more })).reply;
  await send("UserPromptSubmit", { prompt: "Tidy the marzipan module" });
  return { acervo, agent, send };
}

test("an agent is asked to save once, after work, if it has saved nothing", async () => {
  const worked = await chatWith(["Edit"]);
  expect((await worked.send("Stop")).reason).toContain("remember");
  expect(await worked.send("Stop")).toBeUndefined();

  const looked = await chatWith(["Read"]);
  await looked.send("PostToolUseFailure", { error: "Stopped", is_interrupt: true });
  expect(await looked.send("Stop")).toBeUndefined();
  await looked.send("PostToolUse", { tool_name: "Bash", tool_response: "Exit code: 1\nNo file" });
  expect((await looked.send("Stop")).reason).toContain("lesson");

  const saved = await chatWith(["Edit"]);
  await saved.agent.memories.add({ text: "The module has no tests." });
  expect(await saved.send("Stop")).toBeUndefined();

  const off = await chatWith(["Edit"]);
  await off.acervo.config.set("hooks.remind", "false");
  expect(await off.send("Stop")).toBeUndefined();
});

test("a transcript is archived before compaction, and never injected", async () => {
  const { acervo, agent, send } = await chatWith([]);
  await agent.memories.add({ text: "Releases are on Tuesdays." });
  expect(await send("PreCompact")).toBeUndefined();
  expect((await acervo.history.search({ query: "marzipan" })).hits).toHaveLength(1);
  const after = added(await send("SessionStart", { source: "compact" }));
  expect(after).toContain("Tuesdays");
  expect(after + (await agent.context({ query: "marzipan module" })).text).not.toContain(
    "marzipan",
  );
});

test("a lesson from a chat that read the web is only a suggestion", async () => {
  const { acervo, agent, send } = await chatWith(["WebFetch"]);
  await send("PostToolUseFailure", { tool_name: "Bash", error: "No such flag" });
  const [run] = (await acervo.runs.list({ agent: "claude-code" })).items;
  await acervo.runs.reject(run.ref, { reason: "Wrong flag", lesson: "When building: use make." });
  const { text } = await agent.context();
  expect(text).toMatch(/Suggestions only.*\n.*from outside content\) <stored>When building/);
  expect(text).not.toContain("Your rules");
});

test("a step that is too long is cut to fit, and a secret at the cut is still redacted", async () => {
  const { acervo, send } = await chatWith([]);
  const lead = "word ".repeat(197);
  await send("PostToolUseFailure", {
    tool_name: "tool_".repeat(100),
    tool_input: { command: `${lead}ghp_${"a1B2".repeat(9)}` },
    error: "line\0\r\n".repeat(5000),
  });
  const [run] = (await acervo.runs.list()).items;
  const [step] = (await acervo.runs.show(run.ref)).steps;
  expect(step.tool).toBe("tool_".repeat(40));
  expect(step.summary).toMatch(/^(word ){197}(?!ghp_).{1,15}$/);
  expect(step.error).toMatch(/^(line\n)+l?i?n?e?$/);
  expect(step.error.length).toBeLessThanOrEqual(1000);
});
