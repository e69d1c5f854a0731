import fc from "fast-check";
import { expect, test } from "vitest";
import { safeFolder, safeName, slugify } from "../../src/text/file-names.js";

test.each([
  ["Acme chose Postgres, not DynamoDB!", "acme-chose-postgres-not-dynamodb"],
  ["Kai's Facturacio\u0301n", "kais-facturación"],
  ["我们使用 数据库", "我们使用-数据库"],
  ["नमस्ते दुनिया", "नमस्ते-दुनिया"],
  ["../../x", "x"],
  ["CON", "con-file"],
  ["🎉❤️", "untitled"],
  ["words ".repeat(100), "words-".repeat(10).slice(0, -1)],
  ["数".repeat(500), "数".repeat(40)],
])("slug %#", (title, slug) => {
  expect(slugify(title)).toBe(slug);
});

test.each([
  ["a_b.md", "a_b.md"],
  ["a-b.md", "a-b.md"],
  ["a b.md", "a b.md"],
  ["[.md", "[.md"],
  ["Q1: plan?.md", "Q1- plan-.md"],
  [".env", "_env"],
  ["..", "untitled"],
  ["nul.tar.gz", "nul_.tar.gz"],
  ["Console.md", "Console.md"],
  ["notes. ", "notes"],
  [`${"é".repeat(300)}.md`, `${"é".repeat(98)}.md`],
])("safe name %#", (name, safe) => {
  expect(safeName(name)).toBe(safe);
});

test("any title or name gives a legal, visible, stable file name", () => {
  const awkward = fc.constantFrom(".", " ", "con", "/", "\0", "\u0301", "\ud800", "x".repeat(99));
  const unit = fc.oneof(awkward, fc.string({ unit: "binary", maxLength: 2 }));
  const property = fc.property(fc.string({ unit }), (text) => {
    for (const name of [safeName(text), slugify(text)]) {
      expect(name).not.toMatch(/^$|^[. ]|[. ]$|[<>:"/\\|?*\p{Cc}\p{Cs}]|^con(\.|$)/iu);
      expect(Buffer.byteLength(name)).toBeLessThanOrEqual(200);
      expect(safeName(name)).toBe(name);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a folder path is tidied", () => {
  expect(safeFolder("/work\\clients//Acme Inc./", "category")).toBe("work/clients/Acme Inc");
  expect(safeFolder("", "category")).toBe("");
  expect(safeFolder(".git/aux", "category")).toBe("_git/aux_");
});

test.each([
  "../../x",
  "a\\..\\b",
  "a/ .. /b",
  "./a",
  "C:\\notes",
  "a\0b",
  "work/**",
  "a/".repeat(13),
  "é".repeat(201),
])("folder path %# is refused by name", (path) => {
  const refusal = { code: "invalid_input", message: expect.stringContaining("category") };
  expect(() => safeFolder(path, "category")).toThrow(expect.objectContaining(refusal));
});
