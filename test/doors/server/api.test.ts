import { createServer } from "node:http";
import { join } from "node:path";
import { Validator } from "@seriousme/openapi-schema-validator";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { createClient } from "../../../src/calls/http/client.js";
import { calls } from "../../support/routes.js";
import { startServer } from "../../support/server.js";
import { appendFile, openWorkspace, tempFolder, writeFile } from "../../support/workspace.js";

const namesOf = (object, prefix = "") =>
  Object.entries(object).flatMap(([key, value]) => {
    if (typeof value === "function") return prefix + key;
    return typeof value === "object" ? namesOf(value, `${prefix}${key}.`) : [];
  });

/** The SDK calls that have no route, each with the reason. */
const localCalls = {
  as: "The token decides who is calling.",
  brain: "`?brain=` names the brain.",
  user: "The token, or the header `Acervo-User`, names the user.",
  close: "The server owns the open workspace.",
  keepCurrent: "The server does it by itself.",
  "folders.watch": "The server does it by itself.",
  onChange: "`GET /api/events` streams it.",
  export: "It writes to the server's disk. `GET /api/export` is the download.",
  "graph.save": "It writes to the server's disk. `graph.export` returns the graph.",
  attachment: "It returns bytes, which `GET /api/attachments/{ref}` serves.",
  "distillation.readEnded": "A hook starts it, on the agent's own machine.",
  hook: "Its events name files on the agent's own machine.",
};

test("every SDK call has a route of its own, or a reason to have none", async () => {
  const routed = Object.keys(calls).filter((name) => !name.startsWith("exchange."));
  const listed = [...routed, ...Object.keys(localCalls)];
  expect(listed.sort()).toEqual(namesOf(await openWorkspace()).sort());
  const routes = Object.values(calls).map((row) => row.replace(/\{\w+\}/g, "{}").split(" ", 2));
  expect(new Set(routes.map(String)).size).toBe(routes.length);
});

test("the client reads as the SDK does, and fails as it does", async () => {
  const { api, cli, request } = await startServer();
  await api.brains.create("acme", { description: "A client" });
  await api.brains.create({ name: "other" });
  const acme = api.brain("acme");
  const memory = await acme.memories.add({ text: "Kai meets on Fridays", tags: ["1", "true"] });
  await acme.memories.add({ text: "The rate is fixed", pin: true });
  expect(memory).toMatchObject({ brain: "acme", status: "confirmed" });
  expect((await acme.memories.list({ limit: 1 })).items).toHaveLength(1);
  expect((await acme.memories.list({ pinned: true })).total).toBe(1);
  expect((await acme.memories.list({ tags: ["1", "true"] })).items[0].ref).toBe(memory.ref);
  expect((await api.brain("other").memories.list()).total).toBe(0);
  expect((await acme.search({ query: "Fridays" })).hits[0].ref).toBe(memory.ref);
  expect(await api.config.set("person", "Ana")).toMatchObject({ value: "Ana" });

  const proposed = await cli.json(["--as", "bot", "remember", "Tea at four"]);
  const confirmed = await request(`/api/memories/${proposed.ref}/confirm`, { method: "POST" });
  expect(await confirmed.json()).toMatchObject({ status: "confirmed" });

  const failure = (status, code) => ({ name: "AcervoError", status, code });
  await expect(api.show("memory:none")).rejects.toMatchObject(failure(404, "not_found"));
  await expect(api.brains.create("acme")).rejects.toMatchObject(failure(409, "conflict"));
  await expect(api.notes.list({ limit: "x" })).rejects.toMatchObject(failure(400, "invalid_input"));
  await expect(api.brains.delete("..")).rejects.toMatchObject({ code: "invalid_input" });
  const streamed = api.chats.send("none", { text: "Hello" })[Symbol.asyncIterator]().next();
  await expect(streamed).rejects.toMatchObject({ status: 404 });
  for (const body of ["{", "[]", "null"]) {
    expect((await request("/api/memories", { method: "POST", body })).status).toBe(400);
  }
  expect((await (await request("/api/nothing")).json()).error.code).toBe("not_found");

  const odd = fc.string({ unit: fc.constantFrom(..."/%?#&+é2F5.:"), maxLength: 8 });
  const arrivesWhole = fc.asyncProperty(odd, async (text) => {
    const name = `x${text}x`;
    await expect(api.config.get(name)).rejects.toThrow(name);
  });
  await fc.assert(arrivesWhole, { seed: 1, numRuns: 30 });
});

test("the OpenAPI file is valid, and describes real requests and replies", async () => {
  const { api, url, request } = await startServer();
  const file = await (await fetch(`${url}/openapi.json`)).json();
  expect(await new Validator().validate(structuredClone(file))).toEqual({ valid: true });
  const bodyOf = (path) => file.paths[path].post.requestBody.content["application/json"].schema;
  expect(bodyOf("/api/memories").required).toEqual(["text"]);
  expect(Object.keys(bodyOf("/api/memories/{ref}/confirm").properties)).toEqual(["reason", "seen"]);
  expect(bodyOf("/api/kb/{name}/crawl").required).toEqual(["url"]);

  const conforms = (path, method, reply, status = 200) => {
    const given = file.paths[path][method].responses[status];
    const { content } = given.$ref ? file.components.responses[status] : given;
    const whole = { ...content["application/json"].schema, $defs: file.components.schemas };
    const schema = JSON.parse(JSON.stringify(whole).replaceAll("components/schemas", "$defs"));
    z.fromJSONSchema(schema).parse(reply);
    expect(z.fromJSONSchema(schema).safeParse({}).success).toBe(false);
  };
  conforms("/api/notes", "post", await api.notes.add({ title: "Plan", text: "Ship it" }));
  conforms("/api/notes", "get", await api.notes.list());
  conforms("/api/search", "post", await api.search({ query: "ship" }));
  conforms("/api/notes/{ref}", "get", await (await request("/api/notes/none")).json(), 404);
  for (const [name, row] of Object.entries(calls)) {
    const [method, path] = row.split(" ");
    if (method !== "GET" || !/\.(list|log)$/.test(name)) continue;
    conforms(path, "get", await (await request(path)).json());
  }
});

test("saving over a note or article that changed is a conflict, and loses nothing", async () => {
  const { api, dir } = await startServer();
  await api.kb.create("handbook");
  for (const kind of [api.notes, api.brain("handbook").articles]) {
    const { ref, path } = await kind.add({ title: "Plan", text: "One" });
    await kind.edit(ref, { text: "Three", base: { text: "One" } });
    const base = { text: "Three" };
    appendFile(dir, path, "\nBy hand\n");
    await expect(kind.edit(ref, { text: "Four", base })).rejects.toMatchObject({ status: 409 });
    expect((await kind.show(ref)).text).toMatch(/Three\s+By hand/);
  }
});

test("events tell of any process's writes, edits by hand and progress, but not of reads", async () => {
  const { api, cli, dir, stop } = await startServer();
  const note = await api.notes.add({ title: "Plan", text: "One" });
  const events = [];
  const ended = new AbortController();
  onTestFinished(() => ended.abort());
  void api.events((event) => events.push(event), ended.signal);
  const settle = () => new Promise((resolve) => setTimeout(resolve, 700));
  async function tells(type, work) {
    events.length = 0;
    await work();
    await vi.waitFor(() => expect(events.map((event) => event.type)).toContain(type), 60_000);
    await settle();
  }
  await tells("changed", () => {});
  await tells("changed", () => cli.json(["remember", "Tea at four"]));
  await tells("changed", () => cli.json(["config", "set", "person", "Ana"]));
  await tells("changed", () => appendFile(dir, note.path, "More\n"));
  await tells("progress", () => api.upload([new File(["# A"], "a.md")]));
  // An event of the writes above may come late, but reads that caused one would do so every time.
  await vi.waitFor(async () => {
    events.length = 0;
    await Promise.all([api.status(), api.review.list(), api.index.health(), api.graph.export()]);
    await Promise.all([api.brains.list(), api.search({ query: "tea" }), api.doctor()]);
    await settle();
    expect(events).toEqual([]);
  }, 60_000);
  expect(await stop()).toBe(0);
});

test("a crawl over HTTP cannot be told to reach private addresses", async () => {
  const { api } = await startServer();
  const visits = vi.fn((_, response) => response.end());
  const site = createServer(visits);
  await new Promise((resolve) => site.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void site.close());
  await api.kb.create("handbook");
  const address = `http://127.0.0.1:${site.address().port}/`;
  await expect(api.kb.crawl("handbook", address, { publicOnly: false })).rejects.toThrow(/private/);
  expect(visits).not.toHaveBeenCalled();
});

test("a person can look through folders, and an agent's server refuses what only people may do", async () => {
  const { api, cli, url, token, stop } = await startServer();
  const folder = tempFolder();
  for (const path of ["b10/x", "b2/x", ".hidden/x", "file.txt"]) writeFile(folder, path, "");
  expect((await api.folders.browse(folder)).items.map(({ name }) => name)).toEqual(["b2", "b10"]);
  expect((await api.folders.browse()).path).toBe(cli.home);
  await expect(api.folders.browse(join(folder, "none"))).rejects.toMatchObject({ status: 404 });
  await stop();
  await expect(createClient({ url, token }).status()).rejects.toMatchObject({ status: 0 });

  const agent = await startServer({ cli, args: ["--as", "bot"] });
  expect(agent.token).toBe(token);
  const { ref } = await agent.api.memories.add({ text: "Tea at four" });
  await expect(agent.api.memories.confirm(ref)).rejects.toMatchObject({ status: 403 });
  await expect(agent.api.folders.browse(folder)).rejects.toMatchObject({ status: 403 });
  expect((await cli.json(["agents", "log"])).items[0]).toMatchObject({ outcome: "not_permitted" });
});

test("an upload that is to replace does so to the note of its name and place, and no other", async () => {
  const { api } = await startServer();
  const upload = (text, into) =>
    api.upload([new File([text], "plan.md")], { into, onSimilar: "replace" });
  await upload("One");
  expect(await upload("Two")).toMatchObject({ updated: 1 });
  expect(await upload("Three", "other")).toMatchObject({ imported: 1, updated: 0 });
  expect((await api.notes.list()).items.map(({ text }) => text).sort()).toEqual(["Three", "Two"]);
});
