// A user's program. The package check compiles it against the installed types, then runs it.
import assert from "node:assert/strict";
import { AcervoError, type Hit, type Memory, open } from "acervo";
import { acervoTools } from "acervo/ai-sdk";
import { memoryHandlers } from "acervo/anthropic-memory";

const acervo = await open({ dir: "sdk-workspace" });
await acervo.memories.add({ text: "Kai can only meet on Fridays." });
const hits: Hit[] = (await acervo.search({ query: "Fridays" })).hits;
assert.match(JSON.stringify(hits), /Kai can only meet/);

const [stored] = (await acervo.memories.list()).items;
const kind: Memory["kind"] | undefined = stored?.kind;
assert.equal(kind, "observation");
// @ts-expect-error A list of memories that had widened to any item would let this through.
assert.ok(stored?.type !== "fact");

// @ts-expect-error An input type that had decayed to `any` would let this through.
await assert.rejects(acervo.memories.add({ text: 1 }), AcervoError);

const { search } = acervoTools(acervo, { agent: "helpdesk" });
const found = await search?.execute?.({ query: "Fridays" }, { toolCallId: "1", messages: [] });
assert.match(String(found), /Kai can only meet/);

const memory = memoryHandlers(acervo, { agent: "helpdesk" });
const path = "/memories/plan.md";
await memory.create({ command: "create", path, file_text: "Call Kai." });
assert.match(await memory.view({ command: "view", path }), /Call Kai/);

await acervo.close();
