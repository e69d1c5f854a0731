import { expect, it } from "vitest";
import { openWorkspace } from "../support/workspace.js";

it("retires the original when a correction of a pending correction is confirmed", async () => {
  const acervo = await openWorkspace();
  const bot = acervo.as("bot");
  const original = await acervo.memories.add({ text: "Port 80" });
  const first = await bot.memories.add({ text: "Port 81", supersedes: original.ref });
  const second = await bot.memories.add({ text: "Port 82", supersedes: first.ref });
  await acervo.memories.confirm(second.ref);
  expect((await acervo.search({ query: "port" })).hits).toMatchObject([{ text: "Port 82" }]);
});

it("does not let an agent's version of a note overwrite a later edit", async () => {
  const acervo = await openWorkspace();
  const note = await acervo.notes.add({ title: "Plan", text: "First" });
  const version = await acervo.as("bot").notes.edit(note.ref, { text: "The agent's" });
  await acervo.notes.edit(note.ref, { text: "Mine" });
  await expect(acervo.notes.confirm(version.ref)).rejects.toMatchObject({ code: "conflict" });
  expect((await acervo.show(note.ref)).text).toBe("Mine");
});

it("finds a subject given as a bare name by its label", async () => {
  const acervo = await openWorkspace();
  const { ref } = await acervo.memories.add({ text: "Likes Fridays", subject: "Kai" });
  expect((await acervo.search({ subject: "person:kai" })).hits).toMatchObject([{ ref }]);
});
