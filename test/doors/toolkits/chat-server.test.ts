import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import Anthropic from "@anthropic-ai/sdk";
import { generateText } from "ai";
import { expect, test } from "vitest";
import { chatServer } from "../../support/chat-server.js";

const question = { model: "small", max_tokens: 9, messages: [{ role: "user", content: "Hi" }] };

test("the scripted server fails, stalls and runs out as an OpenAI client expects", async () => {
  const { url } = await chatServer([
    { error: { status: 429, message: "Slow down." } },
    { text: "Late.", delayMs: 60_000 },
  ]);
  const model = createOpenAICompatible({ name: "scripted", baseURL: `${url}/v1` })("small");
  const ask = (options) => generateText({ model, prompt: "Hi", maxRetries: 0, ...options });
  await expect(ask()).rejects.toMatchObject({ statusCode: 429, message: "Slow down." });
  await expect(ask({ timeout: 500 })).rejects.toMatchObject({ name: "TimeoutError" });
  await expect(ask()).rejects.toMatchObject({ statusCode: 400 });
});

test("it streams, fails and breaks off as Anthropic's client expects", async () => {
  const { url } = await chatServer([
    ({ body }) => ({ text: `${body.model} says hello`, usage: { output: 3 }, finish: "length" }),
    { error: { status: 401 } },
    { text: "This one never ends.", dropAfter: 4 },
  ]);
  const { messages } = new Anthropic({ baseURL: url, apiKey: "test", maxRetries: 0 });
  expect(await messages.stream(question).finalMessage()).toMatchObject({
    content: [{ text: "small says hello" }],
    stop_reason: "max_tokens",
    usage: { input_tokens: 10, output_tokens: 3 },
  });
  await expect(messages.create(question)).rejects.toBeInstanceOf(Anthropic.AuthenticationError);
  await expect(messages.stream(question).finalMessage()).rejects.toThrow("Connection error");
});
