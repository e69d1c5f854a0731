import { execFile } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { examplesOf, root } from "../../docs/pages.js";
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

test("the guide's chat application is under 40 lines, and tells the model of each user alone", async () => {
  const [{ code }] = examplesOf("docs/users.md");
  expect(code.split("\n").length).toBeLessThan(40);
  const { url, requests } = await chatServer(() => "Noted.");
  const cwd = tempFolder();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules/acervo"));
  for (const name of ["ai", "@ai-sdk"])
    symlinkSync(join(root, "node_modules", name), join(cwd, "node_modules", name));
  const env = { HOME: cwd, CHAT_URL: `${url}/v1`, ACERVO_EMBEDDINGS: "off" };
  await promisify(execFile)(process.execPath, ["--input-type=module", "-e", code], { cwd, env });
  const told = requests.map(({ body }) => body.messages[0].content.match(/peanuts|Porto/g));
  expect(told.map((words) => [...new Set(words)])).toEqual([[], [], ["peanuts"], ["Porto"]]);
});
