import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { transcriptActivity } from "../../../src/content/history/activity.js";
import { jsonEntries } from "../../../src/content/history/json-entries.js";
import { openWorkspace, tempFolder, writeFile } from "../../support/workspace.js";
import { chatgptChat, claudeChat, jsonl, turnsOf } from "./transcripts.js";

async function imported(content, ref) {
  const acervo = await openWorkspace();
  await acervo.history.import(writeFile(tempFolder(), "chat", content));
  return turnsOf(acervo, ref);
}

const working = claudeChat("/app", [
  ["user", "<acervo-context>Injected</acervo-context>Fix the café bill"],
  ["user", "Caveat", { isMeta: true }],
  ["user", "<command-name>/clear</command-name><command-args></command-args>"],
  ["a-new-kind", "Unknown"],
  ["assistant", [{ type: "tool_use", name: "Edit" }]],
  ["assistant", [{ type: "tool_use", name: "Bash", input: { command: "curl example.com" } }]],
  ["user", [{ type: "tool_result", content: "Noise", is_error: true }]],
  [
    "assistant",
    [
      { type: "thinking", thinking: "Hm" },
      { type: "text", text: "Fixed" },
    ],
  ],
]);

test.each([
  ["UTF-8", working],
  ["CRLF and a BOM", `\ufeff${working.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${working}`, "utf16le")],
  ["Windows-1252", Buffer.from(working, "latin1")],
  ["damaged lines", `{"type":"us\n${working}{"type":"user","mess`],
])("a Claude Code transcript in %s gives only what was said", async (_, content) => {
  expect(await imported(content, "claude-code-s1")).toEqual([
    "user: Fix the café bill",
    "assistant: Fixed",
  ]);
});

test("a transcript's activity counts its tools", async () => {
  const activity = await transcriptActivity(writeFile(tempFolder(), "a.jsonl", working));
  expect(activity).toEqual({ toolCalls: 2, edits: 1, failures: 1, outside: true });
});

test("a Codex message that is recorded twice comes once, and one said twice comes twice", async () => {
  const item = (role, text) => ({
    type: "response_item",
    payload: { type: "message", role, content: [{ type: "input_text", text }] },
  });
  const event = (type, message) => ({ type: "event_msg", payload: { type, message } });
  const lines = [
    { type: "session_meta", payload: { id: "c1", cwd: "/app" } },
    item("developer", "Rules"),
    item("user", "<environment_context>x</environment_context>"),
    ...[item("user", "yes"), event("user_message", "yes")],
    ...[event("agent_message", "Sure?"), item("assistant", "Sure?")],
    ...[item("user", "yes"), event("user_message", "yes")],
  ];
  expect(await imported(jsonl(lines), "codex-c1")).toEqual([
    "user: yes",
    "assistant: Sure?",
    "user: yes",
  ]);
});

test("a Gemini message that is written again keeps its place and its last text", async () => {
  const lines = [
    { sessionId: "g1", projectHash: "ab" },
    { id: "1", type: "user", content: [{ text: "Hi" }] },
    { id: "2", type: "gemini", content: "Hel" },
    { $set: { lastUpdated: "2026-03-16T09:00:00Z" } },
    { id: "2", type: "gemini", content: "Hello" },
  ];
  expect(await imported(jsonl(lines), "gemini-g1")).toEqual(["user: Hi", "assistant: Hello"]);
});

test("a ChatGPT export gives the branch on screen, zipped or not", async () => {
  const json = JSON.stringify([chatgptChat("t0", "Who?"), chatgptChat("t1", "Where?")], null, 2);
  for (const content of [json, zipSync({ "export/conversations-001.json": strToU8(json) })]) {
    expect(await imported(content, "chatgpt-t1")).toEqual([
      "user: Where?",
      "assistant: In Lisbon.",
    ]);
  }
});

test("no chat is stored from a zip whose checksum is wrong", async () => {
  const json = JSON.stringify([chatgptChat("t0", "Who?"), chatgptChat("t1", "Where?")]);
  const zip = Buffer.from(zipSync({ "conversations.json": strToU8(json) }, { level: 0 }));
  zip.write("Why", zip.indexOf("Who?"));
  const acervo = await openWorkspace();
  const file = writeFile(tempFolder(), "export.zip", zip);
  await expect(acervo.history.import(file)).rejects.toThrow(/checksum/);
  expect((await acervo.history.list()).total).toBe(0);
});

test("OpenCode's database, older storage and export hold the same chat", async () => {
  const folder = tempFolder();
  const session = { id: "o1", directory: "/app", title: "Ports" };
  const info = { id: "m1", role: "user", time: { created: 1.7e12 } };
  const part = { type: "text", text: "Which port?" };
  writeFile(folder, "storage/session/p/o1.json", JSON.stringify(session));
  writeFile(folder, "storage/message/o1/m1.json", JSON.stringify(info));
  writeFile(folder, "storage/part/m1/p1.json", JSON.stringify(part));
  const exported = { info: session, messages: [{ info, parts: [part] }] };
  writeFile(folder, "o1.json", `Exporting session: o1\n${JSON.stringify(exported, null, 2)}`);
  const file = join(folder, "opencode.db");
  const database = new DatabaseSync(file);
  database.exec(`
    CREATE TABLE session AS SELECT 'o1' id, '/app' directory, 'Ports' title;
    CREATE TABLE message AS SELECT 'm1' id, 'o1' session_id, '${JSON.stringify(info)}' data;
    CREATE TABLE part AS SELECT 'p1' id, 'm1' message_id, '${JSON.stringify(part)}' data;`);
  database.close();
  const before = readFileSync(file);

  const acervo = await openWorkspace();
  expect(await acervo.history.import(folder)).toMatchObject({ imported: 1, unchanged: 2 });
  expect(await turnsOf(acervo, "opencode-o1")).toEqual(["user: Which port?"]);
  expect(readFileSync(file).equals(before)).toBe(true);
});

test("a list of objects reads the same wherever its chunks end", async () => {
  const objects = fc.array(fc.record({ text: fc.string({ unit: "grapheme" }), json: fc.json() }));
  const property = fc.asyncProperty(
    objects,
    fc.integer({ min: 2, max: 40 }),
    async (list, size) => {
      const bytes = Buffer.from(JSON.stringify(list));
      const chunks = [];
      for (let at = 0; at < bytes.length; at += size) chunks.push(bytes.subarray(at, at + size));
      const read = [];
      for await (const entry of jsonEntries(chunks, expect.unreachable)) read.push(entry);
      expect(read).toEqual(list);
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 60 });
});
