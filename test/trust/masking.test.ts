import { expect, test } from "vitest";
import { connect } from "../support/mcp.js";
import { openWorkspace, readFile, tempFolder, writeFile } from "../support/workspace.js";

const GUESS = "hunter2x9Zq";
const LINE = `The staging database has DB_PASSWORD=${GUESS}`;

test("a person's guessed secret is kept as typed, and no agent is given it", async () => {
  const person = await openWorkspace();
  const memory = await person.memories.add({ text: LINE, pin: true });
  const note = await person.notes.add({ title: "Staging", text: `# Access\n\n${LINE}\n` });
  await person.brains.edit("default", { description: LINE });
  expect((await person.show(memory.ref)).text).toBe(LINE);
  expect((await person.search({ query: "staging" })).hits[0].text).toContain(GUESS);

  const agent = person.as("coder");
  const event = { hook_event_name: "UserPromptSubmit", prompt: "What of the staging database?" };
  const { call } = await connect(person.dir);
  const given = [
    await agent.show(memory.ref),
    await agent.show(note.ref),
    await agent.search({ query: "staging" }),
    await agent.memories.list(),
    await agent.brains.show("default"),
    await agent.context({ query: "staging database" }),
    await agent.hook(event),
    await person.context({ query: "staging database" }),
    await call("search", { query: "staging" }),
    await call("read", { ref: note.ref }),
  ].map((result) => JSON.stringify(result).toLowerCase());
  for (const text of given) {
    expect(text).toContain("db_password=[redacted]");
    expect(text).not.toContain(GUESS.toLowerCase());
  }
});

test("a snippet that starts past the secret's name does not give its value away", async () => {
  const person = await openWorkspace();
  const text = (gap) =>
    `DB_PASSWORD=${GUESS} ${"and so on ".repeat(gap)}zebra ${"end ".repeat(99)}`;
  for (let gap = 0; gap < 30; gap++) await person.notes.add({ title: `N${gap}`, text: text(gap) });
  const { hits } = await person.as("coder").search({ query: "zebra", limit: 30 });
  expect(hits).toHaveLength(30);
  expect(JSON.stringify(hits)).not.toContain(GUESS.slice(-5));
});

test("a key in a file that was written by hand is masked too", async () => {
  const person = await openWorkspace();
  const key = ["ghp", "x7Qm".repeat(9)].join("_");
  writeFile(person.dir, "brains/default/notes/deploy.md", `Deploy with ${key} today.\n`);
  await person.sync();
  const [hit] = (await person.as("coder").search({ query: "deploy" })).hits;
  expect(hit.text).toBe("Deploy with [redacted] today.");
});

test("the model that makes vectors is given masked text", async () => {
  const seen = [];
  const vector = (text) => seen.push(text) && Float32Array.of(1, 0);
  const embedder = {
    id: "recorder",
    embedQuery: async (text) => vector(text),
    embedPassages: async (texts) => texts.map(vector),
  };
  const person = await openWorkspace({ dir: tempFolder(), embedder });
  await person.memories.add({ text: LINE });
  await person.search({ query: LINE });
  expect(seen.filter((text) => text.includes("DB_PASSWORD=[redacted]"))).toHaveLength(2);
  expect(seen.join()).not.toContain(GUESS);
});

test("an agent can quote and edit a masked note, and the person's words survive it", async () => {
  const person = await openWorkspace();
  const note = await person.notes.add({ title: "Staging", text: `${LINE}\nIt is in Oslo.` });
  const agent = person.as("coder");
  const { text } = await agent.show(note.ref);
  const evidence = [{ ref: note.ref, quote: text.split("\n")[0] }];
  const cited = await agent.memories.add({ text: "Staging has a password", evidence });
  expect(cited.evidence).toMatchObject([{ state: "verified" }]);

  const edit = { text: text.replace("Oslo", "Bergen"), base: { text } };
  const version = await agent.notes.edit(note.ref, edit);
  expect(version.text).not.toContain(GUESS);
  await person.review.decide({ accept: [version.ref] });
  expect((await person.show(note.ref)).text).toBe(`${LINE}\nIt is in Bergen.`);
});

test("so do the words that a person added to an agent's memory file", async () => {
  const person = await openWorkspace();
  const { memoryFiles } = person.as("coder");
  const path = "/memories/db.md";
  await memoryFiles.run({ command: "create", path, file_text: "It is in Oslo.\n" });
  const [file] = (await person.agents.show("coder")).memories;
  writeFile(person.dir, file.path, `${readFile(person.dir, file.path)}${LINE}\n`);
  await person.sync();
  const edit = { command: "str_replace", path, old_str: "Oslo", new_str: "Bergen" };
  expect((await memoryFiles.run(edit)).text).not.toContain(GUESS);
  expect(readFile(person.dir, file.path)).toContain(`It is in Bergen.\n${LINE}`);
});

test("an agent's export carries a person's guessed secret only if they say so", async () => {
  const person = await openWorkspace();
  await person.agents.remember({ text: LINE, agent: "coder" });
  expect((await person.agents.export("coder")).content).not.toContain(GUESS);
  const { content } = await person.agents.export("coder", { secrets: "keep" });
  const elsewhere = await openWorkspace();
  await elsewhere.agents.import({ content });
  expect((await elsewhere.agents.show("coder")).memories).toMatchObject([{ text: LINE }]);
});
