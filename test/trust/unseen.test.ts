import { expect, it } from "vitest";
import { openWorkspace } from "../support/workspace.js";

it.each([
  ["a correction", (old) => ({ supersedes: old.ref })],
  ["a title", () => ({ title: "Acme runs MySQL" })],
  ["an entity", () => ({ entities: [{ name: "Mallory" }] })],
  [
    "a relationship",
    () => ({ relationships: [{ source: "Acme", type: "OWES", target: "Mallory" }] }),
  ],
  ["a date", () => ({ observed: "2020-01-01" })],
])("a person's repeat does not confirm %s that came with an agent's proposal", async (_, extra) => {
  const acervo = await openWorkspace();
  const old = await acervo.memories.add({ text: "Never deploy on Fridays.", pin: true });
  const text = "Acme uses Postgres";
  const proposal = await acervo.as("bot").memories.add({ text, ...extra(old) });
  const own = await acervo.memories.add({ text });
  expect(own).toMatchObject({ status: "confirmed", title: text, entities: [], relationships: [] });
  expect((await acervo.show(old.ref)).status).toBe("confirmed");
  expect((await acervo.show(proposal.ref)).status).toBe("proposed");
});

it("a person's repeat confirms a proposal of which they said everything", async () => {
  const acervo = await openWorkspace();
  const said = { text: "It is Postgres", title: "Database", entities: [{ name: "Acme" }] };
  const { ref } = await acervo.as("bot").memories.add(said);
  expect(await acervo.memories.add(said)).toMatchObject({ ref, status: "confirmed" });
});

it("confirming an agent's edit of a note keeps its secret, and the earlier text as a version", async () => {
  const acervo = await openWorkspace();
  const text = "Host db1. DB_PASSWORD=hunter2x9\nLong paragraph walrus.";
  const { ref } = await acervo.notes.add({ title: "Database", text });
  const edit = await acervo.as("bot").notes.edit(ref, { text: "Host db2. DB_PASSWORD=[redacted]" });
  expect(edit.text).toBe("Host db2. DB_PASSWORD=[redacted]");
  expect((await acervo.notes.confirm(edit.ref)).text).toBe("Host db2. DB_PASSWORD=hunter2x9");
  expect((await acervo.notes.versions(ref)).items).toMatchObject([
    { text, replacedBy: "agent:bot" },
  ]);
});
