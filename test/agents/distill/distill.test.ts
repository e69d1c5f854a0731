import { expect, test, vi } from "vitest";
import { chatServer } from "../../support/chat-server.js";
import { appendFile, readFile, writeFile } from "../../support/workspace.js";
import { FOUND, POINT, person, reply, sent } from "./support.js";

const CHAT = ["Why do the tests hang?", `I looked. ${FOUND}`];
const soon = (check) => vi.waitFor(check, { timeout: 20_000, interval: 300 });

test("it estimates, proposes what the chat bears out, and reads nothing twice", async () => {
  const invented = { text: "Deploys are on Fridays", quote: "We deploy on Fridays" };
  const lesson = { text: "When npm test hangs: start the emulator", quote: "With it, they pass" };
  const { json, text, end, hook, model, waiting } = await person([
    reply([POINT, invented], [lesson]),
    reply(),
  ]);
  await hook("a", {
    hook_event_name: "PostToolUseFailure",
    tool_name: "Bash",
    tool_input: { command: "npm test" },
    error: "ECONNREFUSED 4566",
  });
  const first = [CHAT[0], `${CHAT[1]} With it, they pass.`];
  await end("a", first);
  expect(await json("distill", "--dry-run")).toMatchObject({ estimate: { chats: 1, requests: 1 } });
  expect((await json("distill", "--since", "2026-04-01")).estimate.chats).toBe(0);
  expect(model.requests).toEqual([]);

  expect(await text("distill")).toMatch(/1 to read[\s\S]*Read 1 chat[\s\S]*Dropped 1 point/);
  expect(sent(model.requests[0])).toContain("failed step: npm test\nECONNREFUSED 4566");
  const items = await waiting();
  expect(items.map((item) => item.text).sort()).toEqual([POINT.text, lesson.text]);
  expect(items.find((item) => item.text === POINT.text)).toMatchObject({
    status: "proposed",
    author: "agent:claude-code",
    evidence: [{ ref: "msg:claude-code-a/u1", quote: FOUND, state: "verified" }],
  });

  // A fork holds the same messages under another id.
  await end("fork", [...first, "And the linter?", "It is slow on a cold cache."]);
  expect(await json("distill")).toMatchObject({ read: 1, unchanged: 1, usedToday: 30 });
  expect(sent(model.requests[1])).toContain("cold cache");
  expect(sent(model.requests[1])).not.toContain(FOUND);
});

test("after a failure or the daily cap, it goes on where it stopped", async () => {
  const usage = { input: 50_000, output: 0 };
  const { json, text, failure, end, model } = await person([
    { text: reply(), usage },
    { error: { status: 401 } },
    reply([POINT]),
  ]);
  await end("a", ["Explain it", `${"Opening words. ".repeat(600)}${FOUND}`]);
  await json("distill", "settings", "--daily-tokens", "50100");
  expect(await json("distill")).toMatchObject({ capped: true, read: 0, remaining: 1 });
  expect(model.requests).toHaveLength(1);
  expect(await text("status")).toContain("50,000 of the daily cap of 50,100 tokens");

  await json("distill", "settings", "--daily-tokens", "90000");
  expect((await failure("distill")).message).toMatch(/refused the key.*What was read is kept/);
  const resumed = await json("distill");
  expect(resumed).toMatchObject({ read: 1, proposed: [{ text: POINT.text }], usedToday: 50_015 });
  expect(sent(model.requests[2])).not.toContain("Explain it");
});

test("chats are read as they end only with consent, which is to one provider", async () => {
  let answer = () => {};
  const held = new Promise((resolve) => {
    answer = () => resolve(reply([POINT]));
  });
  const { cli, json, end, model, waiting } = await person([() => held]);
  appendFile(cli.dir, "acervo.yaml", "distill:\n  auto: true\n  client: codex\n");
  await end("before", ["Hello there", "An earlier chat."]);
  expect((await json("status")).distill).toMatchObject({ auto: "off", usedToday: 0 });

  const { provider } = await json("distill", "settings", "--auto", "on");
  expect(provider).toBe(`scripted at ${new URL(model.url).host}`);
  // The hook returns while the model has yet to answer.
  await end("a", CHAT);
  await soon(() => expect(model.requests).toHaveLength(1));
  expect(
    (await cli.failure(["distill"], { env: { XDG_STATE_HOME: `${cli.home}/state` } })).code,
  ).toBe("conflict");
  answer();
  await soon(async () => expect(await waiting()).toMatchObject([{ text: POINT.text }]));
  expect(sent(model.requests[0])).not.toContain("An earlier chat.");

  const other = await chatServer();
  writeFile(cli.dir, "acervo.yaml", readFile(cli.dir, "acervo.yaml").replace(model.url, other.url));
  await end("b", ["Next", "Something else."]);
  expect(await json("distill", "--ended")).toEqual({ read: 0 });
  expect((await json("status")).distill.auto).toBe("paused");
  expect([model.requests.length, other.requests.length]).toEqual([1, 0]);
});

test("a failure in the background fails no hook, and status tells of it", async () => {
  const { json, end } = await person([{ error: { status: 401 } }]);
  await json("distill", "settings", "--auto", "on");
  await end("a", CHAT);
  await soon(async () => expect((await json("status")).distill.problem).toMatch(/refused the key/));
});

test("no model gets the chats of an agent whose memory is off, or of a `never` brain", async () => {
  const { json, failure, end, model, project } = await person([]);
  await end("a", CHAT);
  await json("agents", "settings", "claude-code", "--memory", "off");
  expect(await json("distill")).toMatchObject({ withheld: 1, read: 0 });
  await json("agents", "settings", "claude-code", "--memory", "on");
  await json("brains", "create", "vault", "--recall", "never");
  await json("brains", "link", "vault", project);
  expect(await json("distill")).toMatchObject({ withheld: 1, read: 0 });
  expect((await failure("--as", "coder", "distill", "settings", "--auto", "on")).code).toBe(
    "not_permitted",
  );
  expect(model.requests).toEqual([]);
});
