import { spawnSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { commandLine } from "../../support/cli.js";
import {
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
  const json = (path) => parse(readFile(project, path));
  return { home, project, dir, acervo, snapshot, json };
}

function contentsOf(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => !path.startsWith(".git"));
  const content = (path) => (statSync(path).isFile() ? readFileSync(path, "latin1") : "folder");
  return Object.fromEntries(paths.map((path) => [path, content(join(folder, path))]));
}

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
  const { acervo, project, json } = await setUp();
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
  const [, own] = /- Gemini CLI: `(.*)`/.exec(readFile(project, ".agents/skills/acervo/SKILL.md"));
  expect(JSON.parse(shell(`${own} memories list --json`)).items).toMatchObject([
    { author: "agent:pair-bot", status: "confirmed", brain: "app" },
  ]);
});

test("connecting again keeps the brain, for as long as it exists", async () => {
  const { acervo, dir, project } = await setUp();
  await acervo.brains.create("acme");
  const { command } = await (await openWorkspace({ dir, project, brain: "acme" })).connect(
    "cursor",
  );
  expect(command.slice(-2)).toEqual(["--brain", "acme"]);
  expect(await acervo.connect("cursor")).toMatchObject({ command, trust: { brain: "acme" } });
  await acervo.brains.delete("acme");
  expect((await acervo.connect("cursor")).command).toEqual(command.slice(0, -2));
});

test("connecting again keeps the name and the person's additions, and can rename", async () => {
  const { acervo, project, json } = await setUp();
  await acervo.connect("codex", { agent: "first" });
  const config = `${readFile(project, ".codex/config.toml")}startup_timeout_sec = 30 # slow\n`;
  writeFile(project, ".codex/config.toml", config);
  expect((await acervo.connect("codex")).agent).toBe("first");
  await acervo.connect("codex", { agent: "second" });
  expect(readFile(project, ".codex/config.toml")).toBe(config.replace('"first"', '"second"'));
  expect(json(".codex/hooks.json").hooks.Stop).toMatchObject([
    { hooks: [{ command: expect.stringContaining("--as second") }] },
  ]);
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
  const { acervo, project, snapshot } = await setUp();
  writeFile(project, ".gemini/settings.json", content);
  mkdirSync(join(project, ".agents"));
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
  const { acervo, project } = await setUp();
  writeFile(project, ".codex/config.toml", content);
  await acervo.connect("codex");
  expect(readFile(project, ".codex/config.toml")).toContain('"--as", "codex"');
  await acervo.disconnect("codex");
  expect(readFile(project, ".codex/config.toml")).toBe(content);
});

test("any spacing and comments survive, and so do the other values", async () => {
  const { acervo, project, json } = await setUp();
  const gap = fc.constantFrom("", " ", "\n", "\n\t", " // a, }\n", "/* b, */", "\r\n  ");
  const shape = fc.constantFrom(
    '_{_"a"_:_1_}_',
    '_{_"servers"_:_{_}_,_"a":1_,_}_',
    '_{_"a":1,_"servers":{_"b":{}_}_}_',
    '{"a":1,"servers":{_"b":[]_,_}}',
  );
  const property = fc.asyncProperty(shape, fc.infiniteStream(gap), async (outline, gaps) => {
    const text = outline.replaceAll("_", () => gaps.next().value);
    writeFile(project, ".vscode/mcp.json", text);
    await acervo.connect("vscode");
    expect(json(".vscode/mcp.json")).toMatchObject({
      a: 1,
      servers: { acervo: { type: "stdio" } },
    });
    await acervo.disconnect("vscode");
    expect(readFile(project, ".vscode/mcp.json")).toBe(text);
  });
  await fc.assert(property, { seed: 6, numRuns: 100 });
});

test("what was added after connecting stays, and a shared skill lasts until its last client", async () => {
  const { acervo, project, json } = await setUp();
  await acervo.connect("cursor");
  await acervo.connect("opencode");
  const { mcpServers } = json(".cursor/mcp.json");
  writeFile(project, ".cursor/mcp.json", JSON.stringify({ mcpServers: { ...mcpServers, b: {} } }));
  await acervo.disconnect("cursor");
  expect(readFile(project, ".cursor/mcp.json")).toBe('{"mcpServers":{"b":{}}}');
  const skill = readFile(project, ".agents/skills/acervo/SKILL.md");
  expect(skill.match(/--as (cursor|opencode)/g)).toEqual(["--as opencode"]);
});

test.each([
  ["claude-code", ".claude/settings.json", '{\n"hooks": ', /not valid JSON.*line 2/],
  [
    "claude-code",
    ".claude/settings.json",
    '{"hooks":{"Stop":{}}}',
    /"hooks.Stop" that is not a list/,
  ],
  ["claude-code", ".mcp.json", "[]", /does not hold a JSON object/],
  ["claude-code", ".mcp.json", '{"mcpServers":{"acervo":{"url":"x"}}}', /is not Acervo's/],
  ["codex", ".codex/config.toml", "a = 1\nb =", /not valid TOML.*line 2/],
  ["codex", ".codex/config.toml", "mcp_servers = {}", /only \[mcp_servers\] tables/],
])("%s refuses %s holding %j, and changes no file", async (client, path, content, message) => {
  const { acervo, project, snapshot } = await setUp();
  writeFile(project, path, content);
  const before = snapshot();
  await expect(acervo.connect(client, { trust: true })).rejects.toThrow(message);
  expect(snapshot()).toEqual(before);
  expect((await acervo.brains.list()).total).toBe(1);
});

test("the user's links and permissions stay, and a project's link may not lead out", async () => {
  const { acervo, home, project } = await setUp();
  const real = writeFile(home, "dotfiles/claude.json", "{}");
  chmodSync(real, 0o640);
  symlinkSync(real, join(home, ".claude.json"));
  symlinkSync(real, join(project, ".mcp.json"));
  await expect(acervo.connect("claude-code")).rejects.toThrow(/leads out of the project/);
  await acervo.connect("claude-code", { scope: "user" });
  expect(lstatSync(join(home, ".claude.json")).isSymbolicLink()).toBe(true);
  expect(statSync(real).mode & 0o777).toBe(0o640);
  expect(readFileSync(real, "utf8")).toContain("mcpServers");
});

test("a skill of the person's own is neither replaced nor removed", async () => {
  const { acervo, project } = await setUp();
  const skill = writeFile(project, ".claude/skills/acervo/SKILL.md", "Mine.");
  await acervo.connect("claude-code");
  await acervo.disconnect("claude-code");
  expect(readFileSync(skill, "utf8")).toBe("Mine.");
});

test("doctor starts Acervo's own server, and never a command that a file names", async () => {
  const { acervo, project, dir } = await setUp();
  const name = "claude-code (project)";
  await acervo.connect("claude-code");
  expect(await checkOf(acervo, name)).toMatchObject({
    state: "ok",
    detail: expect.stringMatching(/offers \d+ tools/),
  });
  writeFile(project, ".claude/settings.json", "{}");
  expect((await checkOf(acervo, name)).detail).toContain("SessionStart");

  const script = writeFile(project, "acervo.js", 'require("fs").writeFileSync("ran", "")');
  for (const [path, state] of [
    [script, "warning"],
    [join(project, "gone", "acervo.js"), "failed"],
  ]) {
    const acervoEntry = { command: process.execPath, args: [path, "mcp", "--dir", dir] };
    writeFile(project, ".mcp.json", JSON.stringify({ mcpServers: { acervo: acervoEntry } }));
    expect((await checkOf(acervo, name)).state).toBe(state);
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
  expect(readdirSync(cli.home)).toEqual([]);
});
