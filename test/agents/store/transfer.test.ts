import { rmSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { commandLine } from "../../support/cli.js";
import { git, openWorkspace, repository, writeFile } from "../../support/workspace.js";
import { atWork, codeOf, found, rejected } from "./support.js";

function clone(remote) {
  const folder = repository();
  git(folder, "remote", "add", "origin", remote);
  return folder;
}

test("an export merges into another machine's clone, once, with later decisions", async () => {
  const here = await atWork(clone("https://kai:hunter2@example.com/acme/app.git"));
  await here.coder.agents.remember({ text: "Billing runs on Postgres 16", tags: ["db"] });
  await here.coder.agents.remember({ text: "Tests take four minutes" });
  const { lesson } = await rejected(here.person);
  const { content } = await here.person.agents.export("coder");
  await here.person.lessons.retire(lesson.ref);
  const later = await here.person.agents.export("coder");
  expect(content).not.toContain("hunter2");
  rmSync(here.project, { recursive: true });

  const { person, coder } = await atWork(clone("git@example.com:acme/app"));
  await coder.agents.remember({ text: "tests take four minutes." });
  const report = await person.agents.import({ content });
  expect(report).toMatchObject({ imported: 2, unchanged: 1, skipped: [], warnings: [] });
  expect(await found(coder, "billing", { tags: ["db"] })).toHaveLength(1);
  expect((await coder.lessons.show(lesson.ref)).evidence[0].state).toBe("external");
  expect(await person.agents.import({ content: later.content })).toMatchObject({ updated: 1 });
  expect(await person.agents.import({ content })).toMatchObject({ imported: 0, unchanged: 3 });
  expect((await coder.lessons.list()).total).toBe(0);
});

test("a project that is not here is reported, and can be placed afterwards", async () => {
  const here = await atWork();
  await here.coder.agents.remember({ text: "Billing runs on Postgres 16" });
  const { content } = await here.person.agents.export("coder");
  rmSync(here.project, { recursive: true });
  const { person, coder, project } = await atWork();
  expect((await person.agents.import({ content })).warnings[0]).toContain(
    "name that project's folder",
  );
  const cli = commandLine();
  writeFile(cli.cwd, "coder.json", content);
  const { stdout, stderr } = await cli.run(["agents", "import", "coder.json"]);
  expect((stdout + stderr).match(/--project/g)).toHaveLength(1);
  expect(await found(coder, "billing")).toEqual([]);
  await person.agents.import({ content }, { projects: { [here.project]: project } });
  expect(await found(coder, "billing")).toHaveLength(1);
});

test("a bad entry is skipped, and a file of another kind is refused", async () => {
  const { person, coder } = await atWork();
  await coder.agents.remember({ text: "Facturación" });
  const file = JSON.parse((await person.agents.export("coder")).content);
  file.memories[0].confidence = "0.5";
  file.memories.push({ ...file.memories[0], id: "other", text: "B", category: "../../x" }, 7);
  const content = Buffer.from(`\ufeff${JSON.stringify(file)}`, "utf16le");
  const report = await person.agents.import({ content }, { agent: "twin" });
  expect(report.skipped.map(({ path }) => path)).toEqual(["memories[1]", "memories[2]"]);
  expect((await person.agents.show("twin")).memories).toMatchObject([
    { text: "Facturación", confidence: 0.5 },
  ]);
  expect((await person.status()).index.problems).toEqual([]);
  for (const bad of ["", "null", "[]", JSON.stringify({ ...file, version: 2 })]) {
    expect(await codeOf(person.agents.import({ content: bad }))).toBe("invalid_input");
  }
  expect(await codeOf(coder.agents.import({ content }))).toBe("not_permitted");
});

test("any text comes through an export unchanged", async () => {
  const [from, to] = [await openWorkspace(), await openWorkspace()];
  const texts = fc.string({ unit: "grapheme", minLength: 1 }).filter((text) => /\S/.test(text));
  for (const text of fc.sample(texts, { seed: 6, numRuns: 25 })) {
    await from.agents.remember({ text, agent: "coder" });
  }
  await to.agents.import({ content: (await from.agents.export("coder")).content });
  const known = async (acervo) =>
    (await acervo.agents.show("coder")).memories.map(({ ref, text }) => ref + text).sort();
  expect(await known(to)).toEqual(await known(from));
});
