import { expect, test } from "vitest";
import { createClient } from "../../src/calls/http/client.js";
import { browser, join, signIn, statusOf } from "../admin/team/people.js";
import { chatServer } from "../support/chat-server.js";
import { commandLine } from "../support/cli.js";
import { startServer } from "../support/server.js";
import { filesHolding, openWorkspace, removeFile, writeFile } from "../support/workspace.js";

const limited = { error: { status: 429 } };
const textsOf = ({ messages }) => messages.map(({ text }) => text);

async function all(events) {
  const seen = [];
  for await (const event of events) seen.push(event);
  return seen;
}

async function withModel(api, script) {
  const model = await chatServer(script);
  await api.config.set("chat.model", "scripted");
  await api.config.set("chat.url", `${model.url}/v1`);
  return model;
}

async function chatOf({ chats }, text, input = {}) {
  const { id } = await chats.create(input);
  await all(chats.send(id, { text }));
  return chats.show(id);
}

async function alone(script) {
  const acervo = await openWorkspace();
  return { acervo, chats: acervo.chats, model: await withModel(acervo, script) };
}

async function team(script = () => "Fine.") {
  const server = await startServer();
  await withModel(server.api, script);
  return { ...server, ana: await join(server, "Ana"), bo: await join(server, "Bo") };
}

test("a regeneration that fails, is stopped or dies leaves the old reply", async () => {
  const broken = { text: "Half a thought that goes on", dropAfter: 3 };
  const { acervo, chats } = await alone(["Tuesday.", limited, broken, { delayMs: 60_000 }]);
  const { id, messages } = await chatOf(acervo, "When?");
  await expect(all(chats.regenerate(id))).rejects.toThrow(/429/);
  expect(await chats.show(id)).toMatchObject({ messages, versions: [] });
  await expect(all(chats.regenerate(id))).rejects.toThrow(/broke off/);
  expect((await chats.show(id)).messages).toEqual(messages);

  for await (const { chat } of chats.regenerate(id)) {
    expect(chat.messages).toMatchObject([{ text: "When?" }, { status: "replying" }]);
    break;
  }
  expect((await chats.stop(id)).messages).toEqual(messages);

  const reply = { ...messages[1], id: "x", text: "Fri", status: "replying" };
  const abandoned = JSON.stringify({ heard: 0, reply, replaces: messages[1].id });
  writeFile(acervo.dir, `chats/${id}/reply.json`, abandoned);
  expect((await chats.show(id)).messages).toEqual(messages);
});

test("what a regeneration or an edit takes out can be restored, and so can what that does", async () => {
  const { acervo, chats } = await alone(["Tuesday.", "Friday.", "Nine.", "Lisbon."]);
  const { id, messages } = await chatOf(acervo, "When?");
  await all(chats.regenerate(id));
  await all(chats.send(id, { text: "What time?" }));
  await all(chats.edit(id, { message: messages[0].id, text: "Where?" }));
  const edited = await chats.show(id);
  expect(textsOf(edited)).toEqual(["Where?", "Lisbon."]);
  expect(edited.versions.map(textsOf)).toEqual([
    ["Tuesday."],
    ["When?", "Friday.", "What time?", "Nine."],
  ]);

  const [inner, outer] = edited.versions.map((version) => ({ version: version.id }));
  await expect(chats.restore(id, inner)).rejects.toMatchObject({
    code: "conflict",
    hint: expect.stringContaining(outer.version),
  });
  expect((await chats.restore(id, outer)).title).toBe("When?");
  const restored = await chats.restore(id, inner);
  expect(restored.messages).toEqual(messages);
  expect(restored.versions.map(textsOf)).toEqual([
    ["Where?", "Lisbon."],
    ["Friday.", "What time?", "Nine."],
  ]);
  await expect(chats.restore(id, inner)).rejects.toMatchObject({ code: "not_found" });
  await chats.delete(id);
  expect(filesHolding(acervo.dir, "Lisbon")).toEqual([]);
});

test("/undo brings back the reply that /retry replaced", async () => {
  const { acervo } = await alone(["Tuesday.", "Friday."]);
  const input = "When?\n/retry\n/undo\n";
  const chat = await commandLine().json(["--dir", acervo.dir, "chat"], { input });
  expect(textsOf(chat)).toEqual(["When?", "Tuesday."]);
});

test("in a shared chat one edits only one's own messages, and nobody's words are lost", async () => {
  const { ana, bo } = await team();
  const { id, messages } = await chatOf(ana, "A private first thought");
  await all(ana.chats.edit(id, { message: messages[0].id, text: "Shall we meet?" }));
  const [{ id: hers }] = (await ana.chats.share(id, { workspace: true })).messages;
  await all(bo.chats.send(id, { text: "Only on Fridays" }));
  expect(await statusOf(bo.chats.edit(id, { message: hers, text: "Never mind" }))).toBe(403);

  await all(ana.chats.edit(id, { message: hers, text: "Shall we call?" }));
  const seen = await bo.chats.show(id);
  expect(JSON.stringify(seen)).not.toContain("private first thought");
  const [hidden] = (await ana.chats.show(id)).versions;
  expect(await statusOf(bo.chats.restore(id, { version: hidden.id }))).toBe(404);
  const restored = await bo.chats.restore(id, { version: seen.versions[0].id });
  expect(restored.messages[2]).toMatchObject({ text: "Only on Fridays", author: "person:Bo" });
});

test("a reply from a personal brain does not come back into a shared chat", async () => {
  let isAsked = false;
  function silence() {
    isAsked = true;
    return { delayMs: 60_000 };
  }
  const { ana } = await team(["From the diary.", silence, "From nothing."]);
  await ana.brains.create("diary");
  const { id } = await chatOf(ana, "What did I write?", { brain: "diary" });
  await ana.chats.link(id, { brain: null });
  const regenerating = all(ana.chats.regenerate(id));
  await expect.poll(() => isAsked).toBe(true);
  expect(await statusOf(ana.chats.share(id))).toBe(409);
  await ana.chats.stop(id);
  await regenerating;
  await all(ana.chats.regenerate(id));
  const { versions } = await ana.chats.share(id);
  expect(await statusOf(ana.chats.restore(id, { version: versions[0].id }))).toBe(409);
});

test("a title follows an edit of the first message, unless a person chose it", async () => {
  const { acervo, chats } = await alone(() => "Fine.");
  const { id } = await chatOf(acervo, "Should we let Kai go?");
  const editFirst = async (text) =>
    all(chats.edit(id, { message: (await chats.show(id)).messages[0].id, text }));
  await editFirst("How do reviews work?");
  const shared = await chats.shared((await chats.share(id)).share);
  expect(shared.title).toBe("How do reviews work?");
  expect(JSON.stringify(shared)).not.toContain("Kai");
  await chats.rename(id, { title: "Reviews" });
  await editFirst("When are reviews?");
  expect((await chats.show(id)).title).toBe("Reviews");
});

test("a chat shows a save in the words that are stored", async () => {
  const saving = { calls: [{ name: "save", input: { text: "Acme pays in 30 days." } }] };
  const { acervo, chats } = await alone([saving, "Noted."]);
  const { id, messages } = await chatOf(acervo, "Remember their terms", { brain: "default" });
  const [{ ref }] = messages[1].saves;
  await acervo.memories.edit(ref, { text: "Acme pays in 45 days." });
  await acervo.review.decide({ accept: [ref] });
  expect((await chats.show(id)).messages[1].saves).toMatchObject([
    { text: "Acme pays in 45 days.", status: "confirmed" },
  ]);
});

test("a guessed secret stays as typed, and reaches no model, link or transcript", async () => {
  const secret = "Xk9mP2vL8qRt7Wz4";
  const { acervo, chats, model } = await alone(() => "Try API_PASSWORD=Qw7nB3xZ5tY");
  // The title is cut after the first letters of the secret.
  const typed = `${"x".repeat(64)},DB_PASSWORD=${secret} does not work`;
  const chat = await chatOf(acervo, typed, { brain: "default" });
  expect(chat.messages[0].text).toBe(typed);
  await all(chats.send(chat.id, { text: "Why?" }));
  await acervo.ask(`Is DB_PASSWORD=${secret} right?`);
  const { share } = await chats.share(chat.id);
  const leaving = [
    model.requests.map(({ body }) => body),
    await chats.shared(share),
    await chats.forkShared(share),
    await chats.links(),
    await acervo.history.show(chat.transcript),
  ];
  expect(JSON.stringify(leaving)).not.toContain(secret.slice(0, 3));
  expect(JSON.stringify(model.requests[0].body)).toContain("DB_PASSWORD=[redacted] does not work");
  expect(filesHolding(acervo.dir, "Qw7nB3xZ5tY")).toEqual([]);

  const title = `DB_PASSWORD=${secret}`;
  expect((await chats.rename(chat.id, { title })).title).toBe(title);
  expect((await chats.shared(share)).title).toBe("DB_PASSWORD=[redacted]");
});

test("a removed member's links end, and do not come back with her", async () => {
  const { url, api, cli, ana } = await team();
  const { share } = await ana.chats.share((await chatOf(ana, "Our prices")).id);
  const read = () => statusOf(createClient({ url }).chats.shared(share));
  expect(await read()).toBe(200);
  await api.members.remove("Ana");
  expect(await read()).toBe(404);
  await cli.text(["members", "invite", "Ana", "--recover"]);
  expect(await read()).toBe(404);
});

test("admins list and revoke members' links, without being let into the chats", async () => {
  const server = await team();
  const { api, ana, bo } = server;
  const ada = await join(server, "Ada", "admin");
  const { id, share } = await ana.chats.share((await chatOf(ana, "Our prices")).id);
  const { id: unshared } = await chatOf(ana, "My own affairs");
  const { items } = await ada.chats.links();
  expect(items).toEqual([
    { id, title: "Our prices", author: "person:Ana", updated: expect.any(String) },
  ]);
  expect((await ana.chats.links()).items).toEqual(items);
  expect((await bo.chats.links()).items).toEqual([]);
  expect(await statusOf(bo.chats.revokeLink(id))).toBe(404);
  expect(await statusOf(ada.chats.revokeLink(unshared))).toBe(404);
  expect(await ada.chats.revokeLink(id)).toEqual({ ...items[0], revoked: true });
  expect(await statusOf(api.chats.shared(share))).toBe(404);
  expect(await statusOf(ada.chats.show(id))).toBe(404);
  expect(textsOf(await ana.chats.show(id))).toEqual(["Our prices", "Fine."]);
});

test("the command line lists and revokes links", async () => {
  const { api, cli, ana } = await team();
  const { id, share } = await ana.chats.share((await chatOf(ana, "Our prices")).id);
  expect(await cli.text(["chat", "--links"])).toBe(`${id}  person:Ana  Our prices\n`);
  await cli.text(["chat", "--revoke-link", id]);
  expect(await statusOf(api.chats.shared(share))).toBe(404);
});

test("after team/ is lost, a name with personal brains or chats is not given to another", async () => {
  const { url, api, cli, dir, ana, bo } = await team();
  await ana.brains.create("diary");
  const { share } = await bo.chats.share((await chatOf(bo, "My own affairs")).id);
  removeFile(dir, "team");
  for (const name of ["Ana", "BO"]) expect(await statusOf(api.members.invite(name))).toBe(409);
  expect(await cli.failure(["members", "invite", "ana"])).toMatchObject({ code: "conflict" });
  expect(await statusOf(api.chats.shared(share))).toBe(404);
  expect(await statusOf(api.members.invite("Ana Two"))).toBe(200);

  await cli.text(["members", "invite", "Ana", "--recover"]);
  expect(await statusOf(api.members.invite("Ana"))).toBe(409);
  const { invite } = await cli.json(["members", "invite", "Ana", "--recover"]);
  const back = browser(url, (await signIn(url, { invite })).cookie);
  expect((await back.brains.show("diary")).name).toBe("diary@ana");
});

test("doctor names the members that the roster has lost", async () => {
  const server = await startServer();
  const { api, cli, dir } = server;
  await (await join(server, "Ana María")).brains.create("diary");
  const check = async () => (await api.doctor()).checks.find(({ name }) => name === "team");
  expect(await check()).toMatchObject({ state: "ok" });
  removeFile(dir, "team");
  expect(await check()).toMatchObject({
    state: "warning",
    detail: expect.stringContaining('"ana maría"'),
  });
  await cli.text(["members", "invite", "Ana María", "--recover"]);
  expect(await check()).toMatchObject({ state: "ok" });
});

test("a browser that is signed in does not use up an invitation", async () => {
  const server = await startServer();
  const { url, api } = server;
  const bo = await join(server, "Bo");
  const { invite } = await api.members.invite("Ana");
  expect(await statusOf(bo.signIn(invite))).toBe(409);
  expect((await bo.me()).name).toBe("Bo");
  expect((await signIn(url, { invite })).status).toBe(200);
});
