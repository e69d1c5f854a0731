import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { loggedCall } from "../../src/calls/sdk/logged-call.js";
import { inProcess } from "../core/processes.js";
import { filesHolding, openWorkspace } from "../support/workspace.js";

const toolkit = new URL("../../dist/anthropic-memory.js", import.meta.url);

it("keeps every call of several processes, newest first, outside the index", async () => {
  const { dir, agents } = await openWorkspace();
  const body = `const { view, create } = (await import("${toolkit}")).memoryHandlers(acervo);
    for (let n = 0; n < 99; n++) await view({ command: "view", path: "/memories" });
    await create({ command: "create", path: "/memories/a.md", file_text: "The last call" });`;
  await Promise.all(["a", "b", "c"].map((agent) => inProcess({ dir, agent }, body)));
  rmSync(join(dir, ".index"), { recursive: true, force: true });
  expect((await agents.log()).total).toBe(300);
  const page = await agents.log({ agent: "B", limit: 2 });
  expect(page).toMatchObject({
    total: 100,
    items: [{ tool: "memory.create" }, { tool: "memory.view" }],
  });
  const rest = await agents.log({ agent: "b", limit: 500, cursor: page.cursor });
  expect([rest.items.length, rest.cursor]).toEqual([98, undefined]);
});

it("passes over a torn line, and keeps no secret", async () => {
  const acervo = await openWorkspace();
  const record = (tool) => loggedCall(acervo.as("bot"), tool, () => {});
  await record("search");
  appendFileSync(join(acervo.dir, "logs/agents.jsonl"), '{"agent":"bot","to');
  await record(`${"x".repeat(50)} ghp_${"a1B2c3".repeat(6)}\n${"y".repeat(9000)}`);
  const { items } = await acervo.agents.log();
  expect(items.map(({ tool }) => tool.length)).toEqual([64, 6]);
  expect(filesHolding(acervo.dir, "ghp_")).toEqual([]);
});
