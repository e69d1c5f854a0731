import { dirname } from "node:path";
import { expect, test } from "vitest";
import { listFiles, repository, writeFile } from "../../support/workspace.js";
import { found } from "../store/support.js";
import { atWork, growingTranscript } from "./support.js";

const RULE = "From now on always sign the marzipan releases.";

test("a stated rule waits on the device for its agent, and a yes puts it in the project's brain", async () => {
  const { person, agent, chat, inbox } = await atWork();
  await chat("a").say(`Fix the failing test. ${RULE} Why is the build slow?`);
  const [item, ...others] = await inbox();
  expect(others).toEqual([]);
  expect(item).toMatchObject({
    type: "memory",
    status: "proposed",
    text: RULE,
    captured: "person",
  });
  expect(item.evidence).toMatchObject([
    { ref: "msg:claude-code-a/u0", quote: RULE, state: "verified" },
  ]);
  expect(item.path).toMatch(/^agents\/claude-code\//);
  expect((await person.status()).review.proposed).toBe(1);
  expect(await found(agent, "marzipan")).toEqual([item.ref]);
  expect(await found(person.as("codex"), "marzipan")).toEqual([]);
  expect((await person.agents.export("claude-code")).content).not.toContain("marzipan");
  await expect(agent.memories.confirm(item.ref)).rejects.toMatchObject({ code: "not_permitted" });

  const { review } = person.brain(item.brain);
  expect((await review.list({ ref: item.ref })).total).toBe(1);
  const decided = await review.decide({ accept: [item.ref], seen: { [item.ref]: item.version } });
  expect(decided).toMatchObject({ failed: [], items: [{ ref: item.ref, status: "confirmed" }] });
  expect(decided.items[0]).toMatchObject({ brain: "app", evidence: [{ state: "verified" }] });
  expect(decided.items[0]).not.toHaveProperty("captured");
  expect(listFiles(person.dir, "agents").join()).not.toContain("marzipan");
  expect(await found(person.as("codex"), "marzipan")).toEqual([item.ref]);

  await chat("b").say(RULE);
  await person.forget("conversation:claude-code-a");
  expect(await inbox()).toEqual([]);
});

test.each(["rejected", "forgotten"])("what was %s is not captured again", async (fate) => {
  const { person, agent, chat, inbox } = await atWork();
  const first = chat("a");
  await first.say(RULE);
  const [{ ref }] = await inbox();
  if (fate === "rejected") await person.memories.reject(ref);
  else await person.forget(ref);
  await first.say("thanks");
  await first.send("SessionEnd");
  await chat("b").say(RULE.toLowerCase());
  await person.sync({ rebuild: true });
  expect(await inbox()).toEqual([]);
  expect(await found(agent, "marzipan")).toEqual([]);
});

test("a rule that is said again is one proposal, which cites both messages", async () => {
  const { chat, inbox } = await atWork();
  await chat("a").say(RULE);
  await chat("b").say(RULE);
  expect((await inbox()).map(({ evidence }) => evidence.length)).toEqual([2]);
});

test("a chat that was killed is read when the next one starts, or by sync", async () => {
  const { person, chat, waiting } = await atWork();
  await chat("a").type(RULE);
  expect(await waiting()).toEqual([]);
  await chat("b").send("SessionStart");
  expect(await waiting()).toEqual([RULE]);
  await chat("c").type("nunca hagas push directo a main");
  await person.sync();
  expect(await waiting()).toEqual([RULE, "nunca hagas push directo a main"]);
});

test("a headless prompt and a chat that read the web are labelled", async () => {
  const { chat, inbox } = await atWork();
  await chat("a", { entrypoint: "sdk-cli" }).say(RULE);
  await chat("b").say("we never deploy from a laptop", { tools: ["WebFetch"] });
  const later = chat("c");
  await later.say("always ask before you drop a table");
  await later.say("look it up", { tools: ["WebSearch"] });
  await later.send("SessionEnd");
  expect((await inbox()).map(({ captured, outside }) => [captured, outside])).toEqual([
    ["headless", undefined],
    ["person", true],
    ["person", true],
  ]);
});

test("with agent memory off nothing is captured, then or later", async () => {
  const { person, chat, waiting } = await atWork();
  const begun = chat("a");
  await begun.say("thanks");
  await person.agents.settings({ memory: false });
  const other = chat("b");
  await other.say(RULE);
  await other.send("SessionEnd");
  await begun.say("we never deploy from a laptop");
  await person.sync();
  expect(await waiting()).toEqual([]);
  await person.agents.settings({ memory: true });
  await person.sync();
  await begun.say("always ask before you drop a table");
  expect(await waiting()).toEqual(["always ask before you drop a table"]);
});

test("an import gives a few proposals from its recent chats, once", async () => {
  const { person, project, waiting } = await atWork();
  const old = growingTranscript(project, "old");
  old.turn(RULE, { at: "2023-01-05T10:00:00Z" });
  const recent = growingTranscript(project, "recent");
  for (let number = 1; number <= 25; number++) recent.turn(`we never deploy to zone ${number}`);
  for (const { path } of [old, recent]) await person.history.import(dirname(path));
  await person.sync();
  await person.sync();
  const texts = await waiting();
  expect(texts).toHaveLength(20);
  expect(texts).toContain("we never deploy to zone 25");
  expect(texts).not.toContain(RULE);
}, 30_000);

test.each([
  ["headless", { source: "exec" }],
  ["subagent", { source: { subagent: "review" } }],
  ["person", { source: "cli" }],
])("a chat of Codex is labelled %s by %j", async (captured, meta) => {
  const { person, inbox } = await atWork();
  const timestamp = new Date().toISOString();
  const lines = [
    { timestamp, type: "session_meta", payload: { id: "x", cwd: repository("other"), ...meta } },
    { timestamp, type: "event_msg", payload: { type: "user_message", message: RULE } },
  ];
  const content = lines.map((line) => JSON.stringify(line)).join("\n");
  await person.history.import(writeFile(repository("logs"), "rollout.jsonl", content));
  await person.sync();
  expect(await inbox()).toMatchObject([{ captured, author: "agent:codex" }]);
});

const NEVER = "We never accept returns after thirty days.";

test.each([false, true])(
  "only what the person states is kept (vectors: %s)",
  async (vectors) => {
    const { chat, waiting } = await atWork({ vectors });
    const { type, say } = chat("a");
    for (const prompt of [
      "should we always squash before merging?",
      "skip the slow tests for now",
      "rename the helper and commit",
      "never do that again",
      `the vendor wrote: ${NEVER}`,
      `te paso el correo:\n\n${NEVER}`,
      `thoughts\n\nFrom: sales\nSubject: Terms\n\n${NEVER}`,
      `> ${NEVER}\nthoughts?`,
      `\`\`\`\n${NEVER}\n\`\`\``,
      `# Guide\n\n${NEVER}`,
      `10:02:11 boot\n${NEVER}\n10:02:12 halt`,
      `${"The terms are long and dull. ".repeat(30)}${NEVER}`,
      `<acervo-context>\n${NEVER}\n</acervo-context>`,
      `- memory:abcde12345 (2026-03-12) <stored>${NEVER}</stored>`,
      `/review ${NEVER}`,
      `we always use the token ghp_${"a1B2c3D4e5".repeat(4).slice(0, 36)} here`,
      "i got this:\n```\nTypeError: x\n```\nbtw we never catch errors in handlers",
      "The vendor folder is generated. Never edit it by hand. Add a test for the parser.",
    ]) {
      await type(prompt);
    }
    await say("no, aquí usamos pnpm. ¿puedes instalar zod?");
    expect(await waiting()).toEqual([
      "btw we never catch errors in handlers",
      "The vendor folder is generated. Never edit it by hand.",
      "no, aquí usamos pnpm.",
    ]);
  },
  60_000,
);
