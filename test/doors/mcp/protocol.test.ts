import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { connect, refIn, spawnServer } from "../../support/mcp.js";
import { filesHolding, openWorkspace, tempFolder } from "../../support/workspace.js";

test.each(["old", "new"])(
  "the %s handshake acts as an agent named after the client",
  async (handshake) => {
    const person = await openWorkspace();
    const { client, call } = await connect(person.dir, { handshake, name: "Claude Code" });
    const saved = await call("remember", { text: "Động ★ 🎉" });
    expect(saved).toContain("waits for a person's review");
    expect(await person.show(refIn(saved))).toMatchObject({
      text: "Động ★ 🎉",
      author: "agent:claude-code",
      status: "proposed",
    });
    expect(await call("search", { query: "Động" })).toMatch(
      /memory:\w+ · \d{4}-\d\d-\d\d · default · unreviewed · no evidence\n<stored>Động ★ 🎉</,
    );

    const listed = await client.listTools();
    expect(listed.tools.length).toBeLessThanOrEqual(10);
    expect(JSON.stringify(listed).length).toBeLessThanOrEqual(8000);
    for (const { annotations } of listed.tools) {
      expect(Object.keys(annotations)).toHaveLength(4);
      expect(annotations).toMatchObject({ destructiveHint: false, openWorldHint: false });
    }
    expect(client.getInstructions().slice(0, 512)).toMatch(/`search`.*`remember`.*review/s);
    expect(Buffer.byteLength(client.getInstructions())).toBeLessThan(2000);
  },
);

test.each([
  [{ args: ["--as", "scribe"] }, "agent:scribe"],
  [{ name: "★" }, "agent:mcp-client"],
])("with %j the author is %s", async (options, author) => {
  const person = await openWorkspace();
  const { call } = await connect(person.dir, { handshake: "old", ...options });
  const ref = refIn(await call("remember", { text: "Kai likes tea." }));
  expect(await person.show(ref)).toMatchObject({ author, status: "proposed" });
});

test("two servers, each sent 20 writes without waiting, store 40 records", async () => {
  const person = await openWorkspace();
  const writes = ["left", "right"].map(async (name) => {
    const { call } = await connect(person.dir, { handshake: "old", name });
    const write = (_, count) => call("remember", { text: `The ${name} shelf has box ${count}.` });
    return Promise.all(Array.from({ length: 20 }, write));
  });
  expect(new Set((await Promise.all(writes)).flat().map(refIn)).size).toBe(40);
  expect((await person.memories.list({ status: "proposed" })).total).toBe(40);
  expect((await person.agents.log()).total).toBe(40);
});

test.each(["old", "new"])(
  "%s clients' calls are all logged, never their arguments",
  async (handshake) => {
    const person = await openWorkspace();
    const { call, fail } = await connect(person.dir, { handshake });
    await call("search", { query: "zanzibar" });
    expect(await fail("search", { limit: "zanzibar" })).toMatch(/`limit` must be.*\nHint: /);
    expect(await fail("confirm", { ref: "zanzibar" })).toContain("Use one of search");
    await fail("read", { refs: ["memory:zanzibar"] });
    await fail("links", ["zanzibar"]);
    await call("list_brains", null);
    const { items } = await person.agents.log();
    expect(items.map(({ agent, tool, outcome }) => `${agent} ${tool} ${outcome}`)).toEqual([
      "test-client list_brains ok",
      "test-client links invalid_input",
      "test-client read not_found",
      "test-client confirm not_found",
      "test-client search invalid_input",
      "test-client search ok",
    ]);
    expect(filesHolding(person.dir, "zanzibar")).toEqual([]);
  },
);

test("when stdin closes, calls under way are answered and the server exits", async () => {
  const person = await openWorkspace();
  const server = spawnServer(person.dir);
  server.child.stdin.write("not JSON\n");
  for (let id = 0; id < 20; id++) server.call(id, "remember", { text: `Box ${id} is full.` });
  server.call("dropped", "search", { query: "box" });
  server.send({ method: "notifications/cancelled", params: { requestId: "dropped" } });
  server.child.stdin.end();
  expect(await server.exit).toEqual([0, null]);
  const answers = server.messages().filter(({ id }) => typeof id === "number");
  expect(answers.map(({ result }) => result.content[0].text.slice(0, 5))).toEqual(
    Array(20).fill("Saved"),
  );
  expect((await person.memories.list({ status: "proposed" })).total).toBe(20);
});

test("SIGTERM lets calls under way finish", async () => {
  const person = await openWorkspace();
  const server = spawnServer(person.dir);
  server.call(1, "remember", { text: "Kai likes tea." });
  server.send({ id: 2, method: "ping" });
  await server.answer(2);
  server.child.kill("SIGTERM");
  expect(await server.exit).toEqual([0, null]);
  expect(server.messages().find(({ id }) => id === 1).result.content[0].text).toMatch(/^Saved/);
});

test("starting the server creates no workspace, and its first write does", async () => {
  const dir = join(tempFolder(), "workspace");
  const { client, call } = await connect(dir, {
    handshake: "old",
    env: { ACERVO_EMBEDDINGS: "off" },
  });
  await client.listTools();
  expect(existsSync(dir)).toBe(false);
  expect(await call("search", { query: "tea" })).toContain("No hits");
  await call("remember", { text: "Kai likes tea." });
  expect(existsSync(join(dir, "acervo.yaml"))).toBe(true);
});

test("it finds by meaning, and leaves no child process behind", async () => {
  const person = await openWorkspace({ vectors: true });
  const { ref } = await person.memories.add({ text: "Kai cannot eat peanuts or shellfish." });
  for (let count = 0; count < 80; count++) {
    await person.memories.add({ text: `Build ${count} of the compiler passed.` });
  }
  const server = spawnServer(person.dir);
  server.call(1, "search", { query: "food allergies" });
  const { text } = (await server.answer(1)).result.content[0];
  expect(text).toMatch(new RegExp(`^${ref} · [\\d-]+ · default · \\d+%`, "m"));

  const processes = () =>
    execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" })
      .trim()
      .split("\n")
      .map((line) => line.trim().split(/\s+/).map(Number));
  const children = processes().filter(([, parent]) => parent === server.child.pid);
  server.child.stdin.end();
  expect(await server.exit).toEqual([0, null]);
  const isLeft = ([pid]) => children.some(([child]) => child === pid);
  await expect.poll(() => processes().filter(isLeft)).toEqual([]);
});
