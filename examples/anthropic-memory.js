// Two chats with Anthropic's memory tool: the second reads the file that the first wrote.
// With no settings, a scripted model plays its part. For Claude, set ANTHROPIC_API_KEY, and
// CHAT_MODEL to the name of the model.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Anthropic from "@anthropic-ai/sdk";
import { betaMemoryTool } from "@anthropic-ai/sdk/helpers/beta/memory";
import { open } from "acervo";
import { memoryHandlers } from "acervo/anthropic-memory";

const { CHAT_MODEL } = process.env;

/** Stands in for the API: writes down a statement, looks up a question, and repeats the result. */
async function scripted(_url, { body }) {
  const { content } = JSON.parse(body).messages.at(-1);
  const usage = { input_tokens: 0, output_tokens: 0 };
  const reply = (stop_reason, block) =>
    Response.json({ type: "message", role: "assistant", content: [block], stop_reason, usage });
  if (Array.isArray(content)) return reply("end_turn", { type: "text", text: content[0].content });
  const path = "/memories/billing.md";
  const input = content.endsWith("?")
    ? { command: "view", path }
    : { command: "create", path, file_text: content };
  return reply("tool_use", { type: "tool_use", id: "1", name: "memory", input });
}

const client = new Anthropic(
  CHAT_MODEL ? {} : { apiKey: "none", baseURL: "http://127.0.0.1", fetch: scripted },
);

const dir = mkdtempSync(join(tmpdir(), "acervo-example-"));
const acervo = await open({ dir, project: dir });

async function chat(prompt) {
  console.log(`\nUser: ${prompt}`);
  const runner = client.beta.messages.toolRunner({
    model: CHAT_MODEL ?? "scripted",
    max_tokens: 1024,
    max_iterations: 8,
    tools: [betaMemoryTool(memoryHandlers(acervo, { agent: "assistant" }))],
    messages: [{ role: "user", content: prompt }],
  });
  for await (const { content } of runner) {
    for (const block of content) {
      if (block.type === "tool_use") console.log(`Tool: ${JSON.stringify(block.input)}`);
      if (block.type === "text") console.log(`Model: ${block.text}`);
    }
  }
}

try {
  // Searching by words alone spares this example the download of the embedding model.
  await acervo.config.set("embeddings.provider", "off");
  await chat("For later chats: billing runs on Postgres 16.");
  await chat("Which database does billing run on?");
  const { hits } = await acervo.as("assistant").search({ query: "Postgres" });
  console.log(`\nThe agent's search finds: ${hits.map((hit) => hit.path).join(", ")}`);
} finally {
  await acervo.close();
  rmSync(dir, { recursive: true, force: true });
}
