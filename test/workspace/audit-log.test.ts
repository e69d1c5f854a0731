import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { filesHolding, openWorkspace } from "../support/workspace.js";
import { inProcess } from "./processes.js";

const call = (tool) => ({ tool, outcome: "ok", ms: 1.4 });

it("keeps every call of several processes, newest first, outside the index", async () => {
  const { dir, agents } = await openWorkspace();
  const body = `for (let n = 0; n < 100; n++) await acervo.agents.record({ tool: "t" + n, outcome: "ok", ms: n });`;
  await Promise.all(["a", "b", "c"].map((agent) => inProcess({ dir, agent }, body)));
  rmSync(join(dir, ".index"), { recursive: true, force: true });
  expect((await agents.log()).total).toBe(300);
  const page = await agents.log({ agent: "B", limit: 2 });
  expect(page).toMatchObject({ total: 100, items: [{ tool: "t99" }, { tool: "t98" }] });
  const rest = await agents.log({ agent: "b", limit: 500, cursor: page.cursor });
  expect([rest.items.length, rest.items[0].tool, rest.cursor]).toEqual([98, "t97", undefined]);
});

it("passes over a torn line, and keeps no argument or secret", async () => {
  const acervo = await openWorkspace();
  const { record } = acervo.as("bot").agents;
  await record(call("search"));
  appendFileSync(join(acervo.dir, "logs/agents.jsonl"), '{"agent":"bot","to');
  await record(call(`${"x".repeat(50)} ghp_${"a1B2c3".repeat(6)}\n${"y".repeat(9000)}`));
  await expect(record({ ...call("read"), query: "q" })).rejects.toMatchObject({
    code: "invalid_input",
  });
  const { items } = await acervo.agents.log();
  expect(items.map(({ tool }) => tool.length)).toEqual([64, 6]);
  expect(filesHolding(acervo.dir, "ghp_")).toEqual([]);
});
