import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { breaches, currentSurface } from "./surface.js";

const file = new URL("surface.txt", import.meta.url);
const recorded = () => readFileSync(file, "utf8").split(/\r?\n/).filter(Boolean);

test("the public surface keeps every promise, and each addition is recorded", async () => {
  const current = await currentSurface();
  expect(breaches(recorded(), current), "These changes break callers").toEqual([]);
  if (process.env.ACERVO_RECORD_SURFACE) writeFileSync(file, `${current.join("\n")}\n`);
  const advice = "To promise these, run: ACERVO_RECORD_SURFACE=1 npx vitest run test/promises";
  expect(current, advice).toEqual(recorded());
});

test("a removal or a new demand is a breach, and an addition or a relaxation is none", () => {
  const promised = ["mcp: read", "mcp: read refs", "mcp: read refs (required)", "cli: add"];
  const plus = (...lines) => breaches(promised, [...promised, ...lines]);
  expect(breaches(promised, promised.slice(0, 3))).toEqual(["removed cli: add"]);
  expect(plus("mcp: read at (required)")).toEqual(["now mcp: read at (required)"]);
  expect(plus("cli: add --to VALUE (required)")).toEqual(["now cli: add --to VALUE (required)"]);
  expect(plus("mcp: read at", "mcp: new", "mcp: new id (required)")).toEqual([]);
  expect(breaches(promised, promised.toSpliced(2, 1))).toEqual([]);
});
