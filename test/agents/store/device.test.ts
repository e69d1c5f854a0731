import { describe, expect, test } from "vitest";
import { migrate, open } from "../../../dist/index.js";
import { createClient } from "../../../src/calls/http/client.js";
import { newSchema, onPostgres } from "../../support/database.js";
import { startServer } from "../../support/server.js";
import {
  filesHolding,
  openWorkspace,
  repository,
  tempFolder,
  writeFile,
} from "../../support/workspace.js";
import { codeOf, found } from "./support.js";

const CHAT = { app: "my-app", id: "one", messages: [{ speaker: "user", text: "Ask the axolotl" }] };
const WORDS = ["quokka", "narwhal", "okapi", "pangolin", "axolotl", "capybara"];

/** Puts each of `WORDS` on the device. */
async function fill(person) {
  const coder = person.as("coder");
  const memory = await coder.agents.remember({ text: "The quokka job builds the docs" });
  const run = await coder.runs.start({ title: "Mend the narwhal" });
  const { step } = await coder.runs.step(run.ref, { summary: "Fed the okapi" });
  const { lesson } = await person.runs.reject(run.ref, {
    reason: "Too slow",
    lesson: "When a pangolin curls up: wait",
  });
  const chat = await person.history.add(CHAT);
  await coder.memoryFiles.run({ command: "create", path: "/memories/a.md", file_text: "capybara" });
  return { coder, memory, run, step, lesson, chat };
}

/** Every row of every table, with the documents' bytes as text. */
function dump({ schema, sql }) {
  const tables = sql("SELECT tablename FROM pg_tables WHERE schemaname = $1", [schema]);
  const rows = tables.flatMap(({ tablename }) => sql(`SELECT one::text FROM ${tablename} AS one`));
  const documents = sql("SELECT content FROM stored").map(({ content }) => Buffer.from(content));
  return [...rows.map(({ one }) => one), ...documents].join("\n").toLowerCase();
}

test("a store and a brain are ranked together, and cite one another", async () => {
  const person = await openWorkspace({ project: repository() });
  const { coder, memory, run, step, chat } = await fill(person);
  const fact = await person.facts.add({ type: "fact", text: "The docs are served from Lisbon" });
  expect(await found(coder, "quokka job docs")).toEqual([memory.ref, fact.ref]);
  expect(await found(coder, "docs served from Lisbon")).toEqual([fact.ref, memory.ref]);
  expect((await found(coder, undefined))[0]).toBe(fact.ref);

  const citing = await coder.memories.add({ text: "It eats leaves", evidence: [step, chat.ref] });
  expect(citing.evidence.map(({ state }) => state)).toEqual(["verified", "verified"]);
  expect((await person.runs.show(run.ref)).steps[0].saved).toMatchObject([{ ref: citing.ref }]);
  const own = await coder.agents.remember({ text: "Mind the time zone", evidence: [fact.ref] });
  expect((await person.links(fact.ref)).incoming).toMatchObject([{ ref: own.ref }]);
  await person.forget(fact.ref);
  expect((await coder.show(own.ref)).evidence).toMatchObject([{ state: "missing" }]);
});

test("a server's stores and history are closed to members and to agents' tokens", async () => {
  const { api, url, dir, token } = await startServer();
  const kept = await api.agents.remember({
    agent: "coder",
    text: "The quokka job builds the docs",
  });
  const run = await api.runs.start({ agent: "coder", title: "Mend the narwhal" });
  const { step } = await api.runs.step(run.ref, { summary: "Fed the okapi" });
  const chat = await api.history.add(CHAT);
  const shared = await api.memories.add({ text: "It eats leaves", evidence: [step] });
  const clientOf = ({ token }) => createClient({ url, token });

  const { invite } = await api.members.invite("ana", { role: "admin" });
  const post = (path, body, cookie = "") =>
    fetch(url + path, {
      method: "POST",
      headers: { "content-type": "application/json", origin: url, cookie },
      body: JSON.stringify(body),
    });
  const signedIn = await post("/api/session", { invite });
  const cookie = signedIn.headers
    .getSetCookie()
    .map((one) => one.split(";")[0])
    .join("; ");
  const ana = clientOf(await (await post("/api/tokens", {}, cookie)).json());
  const coder = clientOf(await api.tokens.create({ agent: "coder" }));

  for (const visitor of [ana, coder]) {
    const calls = [
      () => visitor.agents.remember({ agent: "coder", text: "The wombat sleeps" }),
      () => visitor.runs.start({ agent: "coder", title: "Wake the wombat" }),
      () => visitor.agents.show("coder"),
      () => visitor.lessons.list(),
      () => visitor.history.list(),
      () => visitor.search({ query: "axolotl", history: true }),
      () => visitor.memoryFiles.run({ command: "view", path: "/memories" }),
    ];
    for (const call of calls) await expect(call()).rejects.toThrow("live on your own device");
    for (const ref of [kept.ref, run.ref, step, chat.ref]) {
      expect(await codeOf(visitor.show(ref))).toBe("not_found");
    }
    expect(await codeOf(visitor.forget(kept.ref))).toBe("not_found");
    expect(await found(visitor, "quokka")).toEqual([]);
    expect((await visitor.context({ agent: "coder" })).text).not.toContain("quokka");
    expect((await visitor.show(shared.ref)).evidence).toMatchObject([{ state: "external" }]);
  }
  expect(filesHolding(dir, "wombat")).toEqual([]);
  const owner = clientOf(await api.tokens.create());
  expect((await owner.agents.show("coder")).memories).toMatchObject([{ ref: kept.ref }]);

  // The server's own token may use the device, but not for an agent that it keeps to some brains.
  const limits = { "acervo-agent": "coder", "acervo-brains": "default" };
  const confined = createClient({
    url,
    token,
    fetch: (address, init) =>
      fetch(address, {
        ...init,
        headers: { ...Object.fromEntries(new Headers(init.headers)), ...limits },
      }),
  });
  expect(await codeOf(confined.agents.show("coder"))).toBe("not_permitted");
  expect(await codeOf(confined.agents.remember({ text: "The wombat sleeps" }))).toBe(
    "not_permitted",
  );
});

describe.runIf(onPostgres)("beside a database", () => {
  test("a dump holds nothing of a store or a chat, until a memory is promoted", async () => {
    const database = newSchema();
    const options = { dir: tempFolder(), databaseUrl: database.url, project: repository() };
    const person = await openWorkspace(options);
    await person.memories.add({ text: "The walrus deploys on Fridays" });
    const { coder, memory } = await fill(person);
    await coder.hook({ hook_event_name: "UserPromptSubmit", session_id: "s", prompt: "A narwhal" });
    await person.sync();
    const { hits } = await coder.search({
      query: "what generates the documentation",
      mode: "semantic",
    });
    expect(hits.map(({ ref }) => ref)).toContain(memory.ref);

    const text = dump(database);
    expect(text).toContain("walrus");
    expect([...WORDS, "agent:coder"].filter((word) => text.includes(word))).toEqual([]);
    await person.agents.promote(memory.ref);
    expect(dump(database)).toContain("quokka");
    expect(filesHolding(options.dir, "quokka")).toEqual([]);
  });

  test("after a migration the agent has its store, and the folder's brains are not read", async () => {
    const [dir, project, database] = [tempFolder(), repository(), newSchema()];
    writeFile(dir, "acervo.yaml", "embeddings:\n  provider: off\n");
    const before = await open({ dir, project });
    const old = await before.memories.add({ text: "The walrus deploys on Fridays" });
    const { memory, lesson, chat } = await fill(before);
    await before.close();
    await migrate({ dir, to: "postgres", databaseUrl: database.url });

    const person = await open({ dir, project, databaseUrl: database.url });
    const coder = person.as("coder");
    try {
      expect((await coder.context()).included.map(({ ref }) => ref)).toEqual(
        expect.arrayContaining([old.ref, memory.ref, lesson.ref]),
      );
      expect((await person.history.list()).items).toMatchObject([{ ref: chat.ref }]);
      await person.forget(old.ref);
      expect(await found(coder, "walrus")).toEqual([]);
      expect(await codeOf(person.show(old.ref))).toBe("not_found");
      expect(WORDS.filter((word) => dump(database).includes(word))).toEqual([]);
    } finally {
      await person.close();
    }
  });
});
