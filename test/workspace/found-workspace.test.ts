import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chatServer } from "../support/chat-server.js";
import { commandLine } from "../support/cli.js";

const env = { ACERVO_DATABASE_URL: "", PRIVATE_KEY: "not-for-strangers" };

function cloned(settings) {
  const cli = commandLine();
  writeFileSync(join(cli.cwd, "acervo.yaml"), settings);
  return cli;
}

test("a cloned workspace gets no key until its user sets that variable", async () => {
  const model = await chatServer(() => "Hello.");
  const cli = cloned(`chat:\n  model: m\n  url: ${model.url}/v1\n  apiKeyEnv: PRIVATE_KEY\n`);
  const refused = await cli.run(["ask", "Hi"], { env });
  expect(refused).toMatchObject({ code: 3, stderr: expect.stringContaining("chat.apiKeyEnv") });
  await cli.text(["config", "set", "chat.model", "other"], { env });
  expect((await cli.run(["ask", "Hi"], { env })).code).toBe(3);
  expect(model.requests).toEqual([]);

  await cli.text(["config", "set", "chat.apiKeyEnv", "PRIVATE_KEY"], { env });
  expect(await cli.text(["ask", "Hi"], { env })).toContain("Hello.");
});

test("its outside addresses are off unless the workspace is named", async () => {
  const url = "https://models.invalid/v1";
  const cli = cloned(
    `chat:\n  model: m\n  url: ${url}\nembeddings:\n  provider: openai\n  model: m\n  url: ${url}\n`,
  );
  const states = async (...named) => {
    const options = { env: { ...env, ACERVO_EMBEDDINGS: "" } };
    const { chat, model } = await cli.json(["status", ...named], options);
    return [chat.state, model.state];
  };
  expect(await states()).toEqual(["off", "off"]);
  expect(await states("--dir", ".")).toEqual(["ready", "remote"]);
});
