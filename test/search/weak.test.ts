import { expect, test } from "vitest";
import { commandLine } from "../support/cli.js";
import { connect } from "../support/mcp.js";
import { openWorkspace } from "../support/workspace.js";

const MEMORIES = [
  "Kai prefers meetings before noon",
  "Invoices are sent on the first of each month",
  "The billing database is PostgreSQL",
  "Ines is allergic to walnuts",
  "Ticket ZX-4471 is about the slow export",
  "Our dog is called Biscuit",
];

async function filled(options) {
  const acervo = await openWorkspace(options);
  for (const text of MEMORIES) await acervo.memories.add({ text });
  return acervo;
}

const good = async (acervo, query, more = {}) =>
  (await acervo.search({ query, ...more })).hits
    .filter(({ weak }) => !weak)
    .map(({ text }) => text);

test("hits that are only the nearest are weak, and answers are not", async () => {
  const acervo = await filled({ vectors: true });
  for (const query of ["zebra", "How do neutron stars form?", "What is the wifi password?"]) {
    expect.soft(await good(acervo, query), query).toEqual([]);
  }
  for (const [query, at] of [
    ["best time of day for a call with Kai", 0],
    ["¿Cuándo se envían las facturas?", 1],
    ["postgres", 2],
    ["nut allergy", 3],
    ["ZX-4471", 4],
    ["What is our pet's name?", 5],
  ]) {
    expect.soft(await good(acervo, query), query).toEqual([MEMORIES[at]]);
  }
  expect(await good(acervo, undefined)).toHaveLength(MEMORIES.length);
});

test("by keywords, a hit that holds little of the query is weak", async () => {
  const acervo = await filled();
  const { hits } = await acervo.search({
    query: "Can heavy neutron stars collapse, cool and explode in a month?",
  });
  expect(hits).toMatchObject([{ text: MEMORIES[1], weak: true }]);
  expect(await good(acervo, "When are invoices sent?")).toEqual([MEMORIES[1]]);
});

test("a reply to a matching question is not weak, nor is what happened in the time asked for", async () => {
  const acervo = await openWorkspace({ vectors: true });
  const lines = ["Which instrument did you play at school?", "The oboe.", "Shall we get lunch?"];
  const messages = lines.map((text, n) => ({
    speaker: n % 2 ? "Ines" : "Kai",
    text,
    at: "2026-04-14T10:00Z",
  }));
  await acervo.conversations.add({ id: "c", messages });
  expect(await good(acervo, "instrument played at school")).toEqual(
    expect.arrayContaining(["The oboe."]),
  );
  expect(await good(acervo, "what happened on 14 April 2026")).toHaveLength(3);
});

test("the command line and MCP say that nothing matches well", async () => {
  const cli = commandLine({ vectors: true });
  await (await filled({ dir: cli.dir, vectors: true })).close();
  const { call } = await connect(cli.dir);
  const doors = [(query) => cli.text(["search", query]), (query) => call("search", { query })];
  for (const search of doors) {
    expect(await search("zebra")).toMatch(/^Nothing matches well.*\bweak\b/s);
    expect(await search("nut allergy")).not.toContain("Nothing matches well");
  }
  const { hits } = await cli.json(["search", "zebra"]);
  expect(new Set(hits.map(({ weak }) => weak))).toEqual(new Set([true]));
});
