// Two chats with the Vercel AI SDK: the second knows what the first was told.
// With no settings, a scripted model plays its part. For a real one behind an OpenAI-compatible
// API, such as Ollama's, set CHAT_URL and CHAT_MODEL, and CHAT_API_KEY if it needs a key.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { open } from "acervo";
import { acervoTools, instructions } from "acervo/ai-sdk";
import { generateText, stepCountIs } from "ai";

const { CHAT_URL, CHAT_MODEL, CHAT_API_KEY } = process.env;
if (CHAT_URL && !CHAT_MODEL) throw new Error("Set CHAT_MODEL to the name of a model at CHAT_URL.");

/** Stands in for the API: saves a statement, searches for a question, and repeats the result. */
async function scripted(_url, { body }) {
  const { role, content } = JSON.parse(body).messages.at(-1);
  const [name, input] = content.endsWith("?")
    ? ["search", { query: content }]
    : ["remember", { text: content }];
  const call = { id: "1", type: "function", function: { name, arguments: JSON.stringify(input) } };
  const message = role === "tool" ? { content } : { tool_calls: [call] };
  const finish_reason = role === "tool" ? "stop" : "tool_calls";
  return Response.json({ choices: [{ message, finish_reason }] });
}

const provider = createOpenAICompatible(
  CHAT_URL
    ? { name: "chat", baseURL: CHAT_URL, apiKey: CHAT_API_KEY }
    : { name: "scripted", baseURL: "http://127.0.0.1", fetch: scripted },
);

const dir = mkdtempSync(join(tmpdir(), "acervo-example-"));
const acervo = await open({ dir, project: dir });

async function chat(prompt) {
  console.log(`\nUser: ${prompt}`);
  const { text, steps } = await generateText({
    model: provider(CHAT_MODEL ?? "scripted"),
    system: instructions,
    tools: acervoTools(acervo, { agent: "assistant" }),
    stopWhen: stepCountIs(8),
    prompt,
  });
  for (const { toolName, input } of steps.flatMap((step) => step.toolCalls)) {
    console.log(`Tool: ${toolName} ${JSON.stringify(input)}`);
  }
  console.log(`Model: ${text}`);
}

try {
  // Searching by words alone spares this example the download of the embedding model.
  await acervo.config.set("embeddings.provider", "off");
  await chat("For later chats: billing runs on Postgres 16.");
  await chat("Which database does billing run on?");
  const { items } = await acervo.review.list();
  console.log(`\nWaiting for your review: ${items.map((item) => item.text).join("; ")}`);
} finally {
  await acervo.close();
  rmSync(dir, { recursive: true, force: true });
}
