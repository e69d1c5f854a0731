import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { documented } from "./documented.js";
import { breaches, currentSurface } from "./surface.js";

const file = new URL("surface.txt", import.meta.url);

test("every name that the released docs show is still there, and requires no more", async () => {
  const frozen = readFileSync(file, "utf8").split(/\r?\n/).filter(Boolean);
  const current = await currentSurface();
  expect(breaches(frozen, current), "These changes break programs").toEqual([]);
  if (process.env.ACERVO_FREEZE_SURFACE) {
    writeFileSync(file, `${documented(current, frozen).sort().join("\n")}\n`);
  }
});

test("a removal or a new demand is a breach, and an addition or a relaxation is none", () => {
  const frozen = ["mcp: read", "mcp: read: refs (required)", "mcp: read: offset", "cli: add"];
  const plus = (...lines) => breaches(frozen, [...frozen, ...lines]);
  expect(breaches(frozen, frozen.slice(0, 3))).toEqual(["removed cli: add"]);
  expect(breaches(frozen, frozen.toSpliced(1, 1))).toEqual(["removed mcp: read: refs"]);
  expect(breaches(frozen, frozen.with(2, "mcp: read: offset (required)"))).toEqual([
    "now mcp: read: offset (required)",
  ]);
  expect(plus("mcp: read: at (required)")).toEqual(["now mcp: read: at (required)"]);
  expect(plus("cli: add: --to VALUE (required)")).toEqual(["now cli: add: --to VALUE (required)"]);
  expect(plus("mcp: read: at", "mcp: new", "mcp: new: id (required)")).toEqual([]);
  expect(breaches(frozen, frozen.with(1, "mcp: read: refs"))).toEqual([]);
});
