import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { openWorkspace } from "../support/workspace.js";

const RATES = fileURLToPath(new URL("../fixtures/rates.csv", import.meta.url));

test("a row far down a table comes with its column names", async () => {
  const acervo = await openWorkspace();
  await acervo.import(RATES);
  const [hit] = (await acervo.search({ query: "Client077" })).hits;
  expect(hit.snippet).toBe(
    "client: Client077 · list price: 1539 · discount: 17 · floor price: 1031 · hours: 82",
  );
  expect(hit.text).toMatch(/^\| client +\| list price/);
});

test("a note's table keeps each value under its name, across an empty cell", async () => {
  const acervo = await openWorkspace();
  const text =
    "Before.\n\n| Entry | Debit | Credit |\n|---|---|---|\n| Rent | 900 | |\n| Refund | | 150 |";
  await acervo.notes.add({ title: "Ledger", text });
  const [hit] = (await acervo.search({ query: "refund" })).hits;
  expect(hit.snippet).toBe("Entry: Refund · Credit: 150");
});
