import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { openWorkspace, tempFolder, writeFile } from "../../support/workspace.js";

const created_at = "2025-03-04T10:20:30.123456-08:00";
const results = [
  {
    id: "1",
    memory: "Likes sci-fi",
    hash: "a",
    user_id: "Kai@example.com",
    agent_id: "films",
    metadata: { stars: 5, cast: ["A"] },
    created_at,
    updated_at: null,
  },
  {
    id: "2",
    memory: "Is vegan",
    hash: "b",
    user_id: "mo",
    metadata: null,
    categories: ["food"],
    created_at,
  },
  { id: "3", memory: "Answers in verse", hash: "c", agent_id: "poet", created_at },
  { id: "4", user_id: "mo" },
];
const camel = JSON.stringify(results).replace(
  /(user|agent|created|updated)_(\w)/g,
  (_, word, next) => word + next.toUpperCase(),
);

test.each([
  ["Python's", JSON.stringify({ results }, null, 2)],
  ["JavaScript's", camel],
])(
  "%s export of mem0 keeps users, metadata and dates, and adds nothing a second time",
  async (_, json) => {
    const acervo = await openWorkspace();
    const file = writeFile(tempFolder(), "export.json", json);
    expect((await acervo.import(file)).skipped).toMatchObject([
      { reason: "Entry 4 is not a memory of mem0." },
    ]);
    await acervo.import(file);
    const of = async (who) => (await who.memories.list()).items;
    expect(await of(acervo.user("Kai@example.com"))).toMatchObject([
      {
        text: "Likes sci-fi",
        status: "confirmed",
        created: "2025-03-04T18:20:30.123Z",
        metadata: { agent_id: "films", stars: 5, cast: '["A"]' },
      },
    ]);
    expect(await of(acervo.user("mo"))).toMatchObject([{ text: "Is vegan", tags: ["food"] }]);
    expect(await of(acervo)).toMatchObject([{ text: "Answers in verse" }]);
  },
);

test("an import for one user takes none of another's memories", async () => {
  const acervo = await openWorkspace();
  await acervo
    .user("mo")
    .import(writeFile(tempFolder(), "export.json", JSON.stringify({ results })));
  expect((await acervo.users.list()).items).toEqual([{ id: "mo", stored: 2 }]);
});

test("claude-mem's database gives each project's observations and summaries to a brain of its own", async () => {
  const file = join(tempFolder(), "claude-mem.db");
  const database = new DatabaseSync(file);
  database.exec(`
    CREATE TABLE observations (id INTEGER PRIMARY KEY, project, type, title, subtitle, narrative, text, facts, concepts, created_at_epoch);
    INSERT INTO observations VALUES (1, 'shop', 'bugfix', 'Cart total', NULL, 'Totals are kept in cents.', NULL, '["Rounding is last"]', '["gotcha"]', 1740000000000);
    CREATE TABLE session_summaries (id INTEGER PRIMARY KEY, project, request, learned, created_at_epoch);
    INSERT INTO session_summaries VALUES (1, 'blog', 'Speed up the build', 'Images are the slow part.', 1740000000000);`);
  database.close();
  const acervo = await openWorkspace();
  await acervo.import(file);
  await acervo.import(file);
  expect((await acervo.brain("shop").memories.list()).items).toMatchObject([
    {
      title: "Cart total",
      text: "Totals are kept in cents.\n\n- Rounding is last",
      tags: ["bugfix", "gotcha"],
      created: "2025-02-19T21:20:00.000Z",
    },
  ]);
  expect((await acervo.brain("blog").memories.list()).items).toMatchObject([
    { text: "Learned: Images are the slow part." },
  ]);
  await expect(
    acervo.import(writeFile(tempFolder(), "claude-mem.db", "not a database at all")),
  ).rejects.toThrow(/cannot be read/);
});
