import Anthropic from "@anthropic-ai/sdk";
import { betaMemoryTool } from "@anthropic-ai/sdk/helpers/beta/memory";
import { BetaLocalFilesystemMemoryTool } from "@anthropic-ai/sdk/tools/memory/node";
import { memoryHandlers } from "acervo/anthropic-memory";
import fc from "fast-check";
import { expect, test } from "vitest";
import { chatServer } from "../../support/chat-server.js";
import {
  filesHolding,
  openWorkspace,
  readFile,
  repository,
  tempFolder,
  writeFile,
} from "../../support/workspace.js";

const NOTES = "/memories/notes.txt";
const view = (path, view_range) => ({ command: "view", path, view_range });
const create = (path, file_text) => ({ command: "create", path, file_text });
const replace = (path, old_str, new_str) => ({ command: "str_replace", path, old_str, new_str });
const insert = (path, insert_line, insert_text) => ({
  command: "insert",
  path,
  insert_line,
  insert_text,
});
const remove = (path) => ({ command: "delete", path });
const rename = (old_path, new_path) => ({ command: "rename", old_path, new_path });

const runner = (handlers) => (command) =>
  handlers[command.command](command).catch((error) => `Error: ${error.message}`);

async function setUp({ agent = "bot", ...options } = {}) {
  const acervo = await openWorkspace({ project: tempFolder(), ...options });
  const handlers = memoryHandlers(acervo, { agent });
  const hits = async (query) => (await acervo.as(agent).search({ query })).hits;
  return { acervo, handlers, run: runner(handlers), hits };
}

test.each([false, true])("the SDK's tool runner keeps files (stream: %s)", async (stream) => {
  const { handlers } = await setUp();
  const turn = (...inputs) => ({ calls: inputs.map((input) => ({ name: "memory", input })) });
  const { url, requests } = await chatServer([
    turn(view("/memories")),
    turn(create(NOTES, "Blue\n"), insert(NOTES, 0, "Colour:\n"), view(NOTES), create(NOTES, "")),
    "Noted.",
  ]);
  const client = new Anthropic({ baseURL: url, apiKey: "test" });
  const last = await client.beta.messages.toolRunner({
    model: "small",
    max_tokens: 99,
    stream,
    tools: [betaMemoryTool(handlers)],
    messages: [{ role: "user", content: "I like blue." }],
  });
  expect(last.content).toMatchObject([{ text: "Noted." }]);
  expect(requests[0].body.tools).toEqual([{ type: "memory_20250818", name: "memory" }]);
  expect(requests.flatMap(({ results }) => results)).toMatchObject([
    { text: expect.stringMatching(/node_modules:\n0B\t\/memories$/) },
    { text: `File created successfully at: ${NOTES}` },
    { text: `The file ${NOTES} has been edited.` },
    { text: expect.stringContaining("     1\tColour:\n     2\tBlue\n") },
    { text: `Error: File ${NOTES} already exists`, isError: true },
  ]);
});

test("any edits give the same replies and text as the SDK's own backend", async () => {
  const { run } = await setUp();
  const reference = runner(await BetaLocalFilesystemMemoryTool.init(tempFolder()));
  const unit = fc.constantFrom("a", "é🎉", "\n", "\n\n", " ", "\t", "---\n", "id: b", "$&");
  const text = fc.string({ unit, maxLength: 6 });
  const edit = fc.oneof(
    fc.tuple(fc.constant(replace), fc.constantFrom("a", "🎉", "b\n", "- ", "zz"), text),
    fc.tuple(fc.constant(insert), fc.integer({ min: -1, max: 5 }), text),
  );
  let files = 0;
  const property = fc.asyncProperty(
    text,
    fc.array(edit, { maxLength: 3 }),
    async (start, edits) => {
      const path = `/memories/${files++}.md`;
      const commands = [
        create(path, start),
        ...edits.map(([make, ...rest]) => make(path, ...rest)),
      ];
      for (const command of commands.flatMap((one) => [one, view(path)])) {
        expect(await run(command)).toBe(await reference(command));
      }
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 40 });
});

test("folders are listed two levels deep, and renamed and deleted whole", async () => {
  const { run } = await setUp();
  for (const name of ["a/b/c/d.md", "a/e.md", "a-b.md", ".hidden"]) {
    await run(create(`/memories/${name}`, `${"x".repeat(767)}\n`));
  }
  const entries = async (path) => (await run(view(path))).split("\n").slice(1);
  expect(await entries("/memories/")).toEqual([
    "3K\t/memories",
    "768B\t/memories/a-b.md",
    "1.5K\t/memories/a/",
    "768B\t/memories/a/b/",
    "768B\t/memories/a/e.md",
  ]);
  expect(await run(rename("/memories/a", "/memories/z"))).toBe(
    "Successfully renamed /memories/a to /memories/z",
  );
  expect(await run(remove("/memories/z/b"))).toBe("Successfully deleted /memories/z/b");
  expect(await entries("/memories/z")).toEqual(["768B\t/memories/z", "768B\t/memories/z/e.md"]);
});

test("a refused command says why, and changes nothing", async () => {
  const { run } = await setUp();
  await run(create(NOTES, "one\ntwo\none"));
  await run(create("/memories/dir/a", "a"));
  const state = () => Promise.all([run(view("/memories")), run(view(NOTES))]);
  const before = await state();
  const refusals = [
    [view("/memories/no"), "The path /memories/no does not exist. Please provide a valid path."],
    [view(NOTES, [5, 6]), "Invalid `view_range`"],
    [replace("/memories/dir", "a", "b"), "The path /memories/dir does not exist"],
    [replace(NOTES, "one", "1"), "`one` in lines: 1, 3. Please ensure it is unique"],
    [replace(NOTES, "", "1"), "Multiple occurrences"],
    [insert("/memories/no", 0, "a"), "The path /memories/no does not exist"],
    [create("/memories/dir", "a"), "already exists"],
    [create(`${NOTES}/a`, "a"), "is a file, not a directory"],
    [create("/memories/big", "é".repeat(600_000)), "limit of 1 MB"],
    [insert(NOTES, 3, "\n".repeat(900_000)), "characters of white space"],
    [create("/memories/new"), "`file_text` is required"],
    [remove("/memories/"), "Cannot delete the /memories directory itself"],
    [remove("/memories/di"), "The path /memories/di does not exist"],
    [rename("/memories/dir/a", NOTES), `The destination ${NOTES} already exists`],
    [rename("/memories/dir", "/memories/dir/sub"), "into itself"],
    ...["/memories/../a", "/memories/%2e%2e/a", "/memories/..\\a", "/memoriesx", "a", "/a"].flatMap(
      (path) => [create(path, "a"), rename(NOTES, path)].map((one) => [one, "within /memories"]),
    ),
  ];
  for (const [command, cause] of refusals) {
    expect(await run(command)).toSatisfy((text) => /^Error/.test(text) && text.includes(cause));
  }
  expect(await state()).toEqual(before);
});

test("names that a disk would confuse or refuse are separate files", async () => {
  const { run } = await setUp();
  const paths = ["a.md", "A.md", "a", "CON", "a: #b", "🎉"].map((name) => `/memories/${name}`);
  for (const path of paths) await run(create(path, `At ${path}`));
  for (const path of paths) expect((await run(view(path))).split("\t")[1]).toBe(`At ${path}`);
});

test("the agent finds a file by search, and sees a person's edit to it", async () => {
  const { acervo, run, hits } = await setUp();
  await run(create(NOTES, "Billing runs on Postgres 16\n"));
  const [{ path, title }] = await hits("postgres");
  expect([path.startsWith("agents/bot/memories/"), title]).toEqual([true, NOTES]);
  writeFile(acervo.dir, path, readFile(acervo.dir, path).replace("Postgres 16", "Postgres 17"));
  expect(await run(view(NOTES, [1, 1]))).toMatch(/1\tBilling runs on Postgres 17$/);
  expect((await acervo.review.list()).total).toBe(0);
  await run(remove(NOTES));
  expect(filesHolding(acervo.dir, "Postgres")).toEqual([]);
});

test("files belong to one agent in one project", async () => {
  const project = repository();
  const { acervo, run } = await setUp({ project });
  await run(create(NOTES, "Billing"));
  for (const other of [{ agent: "other", project }, { project: repository() }]) {
    const elsewhere = await setUp({ dir: acervo.dir, ...other });
    expect(await elsewhere.run(view(NOTES))).toContain("does not exist");
    expect(await elsewhere.hits("billing")).toEqual([]);
    expect(await elsewhere.run(create(NOTES, "Shop"))).toContain("created");
  }
  expect(await (await setUp({ dir: acervo.dir, project })).run(view(NOTES))).toMatch(/\tBilling$/);
});

test("secrets are redacted, even one that an edit completes", async () => {
  const { acervo, run } = await setUp();
  const secret = "Zq8vN2xK7pLm4Rt9Yw3B";
  expect(await run(create(NOTES, `export API_KEY=${secret}\nexport TOKEN=`))).toContain(
    "1 secret was redacted",
  );
  expect(await run(replace(NOTES, "TOKEN=", `TOKEN=${secret}`))).not.toContain(secret);
  expect(await run(insert(NOTES, 0, `password: ${secret}`))).toContain("redacted");
  expect(await run(create(`/memories/API_KEY=${secret}`, "a"))).toContain("must not hold a secret");
  expect(filesHolding(acervo.dir, secret)).toEqual([]);
});

test("with agent memory off, nothing is read, saved or deleted", async () => {
  const { acervo, run } = await setUp();
  await run(create(NOTES, "Billing"));
  writeFile(acervo.dir, "agents/bot/settings.yaml", "memory: off\n");
  for (const command of [view(NOTES), create("/memories/a", "a"), remove(NOTES)]) {
    expect(await run(command)).toMatch(/^Error: Agent memory is turned off/);
  }
  writeFile(acervo.dir, "agents/bot/settings.yaml", "memory: on\n");
  expect(await run(view("/memories"))).toMatch(/\t\/memories\n\w+\t\/memories\/notes.txt$/);
});

test("edits from two open workspaces at once are all kept", async () => {
  const project = tempFolder();
  const first = await setUp({ project });
  await first.run(create(NOTES, "end"));
  const second = await setUp({ project, dir: first.acervo.dir });
  const lines = Array.from({ length: 10 }, (_, line) => `line ${line}`);
  await Promise.all(lines.map((line, n) => (n % 2 ? first : second).run(insert(NOTES, 0, line))));
  expect((await first.run(view(NOTES))).match(/line \d/g).sort()).toEqual(lines);
});

test("any path is refused, or names a file that can be read back and deleted", async () => {
  const { run } = await setUp();
  const unit = fc.constantFrom(
    "a",
    "/",
    ".",
    "..",
    " ",
    "  ",
    "%2e",
    "#",
    ": ",
    '"',
    "e\u0301",
    "%",
  );
  const property = fc.asyncProperty(fc.string({ unit, maxLength: 8 }), async (name) => {
    const path = `/memories/${name}`;
    const reply = await run(create(path, "kept"));
    if (reply.startsWith("Error")) return void expect(reply).toMatch(/within|\/memories already/);
    expect(path.split("/")).not.toContain("..");
    expect(await run(view(path))).toMatch(/1\tkept$/);
    expect(await run(remove(path))).toContain("Successfully deleted");
  });
  await fc.assert(property, { seed: 6, numRuns: 60 });
});

test.each([
  ["CRLF and a BOM", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["Windows-1252", (text) => Buffer.from(text, "latin1")],
])("a file that a person saved with %s reads and edits the same", async (_, saved) => {
  const { acervo, run, hits } = await setUp();
  await run(create(NOTES, "\nCafé\nopens"));
  const before = await run(view(NOTES));
  const [{ path }] = await hits("opens");
  writeFile(acervo.dir, path, saved(readFile(acervo.dir, path)));
  expect(await run(view(NOTES))).toBe(before);
  await run(replace(NOTES, "é\nopens", "é\nopens 🎉"));
  expect(await run(view(NOTES))).toBe(`${before} 🎉`);
});
