import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FOUND, person, reply, standIn, transcriptOf } from "./support.js";

const point = { text: "The queue client is @shop/queue", quote: "It comes from @shop/queue" };
const CHAT = ["Read @notes.txt", `${FOUND} ${point.quote}.`];
const text = reply([{ ...point, quote: point.quote.replace("@", "\uff20") }]);
const usage = { input_tokens: 90, output_tokens: 10 };
const fileOf = ({ cwd }, path) => JSON.parse(readFileSync(join(cwd, path), "utf8"));

/** Each client's program, what it prints, and how a call shows that tools, hooks and servers are off. */
const clients = {
  "claude-code": [
    "claude",
    { "-p": [{ is_error: false, result: text, usage }] },
    ({ args }) => {
      expect(args[args.indexOf("--tools") + 1]).toBe("");
      expect(args).toEqual(expect.arrayContaining(["--safe-mode", "--strict-mcp-config"]));
    },
  ],
  codex: [
    "codex",
    {
      "mcp list": [[{ name: "mine" }]],
      "debug models": [{ models: [{ slug: "one", apply_patch_tool_type: "freeform" }] }],
      exec: [{ item: { type: "agent_message", text } }, { usage }],
    },
    (call) => {
      const off = ["features.hooks", "features.shell_tool", "mcp_servers.mine.enabled"];
      expect(call.args).toEqual(expect.arrayContaining(off.map((name) => `${name}=false`)));
      expect(fileOf(call, "models.json").models).toMatchObject([
        { slug: "one", apply_patch_tool_type: null },
      ]);
    },
  ],
  gemini: [
    "gemini",
    {
      "-o": [
        { response: text, stats: { models: { one: { tokens: { prompt: 90, total: 100 } } } } },
      ],
    },
    (call) => {
      expect(call.args).toContain("--allowed-mcp-server-names");
      const settings = { tools: { core: [] }, hooksConfig: { enabled: false } };
      expect(fileOf(call, ".gemini/settings.json")).toMatchObject(settings);
    },
  ],
  opencode: [
    "opencode",
    {
      "debug config": [{ mcp: { mine: { type: "local" } } }],
      run: [{ part: { type: "text", text } }, { part: { tokens: { total: 100, output: 10 } } }],
    },
    ({ args, env }) => {
      expect(args).toContain("--pure");
      expect(JSON.parse(env.OPENCODE_CONFIG_CONTENT)).toMatchObject({
        agent: { acervo: { permission: { "*": "deny" } } },
        mcp: { mine: { enabled: false } },
      });
    },
  ],
};

test.each(Object.entries(clients))(
  "%s's own command reads a chat",
  async (client, [program, outputs, isBare]) => {
    const command = standIn(program, outputs);
    const { json, end, project } = await person(undefined, command.env);
    await end("a", CHAT);
    await json("distill", "settings", "--client", client);
    expect(await json("distill")).toMatchObject({
      proposed: [{ text: point.text }],
      usedToday: 100,
    });
    const call = command.calls().at(-1);
    isBare(call);
    expect(call.stdin).toContain(FOUND);
    // A client would attach the file that an @ names.
    expect(call.stdin).not.toContain("@");
    expect(call.args.join(" ")).not.toContain(FOUND);
    expect(call.cwd).not.toContain(project);
  },
);

test("connect names the provider, and the command's own runs are not archived", async () => {
  const command = standIn("claude", clients["claude-code"][1]);
  const { cli, json, text, failure, end, hook, ending, project } = await person(
    undefined,
    command.env,
  );
  await end("a", CHAT);
  expect(await text("connect", "claude-code", "--user")).toMatch(/Add --distill .* Anthropic/);
  expect((await failure("distill")).code).toBe("configuration");
  expect((await failure("connect", "cursor", "--user", "--distill")).code).toBe("invalid_input");
  await json("connect", "claude-code", "--user", "--distill");
  expect((await json("status")).distill).toMatchObject({ auto: "on", client: "claude-code" });

  await json("distill");
  const [{ stdin, env }] = command.calls();
  await hook("own", ending(transcriptOf(project, "own", [stdin, "{}"])));
  const input = JSON.stringify({ ...ending(transcriptOf(project, "b", CHAT)), cwd: project });
  await cli.text(["hook"], { env, input });
  expect((await json("history", "list")).total).toBe(1);
});

test("a command that fails says why", async () => {
  const command = standIn("claude", { "-p": [{ is_error: true, result: "Not logged in" }] }, 1);
  const { json, failure, end } = await person(undefined, command.env);
  await end("a", CHAT);
  await json("distill", "settings", "--client", "claude-code");
  expect((await failure("distill")).message).toContain("`claude -p` failed (Not logged in)");
  expect((await json("distill", "--dry-run")).estimate.chats).toBe(1);
});
