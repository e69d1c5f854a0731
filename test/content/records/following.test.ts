import { expect, test } from "vitest";
import { openWorkspace } from "../../support/workspace.js";

test.each([
  ["The port is 9090.", "verified"],
  ["The port is 7070.", "changed"],
  ["Our port is 8080.", "changed"],
])("an edit to %j leaves the evidence %s", async (text, state) => {
  const acervo = await openWorkspace();
  const quote = "The API port is 8080.";
  const note = await acervo.notes.add({ title: "Ports", text: quote });
  const { ref } = await acervo.memories.add({
    text: "The port is 8080.",
    evidence: [{ ref: note.ref, quote }],
  });
  await acervo.notes.edit(note.ref, { text: "The API port is 9090." });
  expect((await acervo.memories.edit(ref, { text })).evidence).toMatchObject([{ state }]);
});

test.each([
  [{ tags: ["pets"] }, "superseded"],
  [{ kind: "preference" }, "confirmed"],
  [{ title: "Naps" }, "confirmed"],
  [{ metadata: { room: 1 } }, "confirmed"],
])(
  "a repeat with %j is %s once it is moved, so that nothing of it is lost",
  async (fields, status) => {
    const acervo = await openWorkspace();
    await acervo.brains.create("home");
    const held = await acervo.brain("home").memories.add({ text: "Cats nap." });
    const { ref } = await acervo.memories.add({ text: "Cats nap.", ...fields });
    expect((await acervo.move(ref, { brain: "home" })).status).toBe(status);
    expect((await acervo.show(held.ref)).tags).toEqual(fields.tags ?? []);
  },
);
