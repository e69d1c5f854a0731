import { join } from "node:path";
import { expect, test } from "vitest";
import { team } from "../calls/remote/team.js";
import { chatServer } from "../support/chat-server.js";
import { commandLine } from "../support/cli.js";
import { onPostgres } from "../support/database.js";
import { filesHolding, openWorkspace, tempFolder, writeFile } from "../support/workspace.js";

const KEY = ["ghp", "x7Qm".repeat(9)].join("_");
const HEAD = "| User | Password |\n|---|---|\n";
const ROW = "| ana | Lluvia77x |";

async function quoting(quote = ROW) {
  const person = await openWorkspace();
  await person.brains.create("acme");
  const note = await person.notes.add({ title: "Logins", text: HEAD + ROW });
  const evidence = [{ ref: note.ref, quote }];
  const memory = await person.brain("acme").memories.add({ text: "Ana has a login", evidence });
  return { person, note, memory, agent: person.as("coder") };
}

test("no model is given a secret whose table's head is in another passage", async () => {
  const seen = [];
  const vector = (text) => seen.push(text) && Float32Array.of(1, 0);
  const embedder = {
    id: "recorder",
    embedQuery: async (text) => vector(text),
    embedPassages: async (texts) => texts.map(vector),
  };
  const person = await openWorkspace({ dir: tempFolder(), embedder });
  const rows = Array.from({ length: 200 }, (_, n) => `| user${n} | Lluvia${n}x77 |\n`);
  await person.notes.add({ title: "Logins", text: HEAD + rows.join("") });
  await person.sync();
  const chat = await chatServer(() => '{"entities":[],"relationships":[]}');
  const settings = { provider: "openai", model: "small", url: `${chat.url}/v1` };
  for (const [key, value] of Object.entries(settings))
    await person.config.set(`chat.${key}`, value);
  await person.graph.extract();
  for (const sent of [seen.join(), JSON.stringify(chat.requests)]) {
    expect(sent).toContain("| user199 | [redacted] |");
    expect(sent).not.toContain("Lluvia");
  }
});

test.each([ROW, "ana  |  Lluvia77x", "| ana | Lluvia7"])(
  "the quote %s is masked as its source is",
  async (quote) => {
    const { person, memory, agent } = await quoting(quote);
    expect((await person.show(memory.ref)).evidence[0].quote).toBe(quote);
    for (const given of [await agent.show(memory.ref), await agent.search({ query: "login" })]) {
      expect(JSON.stringify(given)).toMatch(/"quote":"[^"]*ana +\| +\[redacted\]/);
      expect(JSON.stringify(given)).not.toContain("Lluvia");
    }
  },
);

test("an export asks about a secret in a quote whose source stays behind", async () => {
  const { person, memory } = await quoting();
  const acme = person.brain("acme");
  expect((await acme.transfers.secrets()).items).toMatchObject([{ value: "Lluvia77x" }]);
  for (const [secrets, quote] of [
    ["keep", ROW],
    ["redact", "| ana | [redacted] |"],
  ]) {
    const other = await openWorkspace();
    await other.import((await acme.export(join(tempFolder(), "acme.zip"), { secrets })).path);
    expect((await other.show(memory.ref)).evidence[0].quote).toBe(quote);
  }
});

test("an agent gets no quote of what was taken out of a note, or forgotten with it", async () => {
  const { person, note, memory, agent } = await quoting();
  await person.notes.edit(note.ref, { text: "They are in the vault." });
  expect((await agent.show(memory.ref)).evidence).toEqual([{ ref: note.ref, state: "changed" }]);
  await person.notes.remove(note.ref);
  expect((await agent.show(memory.ref)).evidence).toEqual([{ ref: note.ref, state: "missing" }]);
  expect((await person.show(memory.ref)).evidence[0].quote).toBe(ROW);
});

test("a key in a text attachment is redacted", async () => {
  const person = await openWorkspace();
  const folder = tempFolder();
  writeFile(folder, "deploy.md", "Run [it](deploy.sh).");
  writeFile(folder, "deploy.sh", `login ${KEY}\r\n`);
  expect(await person.import(folder)).toMatchObject({ attachments: 1, redacted: 1 });
  const [note] = (await person.notes.list()).items;
  const { bytes } = await person.attachment(note.ref, "deploy.sh");
  expect(Buffer.from(bytes).toString()).toBe("login [redacted]\r\n");
  expect(filesHolding(person.dir, KEY)).toEqual([]);
});

test("a search sends no secret to a remote", async () => {
  const { device, wire } = await team();
  await device.search({ query: `why does ${KEY} fail DB_PASSWORD=hunter2x9` });
  expect(wire.sent).toContain("why does [redacted] fail DB_PASSWORD=[redacted]");
  expect(wire.sent).not.toMatch(/ghp_|hunter2x9/);
});

test.skipIf(onPostgres)(
  "a found workspace reads only the folders that this user added",
  async () => {
    const cli = commandLine();
    const diary = join(cli.home, "diary");
    writeFile(diary, "today.md", "The walrus is private.");
    writeFile(cli.cwd, "docs/a.md", "The walrus is public.");
    writeFile(cli.cwd, "acervo.yaml", "");
    writeFile(cli.cwd, "brains/default/folders.yaml", `~/diary: auto\n${cli.cwd}/docs: auto\n`);
    const env = { XDG_STATE_HOME: tempFolder() };
    const { stdout, stderr } = await cli.run(["search", "walrus"], { env });
    expect(stdout).toContain("public");
    expect(stdout).not.toContain("private");
    expect(stderr).toContain("acervo folders add");
    await cli.text(["folders", "add", diary, "--yes"], { env });
    expect(await cli.text(["search", "walrus"], { env })).toContain("private");
  },
);

test("an agent's export holds no path of the machine, which still knows its project", async () => {
  const project = tempFolder();
  writeFile(project, ".git/config", `[remote "origin"]\nurl = ${project}/upstream\n`);
  writeFile(project, "a.md", "Use tabs.");
  const person = await openWorkspace({ project });
  await person.as("coder").agents.remember({ text: "Use tabs", evidence: ["file:a.md"] });
  const { content } = await person.agents.export("coder");
  expect(content).not.toContain(project);
  const other = await openWorkspace({ project });
  expect((await other.agents.import({ content })).warnings).toEqual([]);
  const { memories } = await other.agents.show("coder");
  expect(memories).toMatchObject([{ project, evidence: [{ state: "verified" }] }]);
});
