import { writeFileSync } from "node:fs";
import { join as pathOf } from "node:path";
import { expect, test } from "vitest";
import { createClient } from "../../../src/calls/http/client.js";
import { open } from "../../../src/index.js";
import { startServer } from "../../support/server.js";
import { readFile, tempFolder } from "../../support/workspace.js";
import { browser, callTool, join, signIn, statusOf } from "./people.js";

const bearer = (token) => ({ authorization: `Bearer ${token}` });

test("an agent's token from the CLI works at once, only proposes, and ends when revoked", async () => {
  const { url, cli, dir, api } = await startServer();
  const { token, id } = await cli.json(["tokens", "create", "--agent", "Night Coder"]);
  const agent = createClient({ url, token });
  const saved = await agent.memories.add({ text: `Kai meets on Fridays, says ${token}` });
  expect(saved).toMatchObject({ author: "agent:night-coder", status: "proposed", redacted: 1 });
  expect(await statusOf(agent.memories.confirm(saved.ref))).toBe(403);
  await callTool(url, bearer(token), "remember", { text: "Lu likes tea" });
  const authors = (await api.review.list()).items.map((item) => item.author);
  expect(authors).toEqual(["agent:night-coder", "agent:night-coder"]);
  expect(readFile(dir, "team/roster.json")).not.toContain(token.slice(7));
  expect(readFile(dir, "team/.gitignore")).toBe("*\n");
  await cli.text(["tokens", "revoke", id]);
  expect(await statusOf(agent.me())).toBe(401);
});

test("an invitation works once across two servers, and removal ends all that a member holds", async () => {
  const first = await startServer();
  const second = await startServer({ cli: first.cli });
  const { link } = await first.cli.json(["members", "invite", "Ana", "--url", first.url]);
  const invite = link.replace(`${first.url}/#invite=`, "");
  expect(await statusOf(createClient({ url: first.url, token: invite }).me())).toBe(401);
  const tries = await Promise.all([first, second, first].map(({ url }) => signIn(url, { invite })));
  expect(tries.map(({ status }) => status).sort()).toEqual([200, 401, 401]);
  const ana = browser(second.url, tries.find(({ cookie }) => cookie).cookie);

  const { ref } = await first.cli.json(["--as", "coder", "remember", "Lu likes tea"]);
  expect((await ana.memories.confirm(ref)).decisions.at(-1).by).toBe("person:Ana");
  expect((await ana.memories.add({ text: "Kai likes coffee" })).author).toBe("person:Ana");

  const phone = browser(first.url, (await signIn(first.url, await ana.members.link())).cookie);
  expect(await phone.me()).toEqual({ name: "Ana", role: "member" });
  await phone.signOut();
  expect(await statusOf(phone.me())).toBe(401);

  const { token } = await ana.tokens.create({ agent: "helper" });
  const stream = await fetch(`${second.url}/api/events`, { headers: bearer(token) });
  const events = stream.body.pipeThrough(new TextDecoderStream()).getReader();
  expect((await events.read()).value).toContain("changed");
  await first.api.members.remove("ANA");
  while (!(await events.read()).done);
  expect(await statusOf(ana.me())).toBe(401);
  await first.cli.text(["members", "invite", "Ana", "--recover"]);
  expect(await statusOf(createClient({ url: second.url, token }).me())).toBe(401);
});

test("nobody gains rights through a token, an invitation, a role or a setting", async () => {
  const server = await startServer();
  const { url, api } = server;
  const [ada, mo] = [await join(server, "Ada", "admin"), await join(server, "Mo")];
  const ownersToken = await api.tokens.create();
  expect(await statusOf(ada.members.role("Ada", "owner"))).toBe(400);
  expect(await statusOf(ada.members.invite("OWNER"))).toBe(409);
  expect(await statusOf(ada.members.remove("owner"))).toBe(403);
  expect(await statusOf(ada.members.invite("mo"))).toBe(409);
  expect(await statusOf(ada.config.set("person", "Someone"))).toBe(403);
  expect(await statusOf(ada.config.set("chat.apiKeyEnv", "ACERVO_SERVER_TOKEN"))).toBe(403);
  expect(await statusOf(api.config.set("person", "mo"))).toBe(409);
  expect(await statusOf(ada.tokens.revoke(ownersToken.id))).toBe(404);
  expect(await statusOf(mo.brains.create("shared", { personal: false }))).toBe(403);
  expect(await statusOf(mo.brains.delete("default"))).toBe(403);
  expect(await statusOf(mo.brains.trust("helper", { brain: "default" }))).toBe(403);
  expect((await mo.tokens.list()).items.map(({ member }) => member)).toEqual(["Mo"]);

  const spare = await ada.members.invite("Spare", { role: "admin" });
  await api.members.role("Ada", "member");
  expect(await statusOf(ada.sync())).toBe(403);
  expect((await signIn(url, { invite: spare.invite })).status).toBe(401);

  const reading = await mo.tokens.create({ readOnly: true });
  const reader = browser(url, (await signIn(url, { token: reading.token })).cookie);
  expect(await statusOf(reader.memories.add({ text: "Lu likes tea" }))).toBe(403);
  await mo.tokens.revoke(reading.id);
  expect(await statusOf(reader.me())).toBe(401);

  const brief = await mo.tokens.create({ expires: "1h" });
  const child = await createClient({ url, token: brief.token }).tokens.create({ expires: "1y" });
  expect(child.expires).toBe(brief.expires);
  await mo.tokens.revoke(brief.id);
  expect(await statusOf(createClient({ url, token: child.token }).me())).toBe(401);
  for (const expires of ["soon", "0d", "2001-01-01", "31d"]) {
    expect(await statusOf(api.members.invite("Lu", { expires }))).toBe(400);
  }
});

test("no request gets a link to another's account, and a recovery ends that person's sign-ins", async () => {
  const server = await startServer();
  const { url, api, cli } = server;
  const ana = await join(server, "Ana");
  await ana.brains.create("diary");
  const inviteAgain = () => statusOf(api.members.invite("ANA", { recover: true }));
  expect(await inviteAgain()).toBe(409);
  expect(await statusOf(ana.me())).toBe(200);

  const link = await cli.json(["members", "invite", "ana", "--recover"]);
  expect(await statusOf(ana.me())).toBe(401);
  const back = browser(url, (await signIn(url, { invite: link.invite })).cookie);
  expect((await back.brains.show("diary")).name).toBe("diary@ana");

  await api.members.remove("Ana");
  expect(await inviteAgain()).toBe(409);
  expect(await cli.failure(["members", "invite", "Anna", "--recover"])).toMatchObject({ exit: 6 });
});

test("a member uploads, downloads and reads indexed files, and reaches no other file", async () => {
  const server = await startServer();
  const { url, api, cli, dir } = server;
  const [ada, mo] = [await join(server, "Ada", "admin"), await join(server, "Mo")];
  const agent = createClient({ url, token: (await api.tokens.create({ agent: "coder" })).token });
  const indexed = tempFolder();
  writeFileSync(pathOf(indexed, "guide.md"), "Deploy on Tuesdays\n");
  writeFileSync(pathOf(cli.cwd, "plain.md"), "Not for the team\n");
  await cli.text(["folders", "add", indexed, "--yes"]);

  expect((await mo.upload([new File(["# Tea\n\nLu likes it"], "tea.md")])).imported).toBe(1);
  expect((await mo.download()).size).toBeGreaterThan(100);
  for (const caller of [mo, agent]) {
    expect((await caller.show("file:guide.md")).text).toContain("Tuesdays");
    expect(await statusOf(caller.show("file:plain.md"))).toBe(403);
    const citing = caller.memories.add({ text: "It says so", evidence: ["file:plain.md"] });
    expect(await statusOf(citing)).toBe(403);
  }
  expect((await ada.show("file:plain.md")).text).toContain("Not for the team");
  expect(await statusOf(ada.show(`file:${dir}/.index/server-token`))).toBe(403);
  expect(await statusOf(ada.import(`${dir}/brains`))).toBe(403);
  expect(await statusOf(ada.import(cli.home))).toBe(403);
});

test("a token over its rate limit is told how long to wait, and others go on", async () => {
  const { url, api } = await startServer();
  const [busy, other] = [await api.tokens.create(), await api.tokens.create()];
  await api.config.set("tokens.rateLimit", "2");
  const ask = ({ token }) => fetch(`${url}/api/me`, { headers: bearer(token) });
  const child = await createClient({ url, token: busy.token }).tokens.create();
  expect((await ask(busy)).status).toBe(200);
  const refused = await ask(child);
  expect(refused.status).toBe(429);
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  expect((await refused.json()).error.message).toContain("tokens.rateLimit");
  expect((await ask(other)).status).toBe(200);
  await api.config.set("tokens.rateLimit", "0");
  expect((await ask(busy)).status).toBe(200);
});

test("a token follows its brain, and not the name", async () => {
  const dir = tempFolder();
  const acervo = await open({ dir, watch: false, databaseUrl: "" });
  const reach = async () => (await acervo.tokens.list()).items[0].brains;
  await acervo.brains.create("acme");
  await acervo.tokens.create({ brains: ["ACME"] });
  await acervo.brains.rename("acme", "client");
  expect(await reach()).toEqual(["client"]);
  await acervo.brains.delete("client");
  await acervo.brains.create("client");
  expect(await reach()).toEqual([]);
  await acervo.close();
});
