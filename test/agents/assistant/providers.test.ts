import { describe, expect, onTestFinished, test, vi } from "vitest";
import * as providers from "../../support/chat-providers.js";
import { chatServer } from "../../support/chat-server.js";
import { openWorkspace } from "../../support/workspace.js";
import { FOUND, POINT, person, reply } from "../distill/support.js";

const call = (name, input) => ({ name, input });
const search = call("search", { query: "orders" });
const GRAPH = JSON.stringify({ entities: [{ name: "Acme" }], relationships: [] });

async function setUp(routes, provider = "openai-compatible") {
  const server = await chatServer([], routes);
  const acervo = await openWorkspace();
  for (const [key, value] of Object.entries({ provider, model: "alias", url: server.url })) {
    await acervo.config.set(`chat.${key}`, value);
  }
  await acervo.memories.add({ text: "Orders are kept in Postgres." });
  const { id } = await acervo.chats.create({ brain: "default" });
  async function say(text) {
    const events = [];
    for await (const event of acervo.chats.send(id, { text })) events.push(event);
    return events.at(-1).reply;
  }
  return { ...server, acervo, say };
}

async function distilled(routes, text) {
  const { json, end } = await person();
  const { url } = await chatServer(() => reply([POINT]), routes);
  for (const [key, value] of Object.entries({ model: "alias", url })) {
    await json("config", "set", `chat.${key}`, value);
  }
  await end("a", ["Why do the tests hang?", text]);
  return json("distill");
}

const { gpt, gptWithoutResponses, deepseek, gemini, gateway, strictHost, claude } = providers;
const all = { gpt, gptWithoutResponses, deepseek, gemini, gateway, strictHost, claude };

describe.each(Object.entries(all))("under the rules of %s", (name, routes) => {
  const provider = name === "claude" ? "anthropic" : "openai-compatible";

  test("a later turn of a chat searches and then saves", async () => {
    const { script, requests, say } = await setUp(routes(), provider);
    // What only looks like a secret must return as it was signed.
    const thought = "Perhaps at postgres://kai:hunter2hunter2@db.test/shop. I will look.";
    script.push({ text: "Hello.", thought: "A greeting." }, { thought, calls: [search, search] });
    script.push({ calls: [call("save", { text: "Kai leads." })] }, { thought, text: "Saved." });
    await say("Hello");
    expect(await say("Find the orders, and remember that Kai leads.")).toMatchObject({
      text: "Saved.",
      notices: [],
      lookups: [{ count: 1 }, { count: 1 }],
      saves: [{ text: "Kai leads." }],
      usage: { input: 30, output: 15 },
    });
    expect(requests[3].results.map(({ text }) => text).join()).toMatch(/Postgres.*Proposed/s);
  });

  test("ask and graph extract work", async () => {
    const { acervo, script } = await setUp(routes(), provider);
    await acervo.notes.add({ title: "Client", text: "Acme is a client." });
    script.push({ thought: "Easy.", text: "In Postgres." }, GRAPH);
    expect((await acervo.ask("Where are orders?")).text).toBe("In Postgres.");
    expect(await acervo.graph.extract()).toMatchObject({ extracted: 1, failed: [] });
  });
});

test("OpenAI's Responses API is asked to keep nothing, and gets no key that was not named", async () => {
  vi.stubEnv("OPENAI_API_KEY", "unnamed-key");
  onTestFinished(() => vi.unstubAllEnvs());
  const { script, requests, say } = await setUp(providers.gpt());
  script.push("Hello.");
  await say("Hello");
  expect(requests).toMatchObject([{ protocol: "responses", body: { store: false } }]);
  expect(requests[0].body.tools.map(({ strict }) => strict)).toEqual(Array(6).fill(false));
  expect(JSON.stringify(requests[0].headers)).not.toContain("unnamed-key");
});

describe("a provider's error", () => {
  const refused = (body, status = 400) => ({ error: { status, body } });
  const saying = (message, status?) => refused({ error: { message } }, status);
  const relayed = {
    message: "Provider returned error",
    metadata: { raw: '{"error":"No such region"}' },
  };

  test.each([
    [
      [{ calls: [search] }, refused(providers.geminiError())],
      /400: Function call is missing a thought_s/,
    ],
    [
      [{ calls: [search] }, saying("Tool results are not supported")],
      /Tool results are not supported/,
    ],
    [[saying("Invalid schema for tool 'save'")], /Invalid schema for tool/],
    [[saying("Insufficient Balance", 402)], /wants payment \(402: Insufficient Balance/],
    [[refused({ error: relayed })], /Provider returned error: No such region/],
    [[refused({ detail: "No deployment" }, 422)], /422: No deployment/],
  ])("reaches the user in its own words (%#)", async (steps, message) => {
    const { script, say } = await setUp(undefined);
    script.push(...steps, "An answer that hides it.");
    await expect(say("Orders?")).rejects.toThrow(message);
  });

  test("in the middle of a stream is named", async () => {
    const { script, say } = await setUp(undefined, "anthropic");
    const error = { type: "error", error: { type: "overloaded_error", message: "Overloaded" } };
    script.push({ text: "In Post", thenEvent: `event: error\ndata: ${JSON.stringify(error)}\n\n` });
    await expect(say("Orders?")).rejects.toThrow(/broke off.*failed \(Overloaded\)/);
  });

  test.each([
    "registry.ollama.ai/library/gemma2:2b does not support tools",
    "tools param requires --jinja flag",
    '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set',
    "No endpoints found that support tool use",
    "Function calling is not enabled for models/gemma-3-27b-it",
  ])("that refuses tools is quoted as Acervo searches first: %s", async (words) => {
    const { script, say } = await setUp(undefined);
    script.push(saying(words), "In Postgres.");
    const notice = { code: "searched-first", message: expect.stringContaining(words) };
    expect((await say("Orders?")).notices).toMatchObject([notice]);
  });

  test("that filters a text is the reason why it failed, and is not paid for three times", async () => {
    const { acervo, script, requests } = await setUp(undefined);
    await acervo.notes.add({ title: "Client", text: "Acme is a client." });
    script.push({ finish: "filter" });
    const { failed } = await acervo.graph.extract();
    expect(failed[0].reason).toContain("declined to answer (content_filter)");
    expect(requests).toHaveLength(1);
  });
});

describe("Ollama drops nothing", () => {
  const prose = (count, seed) =>
    Array.from(
      { length: count },
      (_, n) => `Orders of batch ${seed}${n} left the depot late.`,
    ).join(" ");
  const CHINESE = "仓库的订单昨天很晚才发出，因为队列模拟器没有启动。";
  const largest = (requests) => Math.max(...requests.map(({ body }) => providers.tokensIn(body)));

  async function withOllama(options?) {
    const { routes, dropped } = providers.ollama(options);
    const setup = await setUp(routes);
    for (let n = 0; n < 10; n++) await setup.acervo.memories.add({ text: prose(32, n) });
    return { ...setup, dropped };
  }

  test("of a chat with six look-ups, of its compaction, or of a question", async () => {
    const { acervo, script, requests, dropped, say } = await withOllama();
    script.push(...Array(6).fill({ calls: [search] }), prose(500, 1));
    const first = await say("Where are orders?");
    expect(first).toMatchObject({ text: prose(500, 1), usage: { input: 70, output: 35 } });
    expect(requests[6].results.map(({ id }) => id)).toEqual(Array(6).fill("search"));
    script.push("They were late.", "They were late.", "Yes.", "Late.");
    expect(await say("Really?")).toMatchObject({ text: "Yes.", notices: [] });
    expect((await acervo.ask("Where are orders?", { limit: 10 })).text).toBe("Late.");
    for (const part of [requests.slice(0, 7), requests.slice(7, 9), requests.slice(10)]) {
      expect(largest(part)).toBeGreaterThan(4096);
    }
    expect(dropped).toEqual([]);
  });

  test("of what is distilled or extracted", async () => {
    const { routes, dropped } = providers.ollama();
    const outcome = await distilled(routes, CHINESE.repeat(300) + FOUND);
    expect(outcome).toMatchObject({ read: 1, proposed: [{ text: POINT.text }] });
    const { acervo, script, requests } = await setUp(routes);
    const characters = Array.from({ length: 3500 }, (_, n) => 0x4e00 + n);
    await acervo.notes.add({ title: "Acme", text: String.fromCodePoint(...characters) });
    script.push(GRAPH);
    await acervo.graph.extract();
    expect(largest(requests)).toBeGreaterThan(4096);
    expect(dropped).toEqual([]);
  });

  test("and keeps a larger context that the model is loaded with", async () => {
    const loaded = [{ name: "alias:latest", context_length: 32_768 }];
    const { acervo, script, requests } = await withOllama({ loaded });
    script.push("Late.");
    await acervo.ask("Where are orders?", { limit: 10 });
    expect(requests[0].body.options).toEqual({ num_ctx: 32_768 });
  });

  test("but refuses what the model itself cannot hold", async () => {
    const { acervo } = await withOllama({ most: 4096 });
    const asking = acervo.ask("Where are orders?", { limit: 10 });
    await expect(asking).rejects.toThrow(/400: the input length exceeds the context length/);
  });
});
