import fc from "fast-check";
import { expect, test } from "vitest";
import { canonicalNames } from "../../src/content/graph/canonical-names.js";
import { commandLine } from "../support/cli.js";
import { connect } from "../support/mcp.js";
import {
  filesHolding,
  loseIndex,
  openWorkspace,
  readFile,
  writeFile,
} from "../support/workspace.js";

const link = (source, type, target, more = {}) => ({ source, type, target, ...more });
const names = (page) => page.items.map(({ name }) => name);

async function acme(options) {
  const acervo = await openWorkspace(options);
  const chose = await acervo.memories.add({
    text: "Acme chose Postgres over DynamoDB",
    category: "work/clients/acme",
    observed: "2026-01-05",
    entities: [
      { name: "Acme", type: "ORGANIZATION", description: "A client", aliases: ["Roadrunner"] },
      { name: "Postgres", type: "TECHNOLOGY", description: "A relational database" },
    ],
    relationships: [link("Acme", "CHOSE", "Postgres", { weight: 2 })],
  });
  const hired = await acervo.memories.add({
    text: "They hired José, who tunes the cluster",
    category: "work/people",
    observed: "2026-02-05",
    relationships: [link("roadrunner", "HIRED", "José"), link("JOSE", "TUNES", "PostgreSQL")],
  });
  return { acervo, chose, hired };
}

test("an entity is one under any case, accent or alias", async () => {
  const { acervo, chose, hired } = await acme();
  expect(names(await acervo.entities.list())).toEqual(["Acme", "José", "Postgres", "PostgreSQL"]);
  expect(await acervo.entities.show("ROADRUNNER")).toMatchObject({
    name: "Acme",
    type: "ORGANIZATION",
    description: "A client",
    aliases: ["Roadrunner"],
    records: [{ ref: hired.ref }, { ref: chose.ref }],
  });
  expect(names(await acervo.entities.list({ type: "technology" }))).toEqual(["Postgres"]);
  expect((await acervo.entities.list({ category: "work/clients" })).total).toBe(2);
  const { cursor } = await acervo.entities.list({ limit: 3 });
  expect(names(await acervo.entities.list({ cursor }))).toEqual(["PostgreSQL"]);
  await expect(acervo.entities.show("Acme Inc")).rejects.toMatchObject({
    code: "not_found",
    hint: expect.stringContaining('"Acme"'),
  });
});

test("an entity is one however its name is spaced", async () => {
  const { acervo } = await acme();
  for (const [n, name] of ["New York", "New  York", "new\u00a0york"].entries()) {
    await acervo.memories.add({ text: `Office ${n} has opened`, entities: [name] });
  }
  expect((await acervo.entities.list({ query: "york" })).total).toBe(1);
  expect((await acervo.entities.show("NEW   YORK")).records).toHaveLength(3);
  const { hits } = await acervo.search({ mode: "recall", entity: "New \u00a0York" });
  expect(hits).toHaveLength(3);
});

test("a relationship adds up its records in force, and goes with them", async () => {
  const { acervo, chose } = await acme();
  const again = await acervo.as("bot").memories.add({
    text: "The choice was confirmed",
    observed: "2026-03-01",
    relationships: [link("acme", "chose", "postgres")],
  });
  const edges = async () => (await acervo.entities.show("Postgres")).relationships;
  expect(await edges()).toMatchObject([{ source: "Acme", weight: 2, records: [chose.ref] }]);
  await acervo.memories.confirm(again.ref);
  expect(await edges()).toMatchObject([{ weight: 3, at: again.at, records: { length: 2 } }]);
  await acervo.memories.stale(again.ref);
  await acervo.forget(chose.ref);
  await expect(edges()).rejects.toMatchObject({ code: "not_found" });
  expect(filesHolding(acervo.dir, "relational")).toEqual([]);
});

test("a path follows relationships either way", async () => {
  const { acervo } = await acme();
  expect(await acervo.graph.path("postgres", "jose")).toMatchObject({
    entities: ["Postgres", "Acme", "José"],
    relationships: [link("Acme", "CHOSE", "Postgres"), link("Acme", "HIRED", "José")],
  });
  await acervo.memories.add({ text: "Apart", entities: ["Island"] });
  expect(await acervo.graph.path("Island", "Acme")).toMatchObject({ found: false, entities: [] });
});

test("a merge steers search, outlives the index, and can be undone", async () => {
  const { acervo } = await acme();
  const found = async () => (await acervo.search({ entity: "postgres" })).hits.length;
  expect(await found()).toBe(1);
  await expect(acervo.as("bot").entities.merge("Postgres", "PostgreSQL")).rejects.toMatchObject({
    code: "not_permitted",
  });
  expect(await acervo.entities.merge("postgres", "postgresql")).toMatchObject({
    name: "PostgreSQL",
    type: "TECHNOLOGY",
    aliases: ["Postgres"],
    degree: 2,
  });
  expect(await found()).toBe(2);
  await expect(acervo.entities.merge("PostgreSQL", "Postgres")).rejects.toMatchObject({
    code: "conflict",
  });
  const before = await acervo.graph.export();
  await acervo.close();
  await loseIndex(acervo.dir);
  const reopened = await openWorkspace({ dir: acervo.dir });
  expect(await reopened.graph.export()).toEqual(before);
  expect(await reopened.entities.unmerge("Postgres")).toMatchObject({
    name: "Postgres",
    degree: 1,
  });
});

test("graph.yaml may be written by hand, and keeps its comments", async () => {
  const { acervo } = await acme();
  const path = "brains/default/graph.yaml";
  const text = "\ufeff# Mine\r\nhomes:\r\n  - entity: jose # moved\r\n    folder: 2026\r\n";
  writeFile(acervo.dir, path, text);
  await acervo.entities.merge("Postgres", "PostgreSQL");
  expect((await acervo.entities.show("José")).folder).toBe("2026");
  expect(readFile(acervo.dir, path)).toContain(text);
  writeFile(acervo.dir, path, "merges: [");
  await expect(acervo.entities.list()).rejects.toMatchObject({ code: "configuration" });
  expect((await acervo.memories.add({ text: "Still", entities: ["Acme Inc"] })).ref).toBeDefined();
  writeFile(acervo.dir, path, "# Nothing yet\n");
  expect((await acervo.entities.merge("Postgres", "PostgreSQL")).mentions).toBe(2);
});

test("a write says which names are close, until they are merged", async () => {
  const { acervo, hired } = await acme();
  expect(hired.closeNames).toEqual([{ name: "PostgreSQL", existing: "Postgres" }]);
  const close = async (text, name) =>
    (await acervo.memories.add({ text, entities: [name] })).closeNames;
  await close("First", "Server 1");
  expect(await close("Second", "Server 2")).toBeUndefined();
  const client = await connect(acervo.dir);
  const reply = await client.call("remember", { text: "Third", entities: [{ name: "Acme Inc" }] });
  expect(JSON.stringify(reply)).toContain("close to the existing entity Acme");
  await acervo.entities.merge("Postgres", "PostgreSQL");
  expect(await close("Fourth", "Postgres")).toBeUndefined();
});

test("every folder is a community with a report", async () => {
  const { acervo } = await acme();
  await acervo.notes.add({ title: "Soup", text: "Leeks.", category: "home" });
  expect((await acervo.communities.list()).items.map(({ title, size }) => [title, size])).toEqual([
    ["home", 0],
    ["work", 4],
    ["work/clients", 2],
    ["work/clients/acme", 2],
    ["work/people", 3],
  ]);
  const shown = await acervo.communities.show("Work/Clients");
  expect(shown).toMatchObject({ parent: "folder:work", children: ["folder:work/clients/acme"] });
  expect(shown.report).toContain("- Acme CHOSE Postgres");
  expect((await acervo.communities.show("home")).report).toContain("- Soup");
  const { entities } = await acervo.graph.export();
  expect(entities.find(({ name }) => name === "José").community).toBe("folder:work/people");
});

test("a closed brain shows in no entity, count or hint, and leaves no trace", async () => {
  const { acervo } = await acme();
  await acervo.brains.create("vault", { recall: "never" });
  const entities = [{ name: "Nightjar", description: "Codeword zanzibar" }, "Acme"];
  await acervo.brain("vault").memories.add({ text: "Hush", category: "secret", entities });
  const bot = acervo.as("bot");
  const said = await bot.memories.add({ text: "Guess", entities: ["Nightjars"] });
  expect(said.closeNames).toBeUndefined();
  expect(JSON.stringify(await bot.graph.export())).not.toMatch(/nightjar|secret|vault/i);
  expect((await bot.status()).graph.entities).toBe(4);
  await expect(acervo.entities.show("Acme")).rejects.toMatchObject({ code: "invalid_input" });
  await acervo.brains.rename("vault", "safe");
  expect((await acervo.entities.show("Nightjar")).brain).toBe("safe");
  await acervo.brains.delete("safe");
  expect(filesHolding(acervo.dir, "zanzibar")).toEqual([]);
});

test("descriptions are compared by meaning, and are no hits or files", async () => {
  const { acervo } = await acme({ vectors: true });
  const entities = [
    { name: "MariaDB", description: "SQL server that stores tables" },
    { name: "Rex", description: "A friendly old dog" },
  ];
  await acervo.memories.add({ text: "Two more", entities });
  const similar = await acervo.entities.similar("Postgres");
  expect(similar.items.slice(0, 2)).toMatchObject([
    { name: "PostgreSQL", by: "name" },
    { name: "MariaDB", by: "description" },
  ]);
  expect(names(similar)).not.toContain("Rex");
  expect((await acervo.search({ query: "friendly dog", mode: "keyword" })).hits).toEqual([]);
  expect((await acervo.status()).index.documents).toBe(3);
}, 60_000);

test("status suggests consolidating from 30 entities on", async () => {
  const acervo = await openWorkspace();
  const entities = Array.from({ length: 29 }, (_, at) => `Server ${at}`);
  await acervo.memories.add({ text: "Many", entities });
  expect((await acervo.status()).graph).toEqual({ entities: 29, relationships: 0 });
  await acervo.memories.add({ text: "One more", entities: ["Kai"] });
  expect((await acervo.status()).graph.suggestion).toContain("acervo consolidate");
});

test("the command line shows the graph and exports users' text as text", async () => {
  const { text, json, failure, cwd } = commandLine();
  const entity = JSON.stringify({ name: 'R&D <b>"x"', description: "]]>\u001b[31m" });
  const relation = ["--relationship", "Acme:CHOSE:Postgres"];
  await text(["remember", "One", "--category", "work", "--entity", entity, ...relation]);
  expect(await text(["remember", "Two", "--entity", "PostgreSQL"])).toContain('entity "Postgres"');
  expect(await text(["entities", "merge", "Postgres", "--into", "PostgreSQL"])).toContain("CHOSE");
  expect(await text(["graph", "path", "acme", "postgres"])).toContain("Acme > PostgreSQL");
  expect(await text(["communities", "show", "work"])).toContain("3 entities, 1 relationship");
  const xml = await text(["graph", "export"]);
  expect(xml).toContain(">R&#38;D &#60;b&#62;&#34;x&#34;<");
  expect(xml).toContain(">]]&#62;\ufffd[31m<");
  await text(["graph", "export", "out.json"]);
  expect(JSON.parse(readFile(cwd, "out.json"))).toEqual(await json(["graph", "export"]));
  expect((await failure(["graph", "export", "out.json"])).exit).toBe(4);
}, 30_000);

test("merged names end as one entity, in any order and with cycles", () => {
  const name = fc.constantFrom("a", "A", "á", "b", "c", "d", "e");
  const property = fc.property(fc.array(fc.record({ name, into: name })), (merges) => {
    const keyOf = canonicalNames([{ name: "a", aliases: ["b"] }], merges);
    for (const merge of merges) expect(keyOf(merge.name)).toBe(keyOf(merge.into));
  });
  fc.assert(property, { seed: 7 });
});
