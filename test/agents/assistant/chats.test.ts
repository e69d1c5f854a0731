import { expect, test } from "vitest";
import { chatServer } from "../../support/chat-server.js";
import { commandLine } from "../../support/cli.js";
import {
  filesHolding,
  openWorkspace,
  readFile,
  removeFile,
  writeFile,
} from "../../support/workspace.js";

const search = (query) => ({ calls: [{ name: "search", input: { query } }] });
const slow = { text: "word ".repeat(400), eventDelayMs: 300 };
const sent = (request) => JSON.stringify(request.body.messages);

async function all(events) {
  const seen = [];
  for await (const event of events) seen.push(event);
  return seen;
}

async function consultancy(script) {
  const model = await chatServer(script);
  const acervo = await openWorkspace();
  await acervo.config.set("chat.model", "scripted");
  await acervo.config.set("chat.url", `${model.url}/v1`);
  const refs = {};
  for (const [name, day] of Object.entries({ acme: "Tuesday", globex: "Friday" })) {
    await acervo.brains.create(name);
    await acervo.brain(name).memories.add({ text: `Pinned for ${name}.`, pin: true });
    refs[name] = (
      await acervo.brain(name).memories.add({ text: `Invoices go out on ${day}.` })
    ).ref;
  }
  const { chats } = acervo;
  const say = async (id, text) => (await all(chats.send(id, { text }))).at(-1).reply;
  return { model, acervo, chats, refs, say };
}

test("a new chat has no brain, a choice is kept, and agents have no part in chats", async () => {
  const { acervo, chats, model, say } = await consultancy(["Hello."]);
  const chat = await chats.create();
  expect(chat.brain).toBeUndefined();
  await say(chat.id, "Hi");
  expect(sent(model.requests[0])).not.toContain("Pinned for");
  await chats.link(chat.id, { brain: "ACME" });
  const other = await openWorkspace({ dir: acervo.dir });
  const shown = await other.chats.show(chat.id);
  expect(shown).toMatchObject({ brain: "acme", title: "Hi" });
  expect(shown.messages[0].author).toMatch(/^person:/);
  await expect(chats.link(chat.id, { brain: "nope" })).rejects.toMatchObject({ code: "not_found" });
  await expect(chats.show("../brains")).rejects.toMatchObject({ code: "not_found" });
  await expect(say(chat.id, " \n")).rejects.toMatchObject({ code: "invalid_input" });

  const agent = acervo.as("coder");
  await expect(agent.chats.list()).rejects.toMatchObject({ code: "not_permitted" });
  await expect(agent.show(shown.transcript)).rejects.toMatchObject({ code: "not_found" });
  expect((await agent.history.search({ query: "Hello" })).hits).toEqual([]);
  expect((await acervo.history.list()).items).toMatchObject([{ app: "acervo", title: "Hi" }]);
});

test("a reply keeps its look-ups and token use, and later replies see only its text", async () => {
  const { chats, model, refs, say } = await consultancy([search("invoices")]);
  model.script.push(`Early in the week [${refs.acme}].`, "You are welcome.");
  const { id } = await chats.create({ brain: "acme" });
  await say(id, "When do we bill?");
  await say(id, "Thanks");
  expect((await chats.show(id)).messages[1]).toMatchObject({
    status: "done",
    brain: "acme",
    lookups: [{ query: "invoices", count: 1, hits: [{ ref: refs.acme }] }],
    citations: [refs.acme],
    usage: { input: 20, output: 10 },
  });
  expect(sent(model.requests[1])).toContain("Tuesday");
  expect(sent(model.requests[2])).toContain("Early in the week");
  expect(sent(model.requests[2])).not.toContain("Tuesday");
});

test("a reply keeps the brain it began with, and regenerate, edit and fork take the new one", async () => {
  const { chats, model, say } = await consultancy([]);
  const { id } = await chats.create({ brain: "acme" });
  const relink = () => chats.link(id, { brain: "globex" }).then(() => search("invoices"));
  model.script.push(relink, "First.", "Second.", "Third.");
  expect((await say(id, "When?")).brain).toBe("acme");
  expect(sent(model.requests[1])).toContain("Tuesday");
  expect(sent(model.requests[1])).not.toContain("Friday");

  await all(chats.regenerate(id));
  const [question] = (await chats.show(id)).messages;
  await all(chats.edit(id, { message: question.id, text: "Which day?" }));
  for (const request of model.requests.slice(2)) {
    expect(sent(request)).toContain("Pinned for globex");
    expect(sent(request)).not.toMatch(/Pinned for acme|First\./);
  }
  const fork = await chats.fork(id);
  expect(fork.brain).toBe("globex");
  expect(fork.messages.map(({ text }) => text)).toEqual(["Which day?", "Third."]);
  const first = await chats.list({ limit: 1 });
  const second = await chats.list({ limit: 1, cursor: first.cursor });
  expect([...first.items, ...second.items].map((chat) => chat.id)).toEqual([fork.id, id]);
});

test("a message outlives a failure, without its secrets, and is retried", async () => {
  const { acervo, chats, say } = await consultancy([{ error: { status: 401 } }, "There."]);
  const { id } = await chats.create();
  const key = `ghp_${"a1B2c3".repeat(6)}`;
  await expect(say(id, `My token is ${key}`)).rejects.toMatchObject({ name: "AcervoError" });
  expect((await chats.show(id)).messages).toMatchObject([
    { text: expect.stringContaining("My token is") },
    { status: "failed", error: { hint: expect.any(String) } },
  ]);
  await all(chats.regenerate(id));
  expect((await chats.show(id)).messages).toMatchObject([{ role: "user" }, { text: "There." }]);
  expect(filesHolding(acervo.dir, key)).toEqual([]);
});

test("a reply goes on without its reader, and another process can stop it", async () => {
  const { acervo, chats, say } = await consultancy([slow, "Next."]);
  const { id } = await chats.create();
  for await (const event of chats.send(id, { text: "Go on" })) if (event.type === "text") break;
  const last = async () => (await chats.show(id)).messages.at(-1);
  await expect.poll(last).toMatchObject({ text: expect.stringMatching(/word/) });
  await expect(say(id, "And?")).rejects.toMatchObject({ code: "conflict" });
  const stopped = (await chats.stop(id)).messages.at(-1);
  expect(stopped).toMatchObject({ status: "stopped", text: expect.stringMatching(/word/) });

  const draft = (heard) =>
    JSON.stringify({ heard, reply: { ...stopped, id: "x", status: "replying" } });
  writeFile(acervo.dir, `chats/${id}/reply.json`, draft(Date.now()));
  expect((await chats.stop(id)).messages.at(-1)).toMatchObject({ id: "x", status: "stopped" });
  writeFile(acervo.dir, `chats/${id}/reply.json`, draft(0).replace('"x"', '"y"'));
  expect(await last()).toMatchObject({ id: "y", status: "failed" });
  expect((await say(id, "And?")).text).toBe("Next.");
});

test("a shared link shows the words alone, forks with no brain, and can be revoked", async () => {
  const { chats, model, refs, say } = await consultancy([search("invoices")]);
  const words = "Run task:build early in the week [Note: not on holidays]";
  model.script.push(`${words} [${refs.acme}].`);
  const { id } = await chats.create({ brain: "acme" });
  await say(id, "When?");
  const { share } = await chats.share(id);
  const shared = await chats.shared(share);
  expect(shared.messages.map(({ text }) => text)).toEqual(["When?", `${words}.`]);
  const fork = await chats.forkShared(share);
  expect(JSON.stringify([shared, fork])).not.toMatch(/acme|Tuesday|invoices|memory:/);
  await expect(chats.shared(id)).rejects.toMatchObject({ code: "not_found" });
  await chats.unshare(id);
  expect((await chats.share(id)).share).not.toBe(share);
  await expect(chats.shared(share)).rejects.toMatchObject({ code: "not_found" });
});

test("deleting a chat takes its words and keeps what it saved", async () => {
  const saving = { calls: [{ name: "save", input: { text: "Acme pays within 30 days." } }] };
  const { acervo, chats, say } = await consultancy([saving, "Noted, zanzibar."]);
  const { id } = await chats.create({ brain: "acme" });
  const [{ ref }] = (await say(id, "Remember their terms")).saves;
  await acervo.review.decide({ accept: [ref] });
  expect((await chats.show(id)).messages[1].saves).toMatchObject([{ status: "confirmed" }]);
  await chats.delete(id);
  expect((await acervo.memories.show(ref)).status).toBe("confirmed");
  expect(filesHolding(acervo.dir, "zanzibar")).toEqual([]);
});

test("chats follow a renamed brain, and lose a deleted one for good", async () => {
  const { acervo, chats, say } = await consultancy(["Fine."]);
  const { id } = await chats.create({ brain: "acme" });
  await acervo.brains.rename("acme", "initech");
  expect((await chats.show(id)).brain).toBe("initech");
  await acervo.brains.delete("initech");
  await acervo.brains.create("initech");
  expect(await chats.show(id)).toMatchObject({ deletedBrain: "initech" });
  expect((await chats.show(id)).brain).toBeUndefined();
  expect((await chats.link(id, { brain: "globex" })).deletedBrain).toBeUndefined();
  removeFile(acervo.dir, "brains/globex");
  await acervo.sync();
  expect((await chats.show(id)).brain).toBeUndefined();
  await acervo.brains.create("globex");
  expect((await say(id, "Hi")).brain).toBeUndefined();
  expect(readFile(acervo.dir, `chats/${id}/chat.json`)).toContain('"deletedBrain": "globex"');
});

test("a damaged chat hides no other, and can be deleted", async () => {
  const { acervo, chats } = await consultancy([]);
  const [broken, whole] = [await chats.create(), await chats.create()];
  writeFile(acervo.dir, `chats/${broken.id}/chat.json`, "{");
  expect((await chats.list()).items.map(({ id }) => id)).toEqual([whole.id]);
  await expect(chats.show(broken.id)).rejects.toMatchObject({ code: "configuration" });
  expect(await chats.delete(broken.id)).toMatchObject({ removed: true });
});

test("a long chat is compacted, and history links the summary to the original words", async () => {
  const { acervo, chats, model, say } = await consultancy(({ body }) =>
    body.tools ? "Read." : "They spoke of a lighthouse.",
  );
  const { id } = await chats.create({ brain: "acme" });
  await say(id, `Opening remark. ${"the old stone wall ".repeat(700)}`);
  await say(id, `Second remark. ${"the old stone wall ".repeat(700)}`);
  await say(id, "So?");
  await say(id, "And then?");
  const last = sent(model.requests.at(-1));
  expect(last).toContain("lighthouse");
  expect(last).toContain("So?");
  expect(last).not.toContain("Opening remark");
  const chat = await chats.show(id);
  expect(chat.messages).toHaveLength(8);
  const { messages } = await acervo.history.show(chat.transcript);
  const summaries = messages.filter(({ speaker }) => speaker === "summary");
  expect(summaries).toHaveLength(1);
  expect(summaries[0].summarizes).toHaveLength(4);
  expect((await acervo.show(summaries[0].summarizes[0])).text).toContain("Opening remark");
});

test("acervo chat answers piped lines, and can be resumed", async () => {
  const { acervo, model } = await consultancy(["One.", "Two \u001b[2J.", "Three."]);
  const { run, json } = commandLine();
  const chat = ["--dir", acervo.dir, "chat"];
  const { stdout, stderr } = await run(chat, { input: "First\r\n\n/brain acme\nSecond" });
  expect(stdout).toMatch(/^One\.\nTwo .*\.\n$/);
  expect(stdout).not.toContain("\u001b");
  expect(model.requests.map((r) => sent(r).includes("Pinned for acme"))).toEqual([false, true]);
  const [, id] = /--resume (\w+)/.exec(stderr);
  const resumed = await json([...chat, "--resume", id], { input: "Third\n" });
  expect(resumed.messages.at(-1)).toMatchObject({ text: "Three.", brain: "acme" });
});

test("`chat --list` goes on past the first page of chats", async () => {
  const acervo = await openWorkspace();
  for (let count = 0; count < 51; count++) await acervo.chats.create();
  expect((await acervo.chats.list()).items.length).toBeLessThan(51);
  const { items } = await commandLine().json(["chat", "--list", "--dir", acervo.dir]);
  expect(items).toHaveLength(51);
});
