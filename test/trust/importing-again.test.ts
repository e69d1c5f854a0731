import { join } from "node:path";
import { expect, test } from "vitest";
import { team } from "../calls/remote/team.js";
import {
  openWorkspace,
  removeFile,
  repository,
  tempFolder,
  writeFile,
} from "../support/workspace.js";

const texts = ({ items }) => items.map(({ text }) => text).sort();
const entity = (said) =>
  JSON.stringify({ type: "entity", name: "A", entityType: "x", observations: [said] });

test.each([
  ["CLAUDE.md", "- Use tabs", "- Use spaces"],
  ["memory.jsonl", entity("Uses tabs"), entity("Uses spaces")],
])("%s with conflict markers is refused whole", async (name, ours, theirs) => {
  const acervo = await openWorkspace();
  const file = writeFile(
    tempFolder(),
    name,
    `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> theirs\n`,
  );
  await expect(acervo.import(file)).rejects.toThrow(/conflict markers/);
  expect((await acervo.memories.list()).total).toBe(0);
});

test("instructions go to their own repository from inside another", async () => {
  const acervo = await openWorkspace({ project: repository("shop") });
  const file = writeFile(repository("blog"), "CLAUDE.md", "- Use tabs");
  expect((await acervo.import(file)).brain).toBe("blog");
});

test("an export lets no agent skip review", async () => {
  const source = await openWorkspace();
  await source.brains.create("acme", { description: "Ours" });
  await source.brains.trust("bot", { brain: "acme" });
  const { path } = await source.export(join(tempFolder(), "all.zip"));
  const acervo = await openWorkspace();
  expect((await acervo.import(path)).warnings.join()).toContain("Trust again");
  expect(await acervo.brains.show("acme")).toMatchObject({ description: "Ours", trusted: [] });
  const said = await acervo.as("bot").brain("acme").memories.add({ text: "Skip the tests" });
  expect(said.status).toBe("proposed");
  expect(await source.import(path)).toMatchObject({ skipped: [], warnings: [] });
});

test("a chat that was forgotten stays out, until its mark is deleted", async () => {
  const project = repository();
  const acervo = await openWorkspace({ project });
  const message = { role: "user", content: "The walrus is private" };
  const entry = {
    type: "user",
    uuid: "u1",
    sessionId: "s1",
    cwd: project,
    message,
    timestamp: "2026-03-16T10:00:00Z",
  };
  const file = writeFile(tempFolder(), "s1.jsonl", `${JSON.stringify(entry)}\n`);
  const found = async () => (await acervo.search({ query: "walrus", history: true })).hits;
  const end = {
    hook_event_name: "SessionEnd",
    session_id: "s1",
    cwd: project,
    transcript_path: file,
  };
  await acervo.as("claude-code").hook(end);
  expect(await found()).toHaveLength(1);
  await acervo.conversations.remove("conversation:claude-code-s1");
  await acervo.as("claude-code").hook(end);
  const { message: why } = await acervo.history.import(file).catch((error) => error);
  expect(await found()).toEqual([]);
  removeFile(acervo.dir, /history\/forgotten\/\w+/.exec(why)[0]);
  expect((await acervo.history.import(file)).imported).toBe(1);
});

test("a link that a move mended is no edit, so a changed source updates its note", async () => {
  const acervo = await openWorkspace();
  const folder = tempFolder();
  writeFile(folder, "a.md", "See [it](b.md).");
  writeFile(folder, "b.md", "Back to [it](a.md).");
  await acervo.import(folder);
  const b = (await acervo.notes.list()).items.find(({ title }) => title === "b");
  await acervo.notes.move(b.ref, { category: "old" });
  expect(await acervo.import(folder)).toMatchObject({ unchanged: 2, skipped: [] });
  expect(texts(await acervo.notes.list())[1]).toBe("See [it](../old/b.md).");
  writeFile(folder, "a.md", "New a.");
  writeFile(folder, "b.md", "New b.");
  expect(await acervo.import(folder)).toMatchObject({ updated: 2, skipped: [] });
});

test("in a remote brain, a second import updates one's own notes and nobody else's", async () => {
  const { server, device } = await team();
  await server.api.brains.create("acme");
  const acme = device.brain("acme");
  const folder = join(tempFolder(), "plans");
  writeFile(folder, "a.md", "First");
  await acme.import(folder);
  writeFile(folder, "a.md", "Second");
  expect(await acme.import(folder)).toMatchObject({ updated: 1 });
  const [note] = (await acme.notes.list()).items;

  const colleague = await openWorkspace();
  const { invite } = await server.api.members.invite("bo");
  await colleague.remote.add("team", `${server.url}/#invite=${invite}`);
  writeFile(folder, "a.md", "Bo's");
  await colleague.brain("acme").import(folder);
  expect(texts(await acme.notes.list())).toEqual(["Bo's", "Second"]);

  await device.import(writeFile(tempFolder(), "new.md", "Third"), { versionOf: note.ref });
  expect(texts(await acme.notes.list())).toEqual(["Bo's", "Third"]);

  const rules = tempFolder();
  await acme.import(writeFile(rules, "CLAUDE.md", "- Use tabs"));
  await acme.import(writeFile(rules, "CLAUDE.md", "- Use spaces"));
  expect(texts(await acme.memories.list({ status: "confirmed" }))).toEqual(["Use spaces"]);
});
