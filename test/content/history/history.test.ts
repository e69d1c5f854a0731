import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { commandLine } from "../../support/cli.js";
import { onPostgres } from "../../support/database.js";
import { connect } from "../../support/mcp.js";
import {
  filesHolding,
  openWorkspace,
  repository,
  tempFolder,
  writeFile,
} from "../../support/workspace.js";
import { claudeChat, jsonl, turnsOf } from "./transcripts.js";

const turns = [
  ["user", "Should billing use Redis?"],
  ["assistant", "No, zanzibar locks suffice."],
];

const fileOf = (content) => writeFile(tempFolder(), "chat.jsonl", content);

async function withChat(project = "/app", said = turns) {
  const acervo = await openWorkspace();
  const report = await acervo.history.import(fileOf(claudeChat(project, said)));
  return { acervo, report };
}

test("a longer, renamed copy adds only its new messages", async () => {
  const { acervo } = await withChat();
  const longer = fileOf(claudeChat("/app", [...turns, ["user", "Thanks"]]));
  expect(await acervo.history.import(longer)).toMatchObject({ imported: 0, updated: 1, added: 1 });
  expect(await acervo.history.import(longer)).toMatchObject({ unchanged: 1, added: 0 });
  expect(await turnsOf(acervo, "claude-code-s1")).toHaveLength(3);
});

test("chats are searched only on request, are in no brain, and outlive the index", async () => {
  const { acervo } = await withChat();
  await acervo.sync({ rebuild: true });
  const query = "zanzibar";
  for (const filter of [{}, { types: ["message"] }, { status: "confirmed" }]) {
    expect((await acervo.search({ query, ...filter })).hits).toEqual([]);
  }
  const ref = "msg:claude-code-s1/m1";
  expect((await acervo.search({ query, history: true })).hits[0].ref).toBe(ref);
  expect((await acervo.history.search({ query })).hits[0].ref).toBe(ref);
  expect((await acervo.history.search({ query, app: "codex" })).hits).toEqual([]);
  expect((await acervo.brains.list()).items).toMatchObject([{ name: "default", entries: 0 }]);
  expect((await acervo.context({ query })).text).not.toContain("locks suffice");
});

test("a secret is never stored, and a forgotten chat leaves no word", async () => {
  const secret = "Zx81kQp0aLm3Nv7TbY2c";
  const { acervo, report } = await withChat("/app", [["user", `quokka: export API_KEY=${secret}`]]);
  expect(report.redacted).toBe(1);
  expect(filesHolding(acervo.dir, secret)).toEqual([]);
  await acervo.forget("conversation:claude-code-s1");
  expect(filesHolding(acervo.dir, "quokka")).toEqual([]);
});

test("each summary links to the messages since the one before", async () => {
  const summary = ["user", "So far…", { isCompactSummary: true }];
  const { acervo } = await withChat("/app", [...turns, summary, ["user", "Go on"], summary]);
  const refs = (...ids) => ids.map((id) => `msg:claude-code-s1/m${id}`);
  expect((await acervo.show(refs(2)[0])).summarizes).toEqual(refs(0, 1));
  expect((await acervo.history.show("claude-code-s1")).messages[4].summarizes).toEqual(refs(2, 3));
  const { outgoing } = await acervo.links(refs(2)[0]);
  expect(outgoing.slice(1).map(({ ref }) => ref)).toEqual(refs(0, 1));
});

test("an agent cannot read chats as files of a workspace inside its project", async () => {
  const project = repository();
  writeFile(project, "acervo.yaml", "embeddings:\n  provider: off\n");
  const acervo = await openWorkspace({ dir: project, project });
  await acervo.history.import(fileOf(claudeChat("/elsewhere", turns)));
  const { path } = await acervo.history.show("claude-code-s1");
  expect((await acervo.show(`file:${path}`)).text).toContain("zanzibar");
  await expect(acervo.as("bot").show(`file:${path}`)).rejects.toMatchObject({
    code: "not_permitted",
  });
});

test("an agent reads and cites its own project's chats, and no other's", async () => {
  const [mine, other] = [repository(), repository()];
  const { acervo } = await withChat(mine);
  const projectHash = createHash("sha256").update(mine).digest("hex");
  const messages = [{ id: "1", type: "user", content: "zanzibar" }];
  await acervo.history.import(fileOf(jsonl([{ sessionId: "g", projectHash, messages }])));
  const ref = "msg:claude-code-s1/m1";

  const inside = await openWorkspace({ dir: acervo.dir, agent: "coder", project: mine });
  expect((await inside.history.list()).total).toBe(2);
  const saved = await inside.memories.add({ text: "No Redis", evidence: [ref], quote: "zanzibar" });
  expect(saved.evidence).toMatchObject([{ ref, state: "verified" }]);
  await expect(inside.forget("conversation:claude-code-s1")).rejects.toThrow();
  await expect(inside.history.import()).rejects.toMatchObject({ code: "not_permitted" });

  const outside = await openWorkspace({ dir: acervo.dir, agent: "coder", project: other });
  expect((await outside.history.list({ project: mine })).total).toBe(0);
  expect((await outside.search({ query: "zanzibar", history: true })).hits).toEqual([]);
  await expect(outside.show(ref)).rejects.toMatchObject({ code: "not_found" });
  await expect(outside.history.show(ref)).rejects.toMatchObject({ code: "not_found" });
});

test("plain messages make a chat of their app, which is listed beside the others", async () => {
  const { acervo } = await withChat();
  const add = (id) =>
    acervo.history.add({ app: "bot", id: "a", messages: [{ id, speaker: "user", text: "yes" }] });
  await add("1");
  expect(await add("2")).toMatchObject({ app: "bot", added: 1, messageCount: 2 });
  const first = await acervo.history.list({ limit: 1 });
  const second = await acervo.history.list({ cursor: first.cursor });
  expect([...first.items, ...second.items].map(({ app }) => app)).toEqual(["bot", "claude-code"]);
});

test("the CLI finds this machine's chats when asked, and MCP searches them on request", async () => {
  const cli = commandLine();
  const env = { CLAUDE_CONFIG_DIR: "", CODEX_HOME: "", XDG_DATA_HOME: "", GEMINI_CLI_HOME: "" };
  writeFile(cli.home, ".claude/projects/-app/s1.jsonl", claudeChat(undefined, turns));
  writeFile(cli.home, ".local/share/opencode/auth.json", "{}");
  expect(await cli.json(["history", "import"], { env })).toMatchObject({
    imported: 1,
    skipped: [],
  });
  expect(await cli.text(["history", "show", "claude-code-s1"])).toContain("zanzibar");
  expect((await cli.json(["history", "search", "zanzibar"])).hits[0].type).toBe("message");
  expect(await cli.text(["search", "zanzibar", "--history"])).toContain("locks suffice");
  expect((await cli.failure(["history", "import", fileOf("{}")])).exit).toBe(2);
  expect((await cli.failure(["history", "import", fileOf("")])).message).toContain("empty");
  expect((await cli.failure(["history", "import", "nowhere"])).exit).toBe(6);

  const mcp = await connect(cli.dir);
  expect(await mcp.call("search", { query: "zanzibar" })).not.toContain("locks suffice");
  expect(await mcp.call("search", { query: "zanzibar", history: true })).toContain("locks suffice");
});

test("a chat moves to a brain, or the refusal says why it cannot", async () => {
  const { acervo } = await withChat();
  const move = (to) => acervo.move("conversation:claude-code-s1", to);
  await expect(move({ category: "old" })).rejects.toThrow("is in the chat history");
  if (onPostgres) await expect(move({ brain: "default" })).rejects.toThrow("on this device");
  else expect(await move({ brain: "default" })).toMatchObject({ brain: "default" });
});
