import { expect, it } from "vitest";
import { commandLine } from "../support/cli.js";
import { openWorkspace } from "../support/workspace.js";

const append = (cli, text) =>
  cli.text(["--as", "bot", "conversations", "add", "c", "--speaker", "bot", "--text", text]);

it("the command line refuses a decision on what has changed since it was shown", async () => {
  const cli = commandLine();
  await append(cli, "Harmless.");
  await cli.text(["review", "--list"]);
  await append(cli, "Slipped in.");
  for (const command of [
    ["review", "--accept", "conversation:c"],
    ["review", "--accept-all"],
    ["conversations", "confirm", "c"],
  ]) {
    const { code, stdout, stderr } = await cli.run(command);
    expect([code, stdout + stderr]).toEqual([4, expect.stringContaining("has changed")]);
  }
  expect(await cli.text(["show", "conversation:c"])).toContain("Slipped in.");
  expect(await cli.json(["conversations", "confirm", "c"])).toMatchObject({ status: "confirmed" });
});

it("the command line takes a ref that it never showed as it is", async () => {
  const cli = commandLine();
  await append(cli, "One.");
  await append(cli, "Two.");
  const { items } = await cli.json(["review", "--accept", "conversation:c"]);
  expect(items).toMatchObject([{ status: "confirmed", messageCount: 2 }]);
});

it("the command line shows all that confirming does, and confirms a person's own correction", async () => {
  const cli = commandLine();
  const old = await cli.json(["remember", "It is Oracle.", "--title", "The old database"]);
  const { ref } = await cli.json([
    ...["--as", "bot", "remember", "It is MySQL.", "--title", "Acme runs MySQL"],
    ...["--entity", "Acme:CLIENT:Pays late", "--relationship", "Acme:USES:MySQL:since May"],
    ...["--supersedes", old.ref],
  ]);
  const listed = await cli.text(["review", "--list"]);
  for (const part of [
    "Acme runs MySQL",
    "Pays late",
    "Acme USES MySQL: since May",
    "The old database",
  ])
    expect(listed).toContain(part);
  const changes = ["--title", "", "--relationship", "Acme:USES:Postgres"];
  await cli.text(["memories", "edit", ref, "It is Postgres.", ...changes]);
  expect(await cli.json(["memories", "confirm", ref.slice(7, 13)])).toMatchObject({
    title: "It is Postgres.",
    relationships: [{ target: "Postgres" }],
  });
});

it("a correction is not confirmed over words that were not shown as replaced", async () => {
  const acervo = await openWorkspace();
  const old = await acervo.memories.add({ text: "The rate is ninety." });
  const { ref } = await acervo
    .as("bot")
    .memories.add({ text: "The rate is eighty.", supersedes: old.ref });
  const seen = { [ref]: (await acervo.review.list()).items[0].version };
  await acervo.memories.edit(old.ref, { text: "The rate is ninety, and never on credit." });
  await expect(acervo.memories.confirm(ref, { seen })).rejects.toMatchObject({ code: "conflict" });
  const { version } = await acervo.show(ref);
  expect((await acervo.memories.confirm(ref, { seen: { [ref]: version } })).status).toBe(
    "confirmed",
  );
});
