import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chunkCode } from "../../src/text/code/chunk-code.js";
import { definedNames } from "../../src/text/code/defined-names.js";

const bare = (text) => text.replace(/\s/g, "");
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

// Blank lines fall inside the definitions and never between them, so only a parser finds the edges.
const body = (end) =>
  times(9, (at) => `    total = total + weigh(total, ${at})${end}\n`).join("\n");
const braces = (head, end = ";") => `// About NAME\n${head} {\n${body(end)}}`;
const python = `# About NAME\n@cached\ndef NAME(total):\n${body("")}    return total`;
const indent = (text) => text.replace(/^(?=.)/gm, "  ");

const LANGUAGES = [
  ["a.ts", braces("export function NAME(total: number): void")],
  ["a.tsx", braces("const NAME = (total: number) =>")],
  ["a.js", braces("async function NAME(total)")],
  ["class.js", indent(braces("async NAME(total)")), "class Scale {", "}"],
  ["a.py", python],
  ["class.py", indent(python), "class Scale:\n  limit = 1"],
  ["a.go", braces("func (s *Scale) NAME(total int)", ""), "package scale"],
  ["a.rs", indent(braces("pub fn NAME(mut total: i32)")), "impl Scale {", "}"],
  ["A.java", indent(braces("public void NAME(int total)")), "class Scale {", "}"],
  ["a.c", braces("static void NAME(int total)"), "#include <stdio.h>"],
  ["A.CPP", braces("void Scale::NAME(int total)"), "namespace shop {", "}"],
  [
    "a.cs",
    indent(braces("public void NAME(int total)")),
    "namespace Shop {\nclass Scale {",
    "}\n}",
  ],
  ["a.rb", indent(`# About NAME\ndef NAME(total)\n${body("")}end`), "class Scale", "end"],
  [
    "a.php",
    indent(braces("public function NAME($total)").replace(/ total =/g, " $total =")),
    "<?php\nclass Scale {",
    "}",
  ],
];

function sourceOf([, definition, before = "", after = ""], count) {
  const definitions = times(count, (at) => definition.replaceAll("NAME", `step${at}x`));
  return { definitions, text: [before, ...definitions, after].join("\n") };
}

describe.each(LANGUAGES.map((row) => [row[0], row]))("%s", (path, language) => {
  const { definitions, text } = sourceOf(language, 12);

  test("keeps each definition whole, with the comment above it", async () => {
    const chunks = await chunkCode(path, text);
    expect(chunks.length).toBeGreaterThan(2);
    const broken = definitions.filter((one) => !chunks.some((chunk) => chunk.text.includes(one)));
    expect(broken).toEqual([]);
  });

  test("names what is defined, and not what is called", () => {
    const names = definedNames(text);
    expect(names).toEqual(expect.arrayContaining(times(12, (at) => `step${at}x`)));
    expect(names).not.toContain("weigh");
  });
});

test("a language without a grammar is cut at blank lines", async () => {
  const paragraphs = times(12, (at) =>
    times(8, () => `local value${at} = weigh(total, 1000)`).join("\n"),
  );
  const chunks = await chunkCode("a.lua", paragraphs.join("\n\n"));
  expect(chunks.length).toBeGreaterThan(1);
  expect(chunks.flatMap((chunk) => chunk.text.split("\n\n"))).toEqual(paragraphs);
});

test("Windows and old Mac line ends give the same chunks", async () => {
  const { text } = sourceOf(LANGUAGES[0], 12);
  const clean = await chunkCode("a.ts", text);
  expect(await chunkCode("a.ts", text.replaceAll("\n", "\r\n"))).toEqual(clean);
  expect(await chunkCode("a.ts", text.replaceAll("\n", "\r"))).toEqual(clean);
});

test("chunks cover any source, sound or damaged, in order and with true line numbers", async () => {
  const scrap = fc.oneof(
    fc.constantFrom("}", "{", '"', "/*", "\n\n", "`", "é🎉", "🎉".repeat(900), "word ".repeat(700)),
    fc.string(),
  );
  const damage = fc.array(fc.tuple(fc.nat(), scrap), { maxLength: 5 });
  const property = fc.asyncProperty(
    fc.constantFrom(...LANGUAGES, ["a.lua", python]),
    fc.nat(14),
    damage,
    async (language, count, scraps) => {
      const characters = [...sourceOf(language, count).text];
      for (const [at, added] of scraps) characters.splice(at % characters.length, 0, added);
      const text = characters.join("");
      const lines = text.split("\n");
      const chunks = await chunkCode(language[0], text);
      expect(bare(chunks.map((chunk) => chunk.text).join(""))).toBe(bare(text));
      for (const {
        text: own,
        lines: [first, last],
      } of chunks) {
        const source = lines.slice(first - 1, last).join("\n");
        if (source.length <= 1600) expect(own).toBe(source);
        else expect([first, source.includes(own)]).toEqual([last, true]);
        expect(own.length).toBeLessThanOrEqual(1600);
        expect(own.isWellFormed()).toBe(true);
      }
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 200 });
});
