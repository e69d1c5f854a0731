import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { migrate, open } from "../../dist/index.js";
import { loggedCall } from "../../src/calls/sdk/logged-call.js";
import { commandLine } from "../support/cli.js";
import { newSchema } from "../support/database.js";
import { tempFolder, writeFile } from "../support/workspace.js";

const STAYS = /^(agents|\.remotes|history\/app|\.gitignore|logs)/;

/** In one word, so that the test support does not move the folder into a schema. */
const folderOption = (dir) => `--dir=${dir}`;

/** Each file's bytes and time, the index aside. */
function filesOf(dir, leaveOut = /^$/) {
  const paths = readdirSync(dir, { recursive: true })
    .filter((path) => !/^\.(index|journal)/.test(path) && !leaveOut.test(path))
    .filter((path) => statSync(join(dir, path)).isFile());
  const digest = (file) => createHash("sha256").update(readFileSync(file)).digest("hex");
  const describe = (file) => [digest(file), Math.floor(statSync(file).mtimeMs)];
  return Object.fromEntries(paths.map((path) => [path, describe(join(dir, path))]));
}

async function using(options, work) {
  const acervo = await open({ watch: false, ...options });
  try {
    return await work(acervo);
  } finally {
    await acervo.close();
  }
}

async function folderWith(text) {
  const dir = tempFolder();
  writeFile(dir, "acervo.yaml", "embeddings:\n  provider: off\n");
  await using({ dir }, (acervo) => acervo.memories.add({ text }));
  return dir;
}

async function overview(acervo) {
  const pages = [
    acervo.memories.list(),
    acervo.notes.list(),
    acervo.review.list(),
    acervo.chats.list(),
    acervo.members.list(),
    acervo.tokens.list(),
    acervo.agents.log(),
  ];
  const { hits } = await acervo.search({ query: "Fridays facturación" });
  return [...(await Promise.all(pages)), hits.map(({ ref, at }) => ({ ref, at }))];
}

test("a workspace goes into PostgreSQL and back with nothing lost, and what is private stays", async () => {
  const dir = await folderWith("Kai meets on Fridays");
  const note = writeFile(
    dir,
    "brains/default/notes/Año ★.md",
    Buffer.from("\uFEFFfacturación\r\n", "utf16le"),
  );
  utimesSync(note, 1e9, 1_234_567_890.123);
  const blobs = fc.sample(fc.uint8Array({ maxLength: 300 }), { seed: 9, numRuns: 20 });
  for (const [at, bytes] of [...blobs, new Uint8Array()].entries()) {
    utimesSync(
      writeFile(dir, `brains/default/notes/files/${at}.png`, bytes),
      1e9,
      1e9 + at * 0.037,
    );
  }
  writeFile(dir, "history/assistant/conversations/acervo/a.md", "A chat with the assistant\n");
  writeFile(dir, "history/app/conversations/codex/a.md", "zebrafinch in a chat\n");
  const before = await using({ dir }, async (acervo) => {
    const agent = acervo.as("scout");
    await agent.memories.add({ text: "Acme chose Postgres" });
    await agent.agents.remember({ text: "zebrafinch is my own memory" });
    for (const tool of ["search", "remember"]) await loggedCall(agent, tool, () => {});
    await acervo.brains.link("default", { folder: tempFolder() });
    await acervo.chats.create();
    await acervo.members.invite("Ana");
    await acervo.tokens.create({ label: "laptop" });
    return overview(acervo);
  });
  writeFile(dir, ".remotes/work.json", '{"url":"http://127.0.0.1","token":"zebrafinch"}');
  const original = filesOf(dir);
  const { url: databaseUrl, sql } = newSchema();

  const up = await migrate({ to: "postgres", dir, databaseUrl });
  expect(up).toMatchObject({ copied: Object.keys(filesOf(dir, STAYS)).length, calls: 2 });
  expect(up.left.map(({ path }) => path)).toEqual(["agents", "history", ".remotes"]);
  expect(sql("SELECT path FROM stored WHERE position('zebrafinch' IN content) > 0")).toEqual([]);
  expect(await using({ dir: tempFolder(), databaseUrl }, overview)).toEqual(before);

  const back = join(tempFolder(), "new");
  await migrate({ to: "folder", dir: back, databaseUrl });
  expect(filesOf(back, STAYS)).toEqual(filesOf(dir, STAYS));
  const log = (folder) => readFileSync(join(folder, "logs/agents.jsonl"), "utf8");
  expect(log(back)).toBe(log(dir));
  expect(await using({ dir: back }, overview)).toEqual(before);
  expect(filesOf(dir)).toEqual(original);
});

test("a target that holds anything else is refused untouched", async () => {
  const [one, other] = [await folderWith("One"), await folderWith("Another")];
  const { url: databaseUrl, sql } = newSchema();
  await migrate({ to: "postgres", dir: one, databaseUrl });
  const stored = sql("SELECT * FROM stored ORDER BY path");
  const conflict = { code: "conflict", message: expect.stringContaining("is not empty") };
  await expect(migrate({ to: "postgres", dir: other, databaseUrl })).rejects.toMatchObject(
    conflict,
  );
  expect(sql("SELECT * FROM stored ORDER BY path")).toEqual(stored);

  const [papers, settings, logged] = [tempFolder(), tempFolder(), tempFolder()];
  writeFile(papers, "thesis.md", "Mine");
  writeFile(settings, "acervo.yaml", "person: Kai\n");
  writeFile(logged, "logs/agents.jsonl", "{}\n");
  for (const dir of [other, papers, settings, logged]) {
    const before = filesOf(dir);
    await expect(migrate({ to: "folder", dir, databaseUrl })).rejects.toMatchObject(conflict);
    expect(filesOf(dir)).toEqual(before);
  }
});

test("a copy that was killed or left in part is finished by running it again", async () => {
  const dir = await folderWith("Kai meets on Fridays");
  for (let at = 0; at < 10; at++) writeFile(dir, `brains/default/notes/${at}.md`, `Note ${at}\n`);
  // More than one batch holds.
  writeFile(dir, "brains/default/notes/0.pdf", Buffer.alloc(17e6, "page"));
  writeFile(dir, "logs/agents.jsonl", '{"n":1}\n{"n":2}\n');
  const { url: databaseUrl, sql } = newSchema();
  await using({ dir: tempFolder(), databaseUrl }, (acervo) => acervo.status());
  const child = commandLine().start([
    "migrate",
    "--to",
    "postgres",
    folderOption(dir),
    "--database-url",
    databaseUrl,
  ]);
  const ended = once(child, "exit");
  // The log is copied after the documents, and before they are committed and indexed.
  await expect
    .poll(() => sql("SELECT FROM calls").length, { timeout: 60_000, interval: 20 })
    .toBe(2);
  child.kill("SIGKILL");
  await ended;
  expect(await migrate({ to: "postgres", dir, databaseUrl })).toMatchObject({ calls: 2 });
  const notes = await using({ dir: tempFolder(), databaseUrl }, (acervo) => acervo.notes.list());
  expect(notes.total).toBe(10);

  const back = tempFolder();
  await migrate({ to: "folder", dir: back, databaseUrl });
  rmSync(join(back, "brains/default/notes/7.md"));
  writeFile(back, "logs/agents.jsonl", '{"n":1}\n');
  expect(await migrate({ to: "folder", dir: back, databaseUrl })).toMatchObject({
    copied: 1,
    calls: 2,
  });
  expect(filesOf(back, STAYS)).toEqual(filesOf(dir, STAYS));
});

test("the command says what it left, and refuses an agent, no database and an empty source", async () => {
  const cli = commandLine();
  const dir = await folderWith("Kai meets on Fridays");
  writeFile(dir, "brains/default/.obsidian/app.json", "{}");
  symlinkSync(join(dir, "acervo.yaml"), join(dir, "brains/default/link.md"));
  const env = { ACERVO_DATABASE_URL: newSchema().url };
  const up = ["migrate", "--to", "postgres", folderOption(dir)];
  const missing = join(tempFolder(), "typo");
  const refusals = [
    [[...up, "--as", "scout"], env, "not_permitted"],
    [up, { ACERVO_DATABASE_URL: "" }, "configuration"],
    [["migrate", folderOption(dir)], env, "invalid_input"],
    [["migrate", "--to", "postgres", folderOption(missing)], env, "not_found"],
    [["migrate", "--to", "folder", folderOption(missing)], env, "not_found"],
  ];
  for (const [args, env, code] of refusals) {
    expect(await cli.failure(args, { env })).toMatchObject({ code });
  }
  expect(existsSync(missing)).toBe(false);
  const said = await cli.text(up, { env });
  expect(said).toContain("Verified 4 documents in PostgreSQL");
  expect(said).toMatch(/Left brains\/default\/\.obsidian.*\n.*Left brains\/default\/link\.md/);
});
