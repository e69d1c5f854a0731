import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { acervoTools, instructions } from "acervo/ai-sdk";
import { generateText, stepCountIs, streamText } from "ai";
import { expect, test } from "vitest";
import { tools as mcpTools } from "../../../src/doors/mcp/tools/index.js";
import { chatServer } from "../../support/chat-server.js";
import { openWorkspace, tempFolder } from "../../support/workspace.js";

const call = (name, input) => ({ calls: [{ name, input }] });

async function chat(tools, script, generate = generateText) {
  const server = await chatServer(script);
  const baseURL = `${server.url}/v1`;
  const model = createOpenAICompatible({ name: "scripted", baseURL, includeUsage: true })("small");
  const settings = { system: instructions, prompt: "Hello", stopWhen: stepCountIs(9) };
  const result = await generate({ model, tools, ...settings });
  const text = await result.text;
  const { body, results } = server.requests.at(-1);
  return { text, usage: await result.totalUsage, body, results: results.map((one) => one.text) };
}

const workspace = () => openWorkspace({ project: tempFolder() });

test.each([
  ["generateText", generateText],
  ["streamText", streamText],
])("with %s, a model finds what it saved, which waits for review", async (_, generate) => {
  const acervo = await workspace();
  const script = [
    call("remember", { text: "Billing runs on Postgres 16 🎉" }),
    call("search", { query: "billing" }),
    "It runs on Postgres.",
  ];
  const { text, usage, results } = await chat(
    acervoTools(acervo, { agent: "bot" }),
    script,
    generate,
  );
  expect(text).toBe("It runs on Postgres.");
  expect(usage).toMatchObject({ inputTokens: 30, outputTokens: 15 });
  expect(results[1]).toContain("<stored>Billing runs on Postgres 16 🎉</stored>");
  expect((await acervo.review.list()).items).toMatchObject([
    { author: "agent:bot", status: "proposed" },
  ]);
  const log = await acervo.agents.log({ agent: "bot" });
  expect(log.items.map(({ tool }) => tool).sort()).toEqual(["remember", "search"]);
});

test("the model is offered what an MCP client is", async () => {
  const { body } = await chat(acervoTools((await workspace()).as("bot")), ["Hello."]);
  expect(body.tools.map((tool) => tool.function)).toEqual(
    mcpTools.map(({ listing: { name, description, inputSchema } }) => ({
      name,
      description,
      parameters: inputSchema,
    })),
  );
});

test("a refused call reaches the model with its hint, and the loop goes on", async () => {
  const tools = acervoTools(await workspace(), { agent: "bot" });
  const { text, results } = await chat(tools, [call("remember", { txt: "x" }), "Sorry."]);
  expect(results[0]).toMatch(/Error \(invalid_input\): .*"txt".*\nHint: This tool takes text/);
  expect(text).toBe("Sorry.");
});

test("a model cannot remove what a person saved", async () => {
  const acervo = await workspace();
  const { ref } = await acervo.memories.add({ text: "Deploy on Tuesdays" });
  await chat(acervoTools(acervo, { agent: "bot" }), [call("forget", { ref, reason: "Old" }), "Ok"]);
  expect((await acervo.show(ref)).status).toBe("confirmed");
  expect((await acervo.proposals.list()).items).toMatchObject([{ target: ref }]);
});

test("the tools never act as the person, or as another agent", async () => {
  const acervo = await workspace();
  expect(() => acervoTools(acervo)).toThrow("none is named");
  expect(() => acervoTools(Promise.resolve(acervo))).toThrow("not an open workspace");
  expect(() => acervoTools(acervo.as("bot"), { agent: "other" })).toThrow("Only a person");
});

test("`only` chooses tools, and refuses a name that is none", async () => {
  const bot = (await workspace()).as("bot");
  expect(Object.keys(acervoTools(bot, { only: ["read", "search"] }))).toEqual(["search", "read"]);
  expect(() => acervoTools(bot, { only: ["serch"] })).toThrow('no tool called "serch"');
});
