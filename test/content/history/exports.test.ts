import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { openWorkspace, tempFolder, writeFile } from "../../support/workspace.js";
import { chatgptChat, claudeAiChat, turnsOf } from "./transcripts.js";

async function imported(content, ref) {
  const acervo = await openWorkspace();
  await acervo.history.import(writeFile(tempFolder(), "chat", content));
  return turnsOf(acervo, ref);
}

const mark = (...fields) => `\ue200${fields.join("\ue202")}\ue201`;

test("ChatGPT's marks leave the words that they show, and citations leave none", async () => {
  const marks = [
    [mark("entity", '["company","Northwind","supplier"]'), "Northwind"],
    [mark("product_entity", '["turn0product1","Desk 40"]'), "Desk 40"],
    [mark("products", '{"selections":[["p0","Oak"],["p1","Ash"]]}'), "Oak, Ash"],
    [mark("url", "Rates", "https://example.com/a"), "[Rates](https://example.com/a)"],
    [mark("url", "Rates", "turn0search1"), "Rates"],
    [mark("video", "A tour", "turn0youtube2"), "A tour"],
    [mark("navlist", "More news", "turn0news1,turn0news2"), "More news"],
    [mark("genui", '{"math_block_widget_v2":{"content":"y=x^2"}}'), "$$y=x^2$$"],
    [`\ue203Ash\ue204${mark("cite", "turn0search3", "turn0search4")}`, "Ash"],
    [`Ash${mark("image_group", `{"query":["${"oak ".repeat(200)}"]}`)}`, "Ash"],
    [`Ash${mark("entity", '["cut short')}`, "Ash"],
  ];
  const reply = (side) => marks.map((pair) => `Choose ${pair[side]} for Oslo.`).join("\n");
  const chat = chatgptChat("c1", "Which?");
  chat.mapping.b.message.content.parts = [reply(0)];
  const [, answer] = await imported(JSON.stringify([chat]), "chatgpt-c1");
  expect(answer).toBe(`assistant: ${reply(1)}`);
});

test("a ChatGPT export is read from inside the privacy portal's zip", async () => {
  const zip = (id) =>
    zipSync({ "conversations-000.json": strToU8(JSON.stringify([chatgptChat(id, "Who?")])) });
  const portal = zipSync({
    "report.html": strToU8("<p>Your data</p>"),
    "User Online Activity/Conversations_a-chatgpt-0001.zip": zip("c1"),
    "User Online Activity/Conversations_a-chatgpt-0002.zip": zip("c2"),
    "User Online Activity/Files_a-files-0001.zip": strToU8("never opened"),
  });
  for (const content of [portal, zipSync({ "export.zip": zip("c2") })]) {
    expect(await imported(content, "chatgpt-c2")).toEqual(["user: Who?", "assistant: In Lisbon."]);
  }
});

test("a Claude.ai export gives its chats, zipped or not, without thoughts and tools", async () => {
  const acervo = await openWorkspace();
  const folder = tempFolder();
  const json = JSON.stringify([claudeAiChat("c0"), claudeAiChat("c1")]);
  const zip = zipSync({ "users.json": strToU8("[]"), "conversations.json": strToU8(json) });
  const read = (name, content) =>
    acervo.history.import(writeFile(folder, name, content), { app: "claude-ai" });
  expect(await read("data.zip", zip)).toMatchObject({ imported: 2, added: 4, skipped: [] });
  expect(await read("conversations.json", json)).toMatchObject({ unchanged: 2, added: 0 });
  expect(await turnsOf(acervo, "claude-ai-c1")).toEqual(["user: Which port?", "assistant: 8080."]);
  const { items } = await acervo.history.list({ app: "claude-ai" });
  expect(items.map(({ title }) => title)).toEqual(["Ports", "Ports"]);
});

test("of a Claude.ai chat with edits and retries, the last branch is kept", async () => {
  const chat_messages = [
    ["a", "root", "human", "Frist"],
    ["b", "root", "human", "First"],
    ["c", "b", "assistant", "A try"],
    ["d", "b", "assistant", "A retry"],
    ["e", "not exported", "human", "Thanks"],
  ].map(([uuid, parent_message_uuid, sender, text]) => ({
    uuid,
    parent_message_uuid,
    sender,
    text,
  }));
  expect(await imported(JSON.stringify([{ uuid: "c1", chat_messages }]), "claude-ai-c1")).toEqual([
    "user: First",
    "assistant: A retry",
    "user: Thanks",
  ]);
});

// Two frames from the zstd command. Between its messages, the chat has 3 MB of a tool's output.
const rollout = readFileSync(new URL("../../fixtures/rollout.jsonl.zst", import.meta.url));

test("a compressed Codex rollout is found and read, and one cut short costs only itself", async () => {
  const acervo = await openWorkspace();
  const folder = tempFolder();
  writeFile(folder, "2026/rollout-a.jsonl.zst", rollout.subarray(0, -20));
  writeFile(folder, "2026/rollout-b.jsonl.zst", rollout);
  expect(await acervo.history.import(folder)).toMatchObject({
    imported: 1,
    skipped: [{ path: "2026/rollout-a.jsonl.zst", reason: expect.stringContaining("damaged") }],
  });
  expect(await turnsOf(acervo, "codex-z1")).toEqual(["user: Why slow?", "assistant: No index."]);
});

function openCodeDatabase(tables) {
  const file = join(tempFolder(), "opencode.db");
  const database = new DatabaseSync(file);
  for (const [table, rows] of Object.entries<object[]>(tables)) {
    const columns = Object.keys(rows[0]);
    database.exec(`CREATE TABLE ${table} (${columns})`);
    const insert = database.prepare(`INSERT INTO ${table} VALUES (${columns.map(() => "?")})`);
    for (const row of rows) insert.run(...Object.values(row));
  }
  database.close();
  return file;
}

const session = (id, title = "Ports") => ({ id, title, directory: "/app", time_created: 1.7e12 });
const row = (session_id, id, second, data) => ({
  id,
  session_id,
  time_created: 1.7e12 + second * 1000,
  data: JSON.stringify(data),
});
const newRow = (chat, id, seq, type, data) => ({ ...row(chat, id, seq, data), seq, type });

test("OpenCode 2's database gives what was said, in the order of its sequence", async () => {
  const content = [
    { type: "reasoning", text: "Hm" },
    { type: "tool", name: "read", state: { status: "completed", content: [{ text: "Noise" }] } },
    { type: "text", text: "8080." },
  ];
  const file = openCodeDatabase({
    session_v2: [session("o2", null)],
    session_message: [
      newRow("o2", "a", 4, "assistant", { content }),
      { ...newRow("o2", "b", 1, "user", { text: "Which port?" }), time_created: 1.8e12 },
      newRow("o2", "c", 2, "synthetic", { text: "A reminder" }),
      newRow("o2", "d", 3, "system", { text: "The date changed" }),
      newRow("o2", "e", 5, "compaction", { status: "completed", summary: "It is 8080." }),
      newRow("o2", "f", 6, "compaction", { status: "running", summary: "It" }),
    ],
  });
  const acervo = await openWorkspace();
  expect(await acervo.history.import(file)).toMatchObject({ imported: 1 });
  expect(await turnsOf(acervo, "opencode-o2")).toEqual([
    "user: Which port?",
    "assistant: 8080.",
    "summary: It is 8080.",
  ]);
});

test("a database of both OpenCodes gives each chat and each message once", async () => {
  const said = { m1: "Before", m3: "Back in the first", m4: "Never copied", s2: "In short" };
  const file = openCodeDatabase({
    session: [session("both", "Old name"), session("first")],
    message: [
      row("both", "m1", 1, { role: "user" }),
      row("both", "s1", 2, { role: "user" }),
      row("both", "s2", 3, { role: "assistant", summary: true }),
      row("both", "m3", 5, { role: "user" }),
      row("first", "m4", 1, { role: "user" }),
    ],
    part: Object.entries(said).map(([id, text]) => ({
      id,
      message_id: id,
      data: JSON.stringify({ type: "text", text }),
    })),
    session_v2: [session("both"), session("second")],
    session_message: [
      newRow("both", "m1", 1, "user", { text: "Before" }),
      newRow("both", "s1", 2, "compaction", { status: "completed", summary: "In short" }),
      newRow("both", "m2", 4, "user", { text: "After" }),
      newRow("first", "echo", 1, "user", { text: "Never copied" }),
      newRow("second", "m5", 1, "user", { text: "New" }),
    ],
  });
  const acervo = await openWorkspace();
  expect(await acervo.history.import(file)).toMatchObject({
    imported: 3,
    updated: 0,
    unchanged: 0,
  });
  expect(await turnsOf(acervo, "opencode-both")).toEqual([
    "user: Before",
    "summary: In short",
    "user: After",
    "user: Back in the first",
  ]);
  expect(await turnsOf(acervo, "opencode-first")).toEqual(["user: Never copied"]);
  expect(await turnsOf(acervo, "opencode-second")).toEqual(["user: New"]);
  const other = openCodeDatabase({ songs: [{ title: "A" }] });
  await expect(acervo.history.import(other)).rejects.toThrow(/no table of sessions/);
});
