import { expect, it } from "vitest";
import { commandLine } from "../support/cli.js";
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

/** The command line, and the SDK on the same workspace for what happens behind its back. */
async function twoDoors() {
  const cli = commandLine();
  await cli.text(["kb", "create", "handbook"]);
  const refuses = async (command) => {
    const { code, stdout, stderr } = await cli.run(command);
    expect([code, stdout + stderr]).toEqual([4, expect.stringContaining("has changed")]);
  };
  return { cli, refuses, acervo: await openWorkspace({ dir: cli.dir, watch: false }) };
}

it("the command line promotes only what it last showed", async () => {
  const { cli, refuses, acervo } = await twoDoors();
  const { ref } = await acervo.as("bot").agents.remember({ text: "Deploy on Tuesday" });
  await cli.text(["show", ref]);
  await acervo.memories.edit(ref, { text: "Deploy on Friday" });
  await refuses(["agents", "promote", ref]);
  const [{ version }] = (await acervo.agents.show("bot")).memories;
  expect(version).toBe((await acervo.show(ref)).version);
  expect((await acervo.agents.promote(ref, { seen: { [ref]: version } })).brain).toBe("default");
});

it("moving a proposal is not reading it, and showing it gives what it replaces", async () => {
  const { cli, refuses, acervo } = await twoDoors();
  const old = await acervo.memories.add({ title: "Rate", text: "It is ninety." });
  const { ref } = await acervo.as("bot").memories.add({ text: "Eighty.", supersedes: old.ref });
  await cli.text(["review", "--list"]);
  await acervo.memories.edit(ref, { text: "Seventy." });
  await cli.text(["memories", "move", ref, "--category", "x"]);
  await refuses(["review", "--accept", ref]);
  expect(await cli.text(["show", ref])).toContain("It is ninety.");
  await cli.text(["memories", "move", ref, "--category", "y"]);
  expect(await cli.json(["memories", "confirm", ref])).toMatchObject({ status: "confirmed" });
});

it("the command line publishes only the draft that it showed, or its own edit", async () => {
  const { cli, refuses, acervo } = await twoDoors();
  const { articles } = acervo.brain("handbook");
  const { ref } = await articles.add({ title: "Refunds", text: "Never.", publish: true });
  await cli.text(["articles", "show", ref]);
  await articles.edit(ref, { text: "Always." });
  await refuses(["articles", "publish", ref]);
  await cli.text(["articles", "show", ref]);
  await cli.text(["articles", "edit", ref, "Sometimes."]);
  expect(await cli.json(["articles", "publish", ref])).toMatchObject({ text: "Sometimes." });
});

it("an edit of a brain's rights fails if the list that it began from has changed", async () => {
  const { brains } = await openWorkspace();
  await brains.create("acme", { reviewers: "admins" });
  const edit = (began) => brains.edit("acme", { reviewers: ["Bo"], base: { reviewers: began } });
  await expect(edit(["Ana"])).rejects.toMatchObject({ code: "conflict" });
  expect((await edit([])).reviewers).toEqual(["Bo"]);
});
