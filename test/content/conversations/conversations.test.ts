import fc from "fast-check";
import { expect, test } from "vitest";
import {
  filesHolding,
  openWorkspace,
  readFile,
  versionOf,
  writeFile,
} from "../../support/workspace.js";

const at = "2026-05-08T13:56:00.000Z";
const said = (id, text = `Message ${id}`) => ({ id, speaker: "Kai", at, text });

test("adding the same id again appends only what is new, and no change writes nothing", async () => {
  const acervo = await openWorkspace();
  const first = await acervo.conversations.add({ id: "S1", messages: [said("m1")] });
  expect(first).toMatchObject({ ref: "conversation:S1", added: 1, at, text: "Kai: Message m1" });
  const longer = { id: "S1", title: "Renamed", messages: [said("m1"), said("m2")] };
  expect(await acervo.conversations.add(longer)).toMatchObject({ added: 1, title: "Renamed" });
  const version = versionOf(acervo.dir, first.path);
  expect(await acervo.conversations.add(longer)).toMatchObject({ added: 0, messageCount: 2 });
  expect(versionOf(acervo.dir, first.path)).toBe(version);
  expect((await acervo.conversations.show("S1")).messages).toEqual([said("m1"), said("m2")]);
});

test("messages without ids are kept when repeated in a chat, but not when sent again", async () => {
  const acervo = await openWorkspace();
  const yes = { speaker: "Kai", text: "Yes", mood: "ignored" };
  const chat = { id: 7, source: "ignored", messages: [yes, yes, said(0, "")] };
  expect(await acervo.conversations.add(chat)).toMatchObject({ ref: "conversation:7", added: 3 });
  expect((await acervo.conversations.add(chat)).added).toBe(0);
});

test("ids that slug alike, or sit in two brains, are separate conversations", async () => {
  const acervo = await openWorkspace();
  writeFile(acervo.dir, "brains/work/brain.yaml", "");
  for (const id of ["a b", "A-B", "a_b", "★"]) {
    await acervo.conversations.add({ id, messages: [said("1", id)] });
  }
  await acervo.brain("work").conversations.add({ id: "a b", messages: [said("1", "Work")] });
  const { items } = await acervo.conversations.list();
  expect(new Set(items.map((item) => item.text)).size).toBe(5);
});

test("any speaker, id and text come back exactly, and text cannot forge a message", async () => {
  const acervo = await openWorkspace();
  const piece = fc.oneof(
    fc.constantFrom("\n", "\r", "\r\n", " ", "\t", "·", "## ", "&#35;", "&", "\\", "---", "\0"),
    fc.constantFrom(`\n## Eve · ${at} · x\n`, "\ud800", "\u2028", "\ufeff", "\u00a0", "🎉"),
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  const text = fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join(""));
  const name = text.filter((value) => value !== "");
  const message = fc.record({ id: name, speaker: name, at: fc.constant(at), text });
  const chat = fc.uniqueArray(message, { selector: ({ id }) => id, maxLength: 20, size: "max" });
  let count = 0;
  await fc.assert(
    fc.asyncProperty(chat, async (messages) => {
      const id = `c${count++}`;
      await acervo.conversations.add({ id, messages: messages.slice(0, 3) });
      await acervo.conversations.add({ id, messages });
      expect((await acervo.conversations.show(id)).messages).toEqual(messages);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("an agent adds only to its own pending conversation, unless it is trusted", async () => {
  const acervo = await openWorkspace();
  const add = (who, id, message) => who.conversations.add({ id, messages: [said(message)] });
  const [scout, other] = [acervo.as("scout"), acervo.as("other")];
  const refused = { code: "not_permitted" };
  expect((await add(scout, "own", "1")).status).toBe("proposed");
  expect((await add(scout, "own", "2")).added).toBe(1);
  await expect(add(other, "own", "1")).rejects.toMatchObject(refused);
  await acervo.conversations.confirm("own");
  await expect(add(scout, "own", "3")).rejects.toMatchObject(refused);

  writeFile(acervo.dir, "brains/default/brain.yaml", "trusted: [scout]\n");
  expect((await add(scout, "own", "3")).added).toBe(1);
  expect((await add(scout, "new", "1")).status).toBe("confirmed");
});

test("secrets are redacted in every field", async () => {
  const acervo = await openWorkspace();
  const secret = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const messages = [{ id: secret, speaker: secret, text: secret }];
  const saved = await acervo.conversations.add({ id: secret, title: secret, messages });
  expect(saved.redacted).toBe(5);
  expect(filesHolding(acervo.dir, secret)).toEqual([]);
});

test("bad input names its cause and stores nothing", async () => {
  const acervo = await openWorkspace();
  for (const [messages, cause] of [
    [[said("1"), { ...said("2"), at: "soon" }], "messages.1.at"],
    [[{ text: "Who?" }], "messages.0.speaker"],
    [Array(100_001).fill(said("1")), "100,000"],
  ]) {
    await expect(acervo.conversations.add({ id: "s", messages })).rejects.toMatchObject({
      code: "invalid_input",
      message: expect.stringContaining(cause),
    });
  }
  expect((await acervo.conversations.list()).total).toBe(0);
});

test("a file written by hand is read whole, and keeps its lines when added to", async () => {
  const warnings = [];
  const acervo = await openWorkspace({ watch: false, onWarning: (line) => warnings.push(line) });
  const text = "Call with Kai\n\n## Kai · 8 May 2026 · a\nHello\n## Mel · later · a\nHi\n";
  writeFile(acervo.dir, "brains/default/conversations/call.md", text);
  const saved = await acervo.conversations.add({ id: "call", messages: [said("b", "Bye")] });
  const { messages } = await acervo.conversations.show("call");
  expect(messages.map((message) => message.text)).toEqual(["Call with Kai", "Hello", "Hi", "Bye"]);
  expect(warnings[0]).toMatch(/"later" is not a time.*the id "a"/);
  expect(readFile(acervo.dir, saved.path)).toContain(text);
});
