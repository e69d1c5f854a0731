import { expect, test } from "vitest";
import { commandLine } from "../../support/cli.js";
import { startServer } from "../../support/server.js";
import { openWorkspace } from "../../support/workspace.js";

const RECORDS = [
  { text: "Order one is late", metadata: { order: 7, paid: true } },
  { text: "Order two is late", metadata: { order: "7" } },
  { text: "Order three is late", metadata: { order: 7, shop: "North" } },
  { text: "Order four is late" },
];

test.each([
  ["the workspace", openWorkspace],
  ["a user", async () => (await openWorkspace()).user("kai")],
  ["HTTP", async () => (await startServer()).api],
])("metadata filters exactly, for %s", async (_, opened) => {
  const acervo = await opened();
  const { items } = await acervo.memories.addMany(RECORDS);
  expect(items).toMatchObject(RECORDS);
  const cases = [
    [{ order: 7 }, [0, 2]],
    [{ order: "7" }, [1]],
    [{ order: 7, paid: true }, [0]],
    [{ shop: "north" }, []],
    [{}, [0, 1, 2, 3]],
  ];
  for (const [metadata, wanted] of cases) {
    const refs = wanted.map((at) => items[at].ref).sort();
    const { hits } = await acervo.search({ query: "late", metadata });
    expect(hits.map(({ ref }) => ref).sort()).toEqual(refs);
    expect((await acervo.memories.list({ metadata })).items.map(({ ref }) => ref).sort()).toEqual(
      refs,
    );
  }
  await expect(acervo.memories.add({ text: "Deep", metadata: { a: { b: 1 } } })).rejects.toThrow(
    /metadata/,
  );
});

test("the same words with other metadata are found under each, and a correction keeps its metadata", async () => {
  const acervo = await openWorkspace();
  const text = "The parcel is late";
  const first = await acervo.memories.add({ text, metadata: { order: 1 } });
  await acervo.memories.add({ text, metadata: { order: 2 } });
  await acervo.sync();
  for (const order of [1, 2])
    expect((await acervo.search({ query: "parcel", metadata: { order } })).hits).toHaveLength(1);
  expect(
    (await acervo.memories.add({ text: "It arrived", supersedes: first.ref })).metadata,
  ).toEqual({ order: 1 });
});

test("many records are stored all or none, and a repeat among them once", async () => {
  const acervo = await openWorkspace();
  await expect(
    acervo.facts.addMany([
      { text: "One", type: "fact" },
      { text: "Two", type: "fact", evidence: ["note:none"] },
    ]),
  ).rejects.toThrow(/^Item 2: /);
  expect((await acervo.facts.list()).total).toBe(0);
  const { items } = await acervo.memories.addMany([
    { text: "Kai rows" },
    { text: "Mo sails", expires: "30d" },
    { text: "Kai rows." },
  ]);
  expect(items[2]).toMatchObject({ ref: items[0].ref, duplicate: true });
  expect((await acervo.memories.list()).total).toBe(2);
  expect((await acervo.search({ query: "sails", now: "2999-01-01" })).hits).toEqual([]);
});

test("the command line takes metadata as key=value or as JSON", async () => {
  const cli = commandLine();
  const saved = await cli.json([
    "remember",
    "Kai rows",
    "--metadata",
    "boat=a=b",
    "--metadata",
    '{"seat":2}',
  ]);
  expect(saved.metadata).toEqual({ boat: "a=b", seat: 2 });
  expect((await cli.json(["search", "rows", "--metadata", "boat=a=b"])).hits).toHaveLength(1);
  expect((await cli.json(["search", "rows", "--metadata", "boat=c"])).hits).toEqual([]);
});
