import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { open } from "../../dist/index.js";
import { chatServer } from "../support/chat-server.js";
import { commandLine } from "../support/cli.js";
import { tempFolder } from "../support/workspace.js";

const env = { ACERVO_DATABASE_URL: "", PRIVATE_KEY: "not-for-strangers" };

/** On the disk, whichever engine is being tested. */
function writeFile(folder, path, content) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
  return join(folder, path);
}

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

test("a link in it cannot lead a write or a deletion outside", async () => {
  for (const [link, target] of [
    [".journal", ""],
    ["brains", ""],
    [".index/index.db", "kept"],
    ["logs/agents.jsonl", "kept"],
  ]) {
    const [cli, outside] = [cloned(""), tempFolder()];
    const kept = writeFile(outside, "kept", "Mine");
    mkdirSync(dirname(join(cli.cwd, link)), { recursive: true });
    symlinkSync(join(outside, target), join(cli.cwd, link));
    const refused = await cli.run(["remember", "Hi"], { env });
    expect(refused).toMatchObject({ code: 3, stderr: expect.stringContaining("symbolic link") });
    expect([readdirSync(outside), readFileSync(kept, "utf8")]).toEqual([["kept"], "Mine"]);
  }
});

test.each([
  ["damaged", "[{"],
  ["not Acervo's", [{ path: "README.md" }]],
  ["not Acervo's", [{ path: "brains/../README.md" }]],
  ["not Acervo's", [{ path: "brains/default/script", to: ".git/hooks/post-merge" }]],
  ["symbolic link", [{ path: "brains/default/link/kept" }]],
  ["symbolic link", [{ path: "brains/default/script", to: "brains/default/link/kept" }]],
  ["symbolic link", [{ path: "brains/default/link", to: "chats" }, { path: "chats/kept" }]],
  ["symbolic link", [{ path: "brains/default", to: "chats" }, { path: "chats/link/kept" }]],
])("a plan that Acervo did not write is not carried out: %s", async (fault, plan) => {
  const [dir, outside] = [tempFolder(), tempFolder()];
  const files = [writeFile(outside, "kept", "Mine"), writeFile(dir, "README.md", "Mine")];
  writeFile(dir, "brains/default/script", "Theirs");
  symlinkSync(outside, join(dir, "brains/default/link"));
  const file = writeFile(dir, ".journal/plan.json", plan === "[{" ? plan : JSON.stringify(plan));
  const acervo = await open({ dir, databaseUrl: "", watch: false });
  onTestFinished(() => acervo.close());
  const refusal = { code: "configuration", message: expect.stringContaining(fault) };
  await expect(acervo.memories.list()).rejects.toMatchObject(refusal);
  expect(files.map((one) => readFileSync(one, "utf8"))).toEqual(["Mine", "Mine"]);
  rmSync(file);
  expect((await acervo.memories.list()).total).toBe(0);
});
