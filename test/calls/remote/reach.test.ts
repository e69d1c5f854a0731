import { statSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createClient } from "../../../src/calls/http/client.js";
import { readAddress } from "../../../src/calls/remote/address.js";
import { redeem } from "../../../src/calls/remote/invitation.js";
import { commandLine } from "../../support/cli.js";
import { added } from "../../support/hooks.js";
import { startServer } from "../../support/server.js";
import { git, openWorkspace, repository, tempFolder, writeFile } from "../../support/workspace.js";
import { listen, team } from "./team.js";

beforeEach(() => void vi.stubEnv("ACERVO_REMOTE_TIMEOUT_MS", "30000"));
afterEach(() => void vi.unstubAllEnvs());

const texts = ({ hits }) => hits.map(({ text }) => text);
const refusal = (promise) =>
  promise.then(
    () => "allowed",
    (error) => error.code,
  );

test("search, lists, review and status cover this device and the server", async () => {
  const { server, device } = await team();
  await server.api.brains.create("acme", { reviewers: "everyone" });
  const acme = server.api.brain("acme");
  const there = await acme.memories.add({ text: "Acme invoices are paid in euros" });
  await device.memories.add({ text: "Invoices bore me" });
  await device.memories.add({ text: "The kiln fires on Fridays" });

  const found = await device.search({ query: "acme invoices euros" });
  expect(texts(found)).toEqual([there.text, "Invoices bore me"]);
  expect(found.hits[0]).toMatchObject({ brain: "acme", remote: "team" });
  await acme.memories.add({ text: "Fridays are for demos" });
  expect(texts(await device.search({ query: "kiln fires Fridays" }))[0]).toMatch(/kiln/);
  expect(texts(await device.brain("acme").search({ query: "invoices" }))).toEqual([there.text]);
  expect((await device.show(there.ref)).remote).toBe("team");
  expect((await device.context({ query: "acme invoices euros" })).text).toContain(there.text);

  const first = await device.memories.list({ limit: 3 });
  const second = await device.memories.list({ limit: 3, cursor: first.cursor });
  expect(new Set([...first.items, ...second.items].map(({ ref }) => ref)).size).toBe(4);

  const bot = device.as("bot");
  const proposed = await bot.brain("acme").memories.add({ text: "Acme ships on Mondays" });
  expect(proposed).toMatchObject({ status: "proposed", author: "agent:bot@ana" });
  expect(await refusal(bot.memories.confirm(proposed.ref))).toBe("not_permitted");
  const own = await bot.memories.add({ text: "Tea at four" });
  expect((await device.review.list()).items.map(({ ref }) => ref)).toEqual([proposed.ref, own.ref]);
  const status = await device.status();
  expect(status.review.waiting).toBe(2);
  expect(status.remotes).toEqual([
    { name: "team", reachable: true, brains: 2, entries: 2, waiting: 1 },
  ]);
  expect(status.brains.map(({ name }) => name).sort()).toEqual(["acme", "default", "team/default"]);
  const decided = await device.review.decide({ accept: [proposed.ref, own.ref] });
  expect(decided.failed).toEqual([]);
  expect((await acme.show(proposed.ref)).decisions[0].by).toBe("person:ana");

  const folder = tempFolder();
  writeFile(folder, "plans/launch.md", "# Launch\n\nIn the spring.");
  expect((await device.brain("acme").import(join(folder, "plans"))).imported).toBe(1);
  expect(await refusal(device.brain("acme").import(device.dir))).toBe("invalid_input");
  expect(await refusal(device.brain("acme").folders.add(folder))).toBe("invalid_input");
  expect((await device.brain("acme").export(join(folder, "a.zip"))).files).toBe(5);
});

test("project links and never hold on the server, and hooks outlast it", async () => {
  const [app, other] = [repository("app"), repository("other")];
  const { server, wire, device } = await team({ project: app });
  const saved = {};
  for (const [name, recall] of [
    ["acme", "normal"],
    ["rival", "normal"],
    ["vault", "never"],
  ]) {
    await server.api.brains.create(name, { recall });
    const text = `The ${name} launch codename is heron`;
    saved[name] = await server.api.brain(name).memories.add({ text, pin: true });
  }
  await device.brains.link("acme");
  await device.brains.link("vault");
  const bot = device.as("bot");
  expect(texts(await bot.search({ query: "launch codename" }))).toEqual([saved.acme.text]);
  expect((await bot.brains.list()).items.map(({ name }) => name)).toEqual(["acme"]);
  for (const name of ["rival", "vault"]) {
    expect(await refusal(bot.show(saved[name].ref))).toBe("not_found");
    expect(await refusal(bot.brain(name).memories.add({ text: "No" }))).toBe("not_found");
  }
  expect((await bot.memories.add({ text: "Herons wade" })).brain).toBe("acme");
  const prompt = { hook_event_name: "UserPromptSubmit", prompt: "What is the launch codename?" };
  for (const event of [{ hook_event_name: "SessionStart" }, prompt]) {
    const context = added((await bot.hook(event)).reply);
    expect(context).toContain(saved.acme.text);
    expect(context).not.toMatch(/rival|vault/);
  }

  const warnings = [];
  const onWarning = (text) => warnings.push(text);
  const elsewhere = await openWorkspace({
    dir: device.dir,
    project: other,
    agent: "bot",
    onWarning,
  });
  expect(texts(await elsewhere.search({ query: "launch codename" }))).toEqual([saved.rival.text]);

  const local = await device.brain("default").memories.add({ text: "My launch codename is wren" });
  wire.before = () => new Promise(() => {});
  vi.stubEnv("ACERVO_REMOTE_TIMEOUT_MS", "50");
  const found = await elsewhere.search({ query: "launch codename" });
  expect(texts(found)).toEqual([local.text]);
  expect(found.warnings.join()).toContain('"team" did not answer in time');
  expect(added((await elsewhere.hook(prompt)).reply)).toContain(local.text);
  expect(warnings.join()).toContain("did not answer in time");
  expect(await refusal(bot.memories.add({ text: "Not for default" }))).toBe("configuration");
});

test("a token is kept private, follows no redirect, and is lent to nobody", async () => {
  const server = await startServer();
  const { ref } = await server.api.memories.add({ text: "The safe is behind the clock" });
  const cli = commandLine();
  await cli.text(["remote", "add", "team", server.url], { input: `${server.token}\n` });
  const file = join(cli.dir, ".remotes/team.json");
  expect(statSync(file).mode & 0o777).toBe(0o600);
  git(cli.dir, "init");
  expect(git(cli.dir, "status", "--short", "-uall")).not.toContain("remotes");
  const env = { ACERVO_REMOTE_TIMEOUT_MS: "30000" };
  expect(await cli.text(["brains", "list"], { env })).toMatch(/team\/default +1 entry +on team/);

  const device = await openWorkspace({ dir: cli.dir, project: cli.dir });
  const bot = device.as("bot");
  expect(await refusal(bot.show("file:.remotes/team.json"))).not.toBe("allowed");
  expect(await refusal(bot.remote.list())).toBe("not_permitted");
  expect(JSON.stringify(await device.remote.list())).not.toContain(server.token);

  let followed = 0;
  const target = await listen((_request, reply) => reply.end(String(followed++)));
  const moved = await listen((_request, reply) => reply.writeHead(307, { location: target }).end());
  await expect(device.remote.add("moved", moved, { token: "abc" })).rejects.toThrow(/redirect/);
  expect(followed).toBe(0);
  expect(await refusal(device.remote.add("bad", server.url, { token: "abc" }))).toBe(
    "not_permitted",
  );

  const own = await startServer({ cli, env });
  expect((await own.api.show(ref)).remote).toBe("team");
  const { invite } = await own.api.members.invite("bea", { role: "admin" });
  const token = await redeem({ name: "own", url: own.url }, invite);
  const admin = createClient({ url: own.url, token });
  expect(await refusal(admin.show(ref))).toBe("not_found");
  expect((await admin.search({ query: "safe clock" })).hits).toEqual([]);
  expect((await admin.remote.list()).items).toEqual([]);
  expect(await refusal(admin.brains.pull("team/default"))).toBe("not_permitted");

  await device.remote.remove("team");
  expect(await refusal(device.show(ref))).toBe("not_found");
});

test("plain http is for loopback, unless it is allowed", () => {
  expect(() => readAddress("http://team.example", false)).toThrow(/unencrypted/);
  expect(() => readAddress("http://127.0.0.1.example", false)).toThrow(/unencrypted/);
  expect(readAddress("http://team.example/", true).url).toBe("http://team.example");
  expect(readAddress("https://team.example/#invite=abc", false).invitation).toBe("abc");
});
