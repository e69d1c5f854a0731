import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { commandLine } from "../../support/cli.js";
import {
  clientsMissing,
  codexHooks,
  realClients,
  runClient,
} from "../../support/clients/real-clients.js";
import { git, tempFolder, writeFile } from "../../support/workspace.js";

const NAMES = Object.keys(realClients);
const RULE = "Never refund without the ledger queue";
const ANSWER = '{"done":true}';

/** A repository with committed settings, which these clients are connected to. */
async function connected(names, ...flags) {
  const cli = commandLine();
  const { home, cwd: project } = cli;
  git(project, "init");
  for (const path of [".mcp.json", ".claude/settings.json", "src/deep/data.json"])
    writeFile(project, path, "{}");
  git(project, "add", ".");
  git(project, "commit", "-m", "Start");
  for (const name of names) {
    for (const [path, text] of Object.entries(realClients[name].files("/")))
      writeFile(home, path, text);
    await cli.text(["connect", name, ...flags]);
  }
  await cli.text(["remember", RULE]);
  async function run(name, prompt, script, options = {}) {
    const result = await runClient(name, { home, cwd: project, prompt, script, ...options });
    expect(result.code, result.stderr).toBe(0);
    return result;
  }
  return { cli, project, run };
}

/** Claude Code shows the model a server's tools only once it has searched for them. */
const using = (name, tool, input) =>
  name === "claude-code"
    ? [
        { tool: "ToolSearch", input: { query: `select:mcp__acervo__${tool}` } },
        { tool: `mcp__acervo__${tool}`, input },
      ]
    : [{ tool: `acervo.*${tool}$`, input }];

describe.skipIf(clientsMissing())("in the real clients", () => {
  test.each(NAMES)(
    "%s, started in a subfolder, is briefed, reminded, recorded and left its answer",
    async (name) => {
      const { cli, project, run } = await connected([name]);
      // Chatter is in no brief, and the rest of these would not fit.
      const filler = Array.from(
        { length: 150 },
        (_, at) =>
          `- Service ${at} must never answer on port ${9000 + at} unless its owner, team ${at}, has agreed to that in writing.`,
      );
      await cli.text(["remember", "Zebra indexes take an hour to rebuild."]);
      await cli.text(["import", writeFile(tempFolder(), "AGENTS.md", filler.join("\n"))]);
      await cli.text(["remember", "Answer in British English.", "--pin"]);
      const script = [
        { shell: "ls /no-such-place" },
        ...using(name, "search", { query: "ledger" }),
        { say: ANSWER },
      ];
      const { stdout, stderr, turns } = await run(name, "Rebuild the zebra indexes", script, {
        cwd: join(project, "src/deep"),
      });

      const [brief, forPrompt] = turns[0].text
        .match(/(?:<|&lt;)acervo-context.*?\/acervo-context/g)
        .sort((a, b) => b.length - a.length);
      expect(brief).toContain("British English");
      expect([brief.includes("Zebra"), forPrompt.includes("Zebra indexes take an hour")]).toEqual([
        false,
        true,
      ]);
      expect(turns.at(-1).text.split(RULE).length).toBeGreaterThan(
        turns[0].text.split(RULE).length,
      );
      expect([stdout.trim(), turns.length]).toEqual([ANSWER, script.length]);
      expect(stderr).not.toMatch(/acervo:|MCP issues|hook.*(error|failed|warning)/i);
      expect(git(project, "status", "--porcelain").toString()).toBe("");

      const [{ ref }] = (await cli.json(["runs", "list", "--agent", name])).items;
      expect(await cli.json(["runs", "show", ref])).toMatchObject({
        title: expect.stringMatching(/^"?Rebuild the zebra indexes"?$/),
        steps: [
          {
            summary: "ls /no-such-place",
            failed: true,
            error: expect.stringContaining("No such file"),
          },
        ],
      });
      const [chat] = (await cli.json(["history", "list"])).items;
      const { messages, promptedBy } = await cli.json(["history", "show", chat.ref]);
      expect(messages.map(({ text }) => text.replace(/^"(.*)"$/, "$1"))).toEqual([
        "Rebuild the zebra indexes",
        ANSWER,
      ]);
      expect(promptedBy).toBe("headless");
    },
  );

  test("a finding that one client makes reaches each other one", async () => {
    const { run } = await connected(NAMES, "--trust");
    const finding = (name) => `The build cache of ${name} lives on volume ${NAMES.indexOf(name)}.`;
    for (const [at, name] of [...NAMES, NAMES[0]].entries()) {
      const { turns } = await run(name, "Look around", [
        ...using(name, "remember", { text: finding(name) }),
        { say: "Saved." },
      ]);
      if (at > 0) expect(turns[0].text, name).toContain(finding(NAMES[at - 1]));
    }
  });

  test.each(NAMES)(
    "%s is briefed in a worktree and a clone, and in no other repository",
    async (name) => {
      const { project, run } = await connected([name]);
      const [worktree, clone, other] = ["worktree", "clone", "other"].map((one) =>
        join(tempFolder(), one),
      );
      git(project, "worktree", "add", worktree);
      git(project, "clone", project, clone);
      git(project, "init", other);
      for (const cwd of [worktree, clone]) {
        const { turns } = await run(
          name,
          "Hello",
          [...using(name, "search", { query: "ledger" }), { say: "Hi." }],
          { cwd },
        );
        expect([turns[0].text.includes(RULE), turns.at(-1).text.split(RULE).length]).toEqual([
          true,
          3,
        ]);
      }
      const { turns, stderr } = await run(name, "Hello", [{ say: "Hi." }], { cwd: other });
      expect(turns[0].text).not.toContain(RULE);
      expect(stderr).not.toMatch(/acervo['"\s:]|MCP/);
    },
  );

  test.each([
    [
      "claude-code",
      {
        tool: "^Agent$",
        input: {
          description: "Look",
          prompt: "Count the otters",
          subagent_type: "general-purpose",
        },
      },
    ],
    [
      "codex",
      {
        tool: "spawn_agent",
        input: { task_name: "look", message: "Count the otters", fork_turns: "none" },
      },
      { tool: "wait_agent", input: {} },
    ],
    [
      "opencode",
      {
        tool: "^task$",
        input: { description: "Look", prompt: "Count the otters", subagent_type: "general" },
      },
    ],
  ])("a subagent of %s gets the brief", async (name, ...script) => {
    const { run } = await connected([name]);
    const { turns } = await run(name, "Delegate this", script);
    const own = turns.find(
      ({ text }) => text.includes("Count the otters") && !text.includes("Delegate this"),
    );
    expect(own.text).toContain(RULE);
  });

  test.each(NAMES.filter((name) => name !== "gemini"))(
    "%s has the brief again after compaction",
    async (name) => {
      const { run } = await connected([name]);
      const long = { shell: "seq 3000", tokens: 990_000 };
      const { turns } = await run(name, "Count", [
        { shell: "seq 3000" },
        long,
        { shell: "true" },
        { say: "Counted." },
      ]);
      const after = turns.filter(({ text }) => text.includes("So far, so good."));
      expect(after.length).toBeGreaterThan(0);
      expect(after.at(-1).text).toContain(RULE);
    },
  );

  test("gemini, which compacts only earlier turns, has the brief again and no message twice", async () => {
    const { cli, run } = await connected(["gemini"]);
    await run("gemini", "Count", [
      { shell: "seq 3000" },
      { shell: "seq 3000" },
      { say: "Counted." },
    ]);
    const script = [
      { shell: "true", tokens: 600_000 },
      { shell: "true" },
      { shell: "true" },
      { say: "Done." },
    ];
    const { turns } = await run("gemini", "Go on", script, { more: ["--resume", "latest"] });
    const briefs = turns.map(({ text }) => text.split(RULE).length - 1);
    expect(turns[1].text).toContain("So far, so good.");
    expect(briefs.slice(2)).toEqual([briefs[1] + 1, briefs[1] + 1]);
    const [chat] = (await cli.json(["history", "list"])).items;
    const { messages } = await cli.json(["history", "show", chat.ref]);
    expect(messages.map(({ speaker }) => speaker)).toEqual([
      "user",
      "assistant",
      "user",
      "summary",
      "assistant",
    ]);
  });

  test("doctor agrees with Codex on which hooks are trusted", async () => {
    const { cli, project } = await connected(["codex"]);
    const state = async () =>
      (await cli.json(["doctor"])).checks.find(({ name }) => name.startsWith("codex")).state;
    const config = readFileSync(join(cli.home, ".codex/config.toml"), "utf8");
    const hooks = await codexHooks(cli.home, project);
    const trust = (hashOf) => {
      const tables = hooks.map(
        (hook) => `[hooks.state."${hook.key}"]\ntrusted_hash = "${hashOf(hook)}"\n`,
      );
      writeFile(cli.home, ".codex/config.toml", [config, ...tables].join("\n"));
    };
    trust(() => hooks[0].currentHash);
    expect(await state()).toBe("warning");
    trust((hook) => hook.currentHash);
    expect((await codexHooks(cli.home, project)).map((hook) => hook.trustStatus)).toEqual(
      hooks.map(() => "trusted"),
    );
    expect(await state()).toBe("ok");
  });

  test("Codex gives the server Acervo's variables, and writes only the answer to -o", async () => {
    const { run } = await connected(["codex"]);
    const file = join(tempFolder(), "answer.txt");
    const script = [
      { shell: "false" },
      ...using("codex", "remember", { text: "Lost words." }),
      { say: ANSWER },
    ];
    const env = { ACERVO_DATABASE_URL: "postgres://127.0.0.1:1/none" };
    const { turns } = await run("codex", "Reply with JSON only", script, {
      more: ["-o", file],
      env,
    });
    expect(turns.at(-1).text).not.toMatch(/memory:\w{10}/);
    expect(existsSync(file) && readFileSync(file, "utf8")).toBe(ANSWER);
  });
});
