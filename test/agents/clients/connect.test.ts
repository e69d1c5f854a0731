import { spawnSync } from "node:child_process";
import {
  chmodSync,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { commandLine } from "../../support/cli.js";
import { transcript } from "../../support/hooks.js";
import {
  git,
  openWorkspace,
  readFile,
  repository,
  tempFolder,
  writeFile,
} from "../../support/workspace.js";

const CLIENTS = ["claude-code", "codex", "opencode", "gemini", "cursor", "vscode"];
const MOVED = ["CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "APPDATA"];

afterEach(() => void vi.unstubAllEnvs());

async function setUp() {
  const home = join(tempFolder(), "Jane O'Doe");
  mkdirSync(home);
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
  for (const name of [...MOVED, "XDG_CONFIG_HOME", "XDG_STATE_HOME"]) vi.stubEnv(name, "");
  const project = repository();
  const dir = join(tempFolder(), "Jane's memory ★");
  writeFile(dir, "acervo.yaml", "embeddings:\n  provider: off\n");
  const acervo = await openWorkspace({ dir, project });
  const snapshot = () => [home, project].map(contentsOf);
  const json = (path) => parse(readFile(home, path));
  return { home, project, dir, acervo, snapshot, json };
}

function contentsOf(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => !path.startsWith(".git"));
  const content = (path) => (statSync(path).isFile() ? readFileSync(path, "latin1") : "folder");
  return Object.fromEntries(paths.map((path) => [path, content(join(folder, path))]));
}

const connectionOf = async (acervo, client, scope = "project") =>
  (await acervo.connections.list()).items.find(
    (one) => one.client === client && one.scope === scope,
  );

const checkOf = async (acervo, name) =>
  (await acervo.doctor()).checks.find((check) => check.name === name);

test("every client connects once, however often it is asked, and leaves no trace", async () => {
  const { acervo, snapshot } = await setUp();
  const places = [
    ...CLIENTS.map((client) => [client, "project"]),
    ...[...CLIENTS, "claude-desktop"].map((client) => [client, "user"]),
  ];
  const before = snapshot();
  for (const [client, scope] of places) await acervo.connect(client, { scope, dryRun: true });
  expect(snapshot()).toEqual(before);
  for (const [client, scope] of places) await acervo.connect(client, { scope });
  const connected = snapshot();
  const { items } = await acervo.connections.list();
  expect(items.map(({ state }) => state)).toEqual(places.map(() => "connected"));
  for (const [client, scope] of places) await acervo.connect(client, { scope });
  for (const [client, scope] of places) await acervo.disconnect(client, { scope, dryRun: true });
  expect(snapshot()).toEqual(connected);
  for (const [client, scope] of places) await acervo.disconnect(client, { scope });
  expect(snapshot()).toEqual(before);
});

test("the written server and hook run as one agent, trusted in this project alone", async () => {
  const { acervo, home, project, json } = await setUp();
  const { trust } = await acervo.connect("gemini", { agent: "Pair Bot", trust: true });
  expect(trust).toEqual({ brain: "app", trusted: true });
  expect((await acervo.brains.show("default")).trusted).toEqual([]);
  const { mcpServers, hooks } = json(".gemini/settings.json");
  const client = new Client({ name: "other", version: "1" });
  await client.connect(new StdioClientTransport({ ...mcpServers.acervo, cwd: project }));
  onTestFinished(() => client.close());
  await client.callTool({ name: "remember", arguments: { text: "Billing runs on Postgres 16." } });
  await client.close();
  const event = { hook_event_name: "SessionStart", session_id: "s1", cwd: project };
  const shell = (line, input) => spawnSync(line, { shell: true, cwd: project, input }).stdout;
  expect(`${shell(hooks.SessionStart[0].hooks[0].command, JSON.stringify(event))}`).toContain(
    "Postgres 16",
  );
  const [, own] = /- Gemini CLI: `(.*)`/.exec(readFile(home, ".agents/skills/acervo/SKILL.md"));
  expect(JSON.parse(shell(`${own} memories list --json`)).items).toMatchObject([
    { author: "agent:pair-bot", status: "confirmed", brain: "app" },
  ]);
});

test("connecting again keeps the brain, for as long as it exists", async () => {
  const { acervo, dir, project } = await setUp();
  await acervo.brains.create("acme");
  await (await openWorkspace({ dir, project, brain: "acme" })).connect("cursor");
  expect((await acervo.connect("cursor")).trust.brain).toBe("acme");
  expect(await connectionOf(acervo, "cursor")).toMatchObject({ brain: "acme" });
  await acervo.brains.delete("acme");
  await acervo.connect("cursor");
  expect((await connectionOf(acervo, "cursor")).brain).toBeUndefined();
});

test("connecting again keeps the name and the person's additions, and can rename", async () => {
  const { acervo, home } = await setUp();
  await acervo.connect("codex", { agent: "first" });
  const written = readFile(home, ".codex/config.toml").replace('"no_proxy"', '"no_proxy", "MINE"');
  const config = `${written}startup_timeout_sec = 30 # slow\n`;
  writeFile(home, ".codex/config.toml", config);
  expect((await acervo.connect("codex")).agent).toBe("first");
  const hooks = readFile(home, ".codex/hooks.json");
  await acervo.connect("codex", { agent: "second" });
  // Codex would ask for trust again if a hook's command changed.
  expect([readFile(home, ".codex/config.toml"), readFile(home, ".codex/hooks.json")]).toEqual([
    config,
    hooks,
  ]);
  expect(await connectionOf(acervo, "codex")).toMatchObject({
    agent: "second",
    state: "connected",
  });
});

const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");
const mine = '{ "hooks": [{ "type": "command", "command": "lint && acervo hook" }] }';
const commented = `// Café\n{\n\t"hooks": { "AfterAgent": [${mine}] }, // mine\n\t"mcpServers": {\n\t\t"a": { "command": "a" } // last\n\t}\n}\n`;

test.each([
  ["comments and tabs", commented],
  ["a BOM and CRLF", `\ufeff${commented.replaceAll("\n", "\r\n")}`],
  ["mixed line ends", commented.replace("\n", "\r\n")],
  ["UTF-16", utf16(commented)],
  ["Windows-1252", Buffer.from(commented, "latin1")],
  ["a stray byte", Buffer.concat([Buffer.from("// \x92\r\n", "latin1"), Buffer.from(commented)])],
  ["closing commas", '{\n  "mcpServers": {\n    "a": {},\n  },\n}'],
  ["empty keys", '{"mcpServers":{\n},"hooks":{"AfterAgent":[]}}'],
  ["an empty object", "{}"],
  ["only a comment", "// later"],
  ["nothing", ""],
])("a JSON file with %s comes back byte for byte", async (_, content) => {
  const { acervo, home, snapshot } = await setUp();
  writeFile(home, ".gemini/settings.json", content);
  mkdirSync(join(home, ".agents"));
  const before = snapshot();
  await acervo.connect("gemini");
  expect((await acervo.connections.list()).items).toContainEqual(
    expect.objectContaining({ client: "gemini", state: "connected" }),
  );
  await acervo.disconnect("gemini");
  expect(snapshot()).toEqual(before);
});

test.each([
  '# Mine\nmodel = "x" # fast\n\n[mcp_servers.a]\ncommand = "a"\n',
  '\ufeffmodel = "x"\r\n\r\n\r\n',
  'note = """\n[mcp_servers.acervo]\n"""',
  "# only this",
  "\n",
])("the TOML file %j comes back byte for byte", async (content) => {
  const { acervo, home } = await setUp();
  writeFile(home, ".codex/config.toml", content);
  await acervo.connect("codex");
  expect(readFile(home, ".codex/config.toml")).toContain('args = ["mcp"]');
  await acervo.disconnect("codex");
  expect(readFile(home, ".codex/config.toml")).toBe(content);
});

test("any spacing and comments survive, and so do the other values", async () => {
  const { acervo, home, json } = await setUp();
  const gap = fc.constantFrom("", " ", "\n", "\n\t", " // a, }\n", "/* b, */", "\r\n  ");
  const shape = fc.constantFrom(
    '_{_"a"_:_1_}_',
    '_{_"servers"_:_{_}_,_"a":1_,_}_',
    '_{_"a":1,_"servers":{_"b":{}_}_}_',
    '{"a":1,"servers":{_"b":[]_,_}}',
  );
  const property = fc.asyncProperty(shape, fc.infiniteStream(gap), async (outline, gaps) => {
    const text = outline.replaceAll("_", () => gaps.next().value);
    writeFile(home, ".config/Code/User/mcp.json", text);
    await acervo.connect("vscode");
    expect(json(".config/Code/User/mcp.json")).toMatchObject({
      a: 1,
      servers: { acervo: { type: "stdio" } },
    });
    await acervo.disconnect("vscode");
    expect(readFile(home, ".config/Code/User/mcp.json")).toBe(text);
  });
  await fc.assert(property, { seed: 6, numRuns: 100 });
});

test("what was added after connecting stays, and a shared skill lasts until its last client", async () => {
  const { acervo, home, json } = await setUp();
  await acervo.connect("cursor");
  await acervo.connect("opencode");
  const { mcpServers } = json(".cursor/mcp.json");
  writeFile(home, ".cursor/mcp.json", JSON.stringify({ mcpServers: { ...mcpServers, b: {} } }));
  await acervo.disconnect("cursor");
  expect(readFile(home, ".cursor/mcp.json")).toBe('{"mcpServers":{"b":{}}}');
  const skill = readFile(home, ".agents/skills/acervo/SKILL.md");
  expect(skill.match(/^- (Cursor|OpenCode): /gm)).toEqual(["- OpenCode: "]);
});

test.each([
  ["claude-code", ".claude/settings.json", '{\n"hooks": ', /not valid JSON.*line 2/],
  [
    "claude-code",
    ".claude/settings.json",
    '{"hooks":{"Stop":{}}}',
    /"hooks.Stop" that is not a list/,
  ],
  ["claude-code", ".claude.json", "[]", /does not hold a JSON object/],
  ["claude-code", ".claude.json", '{"mcpServers":{"acervo":{"url":"x"}}}', /is not Acervo's/],
  ["codex", ".codex/config.toml", "a = 1\nb =", /not valid TOML.*line 2/],
  ["codex", ".codex/config.toml", "mcp_servers = {}", /only \[mcp_servers\] tables/],
])("%s refuses %s holding %j, and changes no file", async (client, path, content, message) => {
  const { acervo, home, snapshot } = await setUp();
  writeFile(home, path, content);
  const before = snapshot();
  await expect(acervo.connect(client, { trust: true })).rejects.toThrow(message);
  expect(snapshot()).toEqual(before);
  expect((await acervo.brains.list()).total).toBe(1);
});

test("the user's links and permissions stay, and so does what a project's link leads to", async () => {
  const { acervo, home, project } = await setUp();
  const real = writeFile(home, "dotfiles/claude.json", "{}");
  chmodSync(real, 0o640);
  symlinkSync(real, join(home, ".claude.json"));
  const outside = writeFile(
    tempFolder(),
    "other.json",
    JSON.stringify({ mcpServers: { acervo: direct("mcp", "/w") } }),
  );
  const before = readFileSync(outside, "utf8");
  symlinkSync(outside, join(project, ".mcp.json"));
  await acervo.connect("claude-code");
  expect(lstatSync(join(home, ".claude.json")).isSymbolicLink()).toBe(true);
  expect(statSync(real).mode & 0o777).toBe(0o640);
  expect(readFileSync(real, "utf8")).toContain("mcpServers");
  expect(readFileSync(outside, "utf8")).toBe(before);
});

test("a skill of the person's own is neither replaced nor removed", async () => {
  const { acervo, home } = await setUp();
  const skill = writeFile(home, ".claude/skills/acervo/SKILL.md", "Mine.");
  await acervo.connect("claude-code");
  await acervo.disconnect("claude-code");
  expect(readFileSync(skill, "utf8")).toBe("Mine.");
});

const direct = (word, dir, agent = "old-name") => ({
  command: process.execPath,
  args: [resolve("dist/acervo.cjs"), word, "--as", agent, "--dir", dir],
});

test("entries that name this machine's paths move out of the project, and keep their agent", async () => {
  const { acervo, home, project, dir, json } = await setUp();
  const hooks = { Stop: [{ hooks: [{ type: "command", ...direct("hook", dir) }] }] };
  writeFile(
    project,
    ".mcp.json",
    JSON.stringify({ mcpServers: { a: {}, acervo: direct("mcp", dir) } }),
  );
  writeFile(project, ".claude/settings.json", JSON.stringify({ hooks }));
  writeFile(
    home,
    ".claude.json",
    JSON.stringify({ mcpServers: { acervo: direct("mcp", dir, "everywhere") } }),
  );
  writeFile(home, ".claude/settings.json", JSON.stringify({ hooks }));
  expect(await connectionOf(acervo, "claude-code")).toMatchObject({ state: "outdated" });
  expect((await acervo.connect("claude-code")).agent).toBe("old-name");
  expect(contentsOf(project)).toEqual({ ".mcp.json": '{"mcpServers":{"a":{}}}' });
  expect(await connectionOf(acervo, "claude-code", "user")).toMatchObject({
    state: "connected",
    agent: "everywhere",
  });
  expect(json(".claude/settings.json").hooks.Stop).toEqual([
    { hooks: [{ type: "command", command: expect.stringMatching(/acervo' hook$/) }] },
  ]);
});

/** Runs the command that a client was given, as that client would. */
function launched({ command: [program] }, words, { cwd, event, env = {} }) {
  const input = event && JSON.stringify({ session_id: "s", cwd, ...event });
  return spawnSync(program, words, {
    cwd,
    input,
    encoding: "utf8",
    env: { ...process.env, ...env },
  });
}

const START = { hook_event_name: "SessionStart" };

test("each project gets its own workspace, and one that is not connected gets nothing and no error", async () => {
  const { acervo, project } = await setUp();
  const [second, third] = [repository(), repository()];
  const other = await openWorkspace({ project: second });
  await acervo.memories.add({ text: "Billing runs on Postgres." });
  await other.memories.add({ text: "The shop runs on MySQL." });
  const connection = await acervo.connect("claude-code");
  await other.connect("claude-code");
  const told = (cwd) => launched(connection, ["hook"], { cwd, event: START });
  expect([project, second].map((cwd) => told(cwd).stdout.match(/Postgres|MySQL/g))).toEqual([
    ["Postgres"],
    ["MySQL"],
  ]);
  expect(told(third)).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(launched(connection, ["review", "--accept-all"], { cwd: third }).stderr).toContain(
    "not connected",
  );
  expect(launched(connection, ["review", "--accept-all"], { cwd: project }).status).toBe(5);
  const client = new Client({ name: "other", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: connection.command[0], args: ["mcp"], cwd: third }),
  );
  onTestFinished(() => client.close());
  expect((await client.listTools()).tools).toEqual([]);

  await acervo.disconnect("claude-code");
  expect([told(project).stdout, told(second).stdout]).toEqual([
    "",
    expect.stringContaining("MySQL"),
  ]);
});

test("it holds after the Node.js that connected it is gone", async () => {
  const { acervo, project, dir } = await setUp();
  await acervo.memories.add({ text: "Billing runs on Postgres." });
  const node = join(tempFolder(), "node");
  copyFileSync(process.execPath, node);
  const args = [resolve("dist/acervo.cjs"), "connect", "codex", "--json", "--dir", dir];
  const env = {
    ...process.env,
    LD_LIBRARY_PATH: join(dirname(realpathSync(process.execPath)), "../lib"),
  };
  const connection = JSON.parse(spawnSync(node, args, { cwd: project, env }).stdout);
  rmSync(node);
  const { stdout } = launched(connection, ["hook"], {
    cwd: project,
    event: START,
    env: { PATH: "/nowhere" },
  });
  expect(stdout).toContain("Postgres");
  expect((await connectionOf(acervo, "codex")).state).toBe("connected");
});

test("a server that cannot reach its workspace fails, and makes no other", async () => {
  const { acervo, project, dir } = await setUp();
  const connection = await acervo.connect("codex");
  const env = { ACERVO_DATABASE_URL: "postgres://me:secret@127.0.0.1:1/other" };
  const refused = launched(connection, ["mcp"], { cwd: project, env });
  expect(refused).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/connected to the folder/),
  });
  expect(refused.stderr).not.toContain("secret");
  await acervo.close();
  renameSync(dir, `${dir}-moved`);
  expect(launched(connection, ["mcp"], { cwd: project })).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("is gone"),
  });
  expect(launched(connection, ["hook"], { cwd: project, event: START }).status).toBe(0);
  expect(existsSync(dir)).toBe(false);
});

test("the editors' events are read in their own words, and Claude Code's hooks leave them alone", async () => {
  const { acervo, project } = await setUp();
  await acervo.memories.add({ text: "Billing runs on Postgres." });
  const [cursor, vscode, claude] = [
    await acervo.connect("cursor"),
    await acervo.connect("vscode"),
    await acervo.connect("claude-code"),
  ];
  const fromCursor = {
    hook_event_name: "sessionStart",
    cursor_version: "3.1",
    conversation_id: "c",
    workspace_roots: [project],
    cwd: undefined,
  };
  const fromCode = {
    hookEventName: "SessionStart",
    sessionId: "v",
    timestamp: "2026-01-01T00:00:00Z",
    cwd: project,
  };
  const told = (connection, event) =>
    launched(connection, ["hook"], { cwd: tempFolder(), event }).stdout;
  expect(JSON.parse(told(cursor, fromCursor)).additional_context).toContain("Postgres");
  expect(JSON.parse(told(vscode, fromCode)).hookSpecificOutput.additionalContext).toContain(
    "Postgres",
  );
  expect([told(claude, fromCursor), told(claude, fromCode)]).toEqual(["", ""]);
});

test("trust for the user holds in each project's own brain, and in no shared one", async () => {
  const { acervo, dir } = await setUp();
  const save = async (agent, options) =>
    (
      await (
        await openWorkspace({ dir, agent, ...options })
      ).memories.add({ text: `Fact ${Math.random()}` })
    ).status;
  await acervo.connect("codex", { trust: true });
  await acervo.connect("codex", { scope: "user" });
  await acervo.connect("claude-code", { scope: "user", trust: true });
  const project = repository("new");
  expect([await save("claude-code", { project }), await save("claude-code", { project })]).toEqual([
    "confirmed",
    "confirmed",
  ]);
  expect((await acervo.brains.show("new")).trusted).toEqual(["claude-code"]);
  expect([
    await save("codex", { project }),
    await save("claude-code", { project, brain: "default" }),
  ]).toEqual(["proposed", "proposed"]);
  await acervo.members.invite("Ana");
  expect(await save("claude-code", { project })).toBe("proposed");
  await acervo.members.remove("Ana");
  expect(await save("claude-code", { project })).toBe("confirmed");
  await acervo.brains.distrust("claude-code", { brain: "new" });
  expect(await save("claude-code", { project })).toBe("proposed");
});

test("doctor starts the server as the client would, and says what the client would not run", async () => {
  const { acervo, home, project } = await setUp();
  const claude = await acervo.connect("claude-code");
  for (const client of ["codex", "gemini"]) await acervo.connect(client);
  const details = async () =>
    Object.fromEntries(
      (await acervo.doctor()).checks.map(({ name, state, detail }) => [
        name.split(" (")[0],
        `${state}: ${detail}`,
      ]),
    );
  expect(await details()).toMatchObject({
    "claude-code": expect.stringMatching(
      /^warning: .*no permission.*offers \d\d? tools. No hook has fired/,
    ),
    codex: expect.stringMatching(/^warning: .*until you trust them: SessionStart/),
    gemini: expect.stringMatching(/^warning: .*not trusted/),
  });
  writeFile(project, ".claude/settings.local.json", '{"permissions":{"allow":["mcp__acervo"]}}');
  writeFile(home, ".gemini/trustedFolders.json", JSON.stringify({ [project]: "TRUST_FOLDER" }));
  launched(claude, ["hook"], { cwd: project, event: START });
  writeFile(home, ".codex/hooks.json", "{}");
  expect(await details()).toMatchObject({
    "claude-code": expect.stringMatching(
      /^ok: .*last fired: SessionStart \d{4}.*Never: SubagentStart/,
    ),
    codex: expect.stringMatching(/^warning: Missing or out of date: hooks/),
    gemini: expect.stringMatching(/^ok: /),
  });
});

test("doctor never starts a command that a file names", async () => {
  const { acervo, project, dir } = await setUp();
  const script = writeFile(project, "acervo.cjs", 'require("fs").writeFileSync("ran", "")');
  for (const [path, state] of [
    [script, "warning"],
    [join(project, "gone", "acervo.cjs"), "failed"],
  ]) {
    const acervoEntry = { command: process.execPath, args: [path, "mcp", "--dir", dir] };
    writeFile(project, ".mcp.json", JSON.stringify({ mcpServers: { acervo: acervoEntry } }));
    expect((await checkOf(acervo, "claude-code (project)")).state).toBe(state);
  }
  expect(existsSync(join(project, "ran"))).toBe(false);
});

test("the command line connects, lists, refuses an agent and disconnects", async () => {
  await setUp();
  const cli = commandLine();
  expect(await cli.text(["connect", "codex", "--dry-run", "--trust"])).toContain(
    "would be created",
  );
  expect([readdirSync(cli.cwd), readdirSync(cli.home)]).toEqual([[], []]);
  expect((await cli.json(["connect", "codex", "--user"])).trust.trusted).toBe(false);
  expect(await cli.text(["connect"])).toMatch(/codex +user +connected +codex/);
  expect((await cli.failure(["--as", "codex", "connect", "codex", "--trust"])).exit).toBe(5);
  expect((await cli.failure(["connect", "emacs"])).exit).toBe(2);
  await cli.text(["disconnect", "codex", "--user"]);
  expect(readdirSync(cli.home)).toEqual([".acervo"]);
});

test("with no client it finds the installed ones, and what they already know", async () => {
  await setUp();
  const cli = commandLine();
  git(cli.cwd, "init");
  const bin = dirname(writeFile(tempFolder(), "codex", ""));
  const options = { env: { PATH: bin } };
  writeFile(cli.home, ".claude.json", "{}");
  writeFile(cli.home, ".gemini/settings.json", "{ damaged");
  writeFile(cli.cwd, "AGENTS.md", "- Never push on Fridays.\n");
  writeFile(
    cli.cwd,
    ".cursor/rules/api.mdc",
    "---\nalwaysApply: true\n---\nValidate input with zod.\n",
  );
  const own = `.claude/projects/${cli.cwd.replace(/[^a-z\d]/gi, "-")}`;
  writeFile(
    cli.home,
    `${own}/memory/deploy.md`,
    "---\nname: deploy\ndescription: Deploys\n---\nDeploys go through Fly.\n",
  );
  writeFile(cli.home, `${own}/one.jsonl`, readFileSync(transcript(cli.cwd, "one", "Why Redis?")));
  expect(await cli.text(["connect"], options)).toMatch(
    /--yes.*AGENTS.md.*rules.*memory.*past chats/,
  );
  expect(existsSync(cli.dir)).toBe(false);

  const { stdout } = await cli.run(["connect", "--yes", "--json"], options);
  expect(JSON.parse(stdout)).toMatchObject({
    connected: [{ client: "claude-code" }, { client: "codex" }],
    failed: [{ subject: "Gemini CLI" }],
  });
  await cli.run(["connect", "--yes"], options);
  expect([
    (await cli.json(["memories", "list"])).total,
    (await cli.json(["history", "list"])).total,
  ]).toEqual([3, 1]);
});
