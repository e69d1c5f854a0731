import { expect, test } from "vitest";
import { chatServer } from "../support/chat-server.js";
import { openWorkspace } from "../support/workspace.js";

const said = (...texts) => texts.map((text) => ({ speaker: "user", text }));
const inForce = async (user) =>
  (await user.memories.list()).items
    .filter(({ status }) => status === "confirmed")
    .map(({ text }) => text)
    .sort();

test("what a user says of themselves is kept at once with its evidence, and the rest is not", async () => {
  const kai = (await openWorkspace({ vectors: true })).user("kai");
  const messages = [
    ...said(
      "Hello there, nice to meet you. I'm allergic to peanuts. What should I cook?",
      "I'm wondering about the weather.",
      "Vivo en Sevilla.",
    ),
    { speaker: "assistant", text: "I am a big fan of curry." },
  ];
  const { captured } = await kai.conversations.add({ id: "1", messages });
  expect(captured.map(({ text }) => text)).toEqual([
    "I'm allergic to peanuts.",
    "Vivo en Sevilla.",
  ]);
  expect(await kai.show(captured[0].ref)).toMatchObject({
    status: "confirmed",
    evidence: [{ quote: "I'm allergic to peanuts." }],
  });
  expect((await kai.review.list()).items).toEqual([]);

  expect((await kai.conversations.add({ id: "2", messages })).captured).toEqual([]);
  await kai.conversations.add({
    id: "3",
    messages: said("I play the oboe and I love it. I own a boat."),
    capture: false,
  });
  expect(await inForce(kai)).toHaveLength(2);
});

test("a repeat is stored once, and an update goes before what it updates", async () => {
  const kai = (await openWorkspace({ vectors: true })).user("kai");
  const first = await kai.memories.add({ text: "I live in Lisbon." });
  expect(await kai.memories.add({ text: "I live in Lisbon" })).toMatchObject({
    ref: first.ref,
    duplicate: true,
  });
  await kai.memories.add({ text: "I now live in Porto." });
  await kai.sync();
  expect((await kai.search({ query: "Where do I live?" })).hits[0].text).toBe(
    "I now live in Porto.",
  );
  const { text } = await kai.context();
  expect(text).toContain("(earlier, may no longer hold) I live in Lisbon.");
  expect(text).not.toContain("Left out");
});

test("a chat model distils a conversation, and without one its statements are still kept", async () => {
  const acervo = await openWorkspace();
  const messages = said("I live in Porto, since the move.");
  expect(
    await acervo.user("mo").conversations.add({ id: "1", messages, distill: true }),
  ).toMatchObject({
    captured: [{ text: "I live in Porto, since the move." }],
    warnings: [expect.stringContaining("no chat model")],
  });

  const memories = [
    { text: "The user lives in Porto.", quote: "I live in Porto" },
    { text: "The user is rich.", quote: "I have millions" },
  ];
  const model = await chatServer([JSON.stringify({ memories })]);
  await acervo.config.set("chat.model", "scripted");
  await acervo.config.set("chat.url", `${model.url}/v1`);
  await acervo.user("kai").conversations.add({ id: "1", messages, distill: true });
  expect(await inForce(acervo.user("kai"))).toEqual(["The user lives in Porto."]);
  await expect(acervo.conversations.add({ id: "1", messages, distill: true })).rejects.toThrow(
    /application's user/,
  );
});
