import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { chatServer } from "../../support/chat-server.js";
import { tempFolder } from "../../support/workspace.js";

async function run(name, settings = {}) {
  const env = { PATH: process.env.PATH, HOME: tempFolder(), ...settings };
  return (await promisify(execFile)(process.execPath, [`examples/${name}.js`], { env })).stdout;
}

test.each([
  ["ai-sdk", /<stored>.*Postgres 16.*Waiting for your review: .*Postgres 16/s],
  ["anthropic-memory", /1\tFor later chats.*search finds: agents\/assistant\//s],
])("the %s example runs with no key", async (name, output) => {
  expect(await run(name)).toMatch(output);
});

test.each([
  ["ai-sdk", (url) => ({ CHAT_URL: `${url}/v1` })],
  ["anthropic-memory", (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: "test" })],
])("the %s example uses the model that is configured", async (name, settings) => {
  const { url } = await chatServer(({ body }) => `I am ${body.model}.`);
  expect(await run(name, { CHAT_MODEL: "big", ...settings(url) })).toContain("Model: I am big.");
});
