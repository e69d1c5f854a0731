import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { connect, refIn } from "../../support/mcp.js";
import {
  filesHolding,
  git,
  openWorkspace,
  readFile,
  repository,
  writeFile,
} from "../../support/workspace.js";
import { atWork, codeOf, found, LESSON, rejected } from "./support.js";

const text = "Billing runs on Postgres 16";

test("what an agent saves reaches it alone, in that project alone, and is in no brain", async () => {
  const { person, coder, dir } = await atWork();
  const { ref, status } = await coder.agents.remember({ text });
  expect(status).toBe("confirmed");
  expect(await coder.agents.remember({ text: `${text}.` })).toMatchObject({ ref, duplicate: true });
  expect(await found(coder, "billing")).toEqual([ref]);
  expect(await found(coder, "billing", { types: ["memory"] })).toEqual([ref]);

  const elsewhere = await openWorkspace({ dir, project: repository(), agent: "coder" });
  for (const outsider of [person.as("other"), elsewhere]) {
    expect(await found(outsider, "billing")).toEqual([]);
    expect(await found(outsider, "billing", { status: "confirmed" })).toEqual([]);
    expect(await codeOf(outsider.show(ref))).toBe("not_found");
    expect((await outsider.agents.show()).memories).toEqual([]);
  }
  expect(await codeOf(person.as("other").agents.show("coder"))).toBe("not_permitted");
  expect(await codeOf(found(person.as("other"), "x", { brains: ["agent:coder"] }))).toBe(
    "not_found",
  );
  expect((await person.brains.list()).items.map(({ name }) => name)).toEqual(["default"]);
  expect((await person.memories.list()).total).toBe(0);
  expect((await person.review.list()).total).toBe(0);
  expect((await person.agents.list()).items).toMatchObject([
    { name: "coder", memory: true, counts: { memories: 1, lessons: 0 } },
  ]);
});

test("stores are ignored by git beside any .gitignore, and outlive the index", async () => {
  const dir = repository();
  writeFile(dir, ".gitignore", "node_modules\n");
  writeFile(dir, "acervo.yaml", "embeddings: off\n");
  const person = await openWorkspace({ dir });
  await person.agents.remember({ text, agent: "coder" });
  await rejected(person);
  const before = await person.agents.show("coder");
  expect(git(dir, "status", "--porcelain", "-uall")).not.toContain("agents/");
  await person.close();
  rmSync(join(dir, ".index"), { recursive: true });
  expect(await (await openWorkspace({ dir })).agents.show("coder")).toEqual(before);
});

test("a person edits, removes and promotes, and an agent corrects and drops its own", async () => {
  const { person, coder, dir } = await atWork();
  const { ref } = await coder.agents.remember({ text: "Billing runs on Zanzibase" });
  await person.memories.edit(ref, { text });
  expect(filesHolding(dir, "anzibase")).toEqual([]);
  expect(await codeOf(coder.agents.promote(ref))).toBe("not_permitted");
  const promoted = await person.agents.promote(ref);
  expect(promoted).toMatchObject({ ref, brain: "app", status: "confirmed" });
  expect(promoted.project).toBeUndefined();
  expect(await found(person.as("other"), "billing")).toEqual([ref]);

  const old = await coder.agents.remember({ text: "Tests take four minutes" });
  const next = await coder.agents.remember({ text: "Tests take six minutes", supersedes: old.ref });
  expect(await found(coder, "minutes")).toEqual([next.ref]);
  const inBrain = coder.memories.add({ text: "Tests take an hour", supersedes: next.ref });
  await expect(inBrain).rejects.toThrow("is in an agent's own store");
  expect((await coder.forget(next.ref)).removed).toBe(true);
  expect((await person.memories.remove(old.ref)).removed).toBe(true);
  expect(filesHolding(dir, "minutes")).toEqual([]);

  const { lesson } = await rejected(person);
  const copy = await person.move(lesson.ref, { brain: "default" });
  expect(copy).toMatchObject({ type: "memory", brain: "default", text: LESSON });
});

test("promoting words that wait for review confirms them, and leaves one memory", async () => {
  const { person, coder } = await atWork();
  const waiting = await coder.memories.add({ text });
  const own = await coder.agents.remember({ text, tags: ["db"] });
  const promoted = await person.agents.promote(own.ref);
  expect(promoted).toMatchObject({ ref: waiting.ref, status: "confirmed", tags: ["db"] });
  expect(promoted.project).toBeUndefined();
  expect((await person.review.list()).total).toBe(0);
  expect(await found(coder, "billing")).toEqual([waiting.ref]);
});

test.each([undefined, "coder"])(
  "memory off for %s saves, reads and deletes nothing",
  async (agent) => {
    const { person, coder, dir } = await atWork();
    const { ref } = await coder.agents.remember({ text });
    const file = ["agents", agent, "settings.yaml"].filter(Boolean).join("/");
    writeFile(dir, file, "\ufeff# Mine\r\nMemory: On\r\n");
    expect((await person.agents.settings({ agent, memory: false })).memory).toBe(false);
    expect(readFile(dir, file)).toMatch(/^\ufeff# Mine\r\nMemory: "?off"?\r\n$/);
    expect(await found(coder, "billing")).toEqual([]);
    expect(await codeOf(coder.show(ref))).toBe("not_found");
    for (const call of [
      () => coder.agents.remember({ text: "More" }),
      () => coder.runs.start({ title: "Work" }),
      () => coder.lessons.list(),
      () => coder.agents.settings({ agent, memory: true }),
    ]) {
      expect(await codeOf(call())).toBe("not_permitted");
    }
    const another = await codeOf(person.as("other").agents.remember({ text }));
    expect(another).toBe(agent ? "ok" : "not_permitted");
    await person.agents.settings({ agent, memory: true });
    expect(await found(coder, "billing")).toEqual([ref]);
  },
);

test("over MCP, an agent saves facts at once, and a lesson only after a failure", async () => {
  const { person, coder, dir, project } = await atWork();
  const mcp = await connect(dir, { cwd: project, args: ["--as", "coder"] });
  const run = await coder.runs.start({ title: "Upgrade billing" });
  const ref = refIn(await mcp.call("remember", { text, type: "fact", store: "agent" }));
  expect(await mcp.call("search", { query: "billing" })).toContain(ref);

  const lesson = { text: LESSON, type: "lesson", store: "agent" };
  expect(await mcp.fail("remember", lesson)).toContain("rejected run or a failed step");
  await coder.runs.step(run.ref, { summary: "npm test", error: "1 failed" });
  expect(await mcp.call("remember", lesson)).toMatch(/Saved lesson:/);
  expect(await mcp.call("remember", lesson)).toContain("strengthens");
  const { steps } = await person.runs.show(run.ref);
  expect(steps.map((step) => step.saved.map(({ title }) => title))).toEqual([
    [text],
    [LESSON],
    [LESSON],
  ]);
});
