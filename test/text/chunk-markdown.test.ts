import fc from "fast-check";
import { expect, test } from "vitest";
import { chunkMarkdown } from "../../src/text/chunks/chunk-markdown.js";

const sentence = "Orders and payments change together. ";
const prose = (sentences) => sentence.repeat(sentences).trim();
const textsOf = (body, options) => chunkMarkdown(body, options).map((chunk) => chunk.text);
const width = (text) => text.length + 2 * (text.match(/[数。]/g)?.length ?? 0);

test("blank text has no chunks, and short text has one", () => {
  expect(chunkMarkdown(" \n\n")).toEqual([]);
  expect(chunkMarkdown("\n# A\n\nb\n## C\nd\n")).toEqual([
    { text: "# A\n\nb\n## C\nd", headings: ["A"], firstLine: 2, lastLine: 6 },
  ]);
});

test("sections become chunks under their trail of headings", () => {
  const body = `# A\n\n## B ##\n${prose(15)}\n\n### C#\n${prose(15)}\n\nD\n---\n${prose(15)}\n`;
  expect(chunkMarkdown(body)).toMatchObject([
    { headings: ["A", "B"], firstLine: 1, lastLine: 4 },
    { headings: ["A", "B", "C#"], firstLine: 6, lastLine: 7 },
    { headings: ["A", "D"], firstLine: 9, lastLine: 11 },
  ]);
});

test("a tiny section stays with its own branch, and a heading is never alone", () => {
  const body = `# A\n${prose(20)}\n## Tiny\nx\n# B\n\n${prose(40)}\n# End`;
  const chunks = chunkMarkdown(body);
  expect(chunks.map((chunk) => chunk.headings)).toEqual([["A"], ["B"], ["B"]]);
  expect(chunks[0].text).toMatch(/## Tiny\nx$/);
  expect(chunks[1].text).toMatch(/^# B\n\nOrders/);
  expect(chunks[2].text).toMatch(/together\.\n# End$/);
});

test("a # in a code fence is no heading, and code is cut between lines", () => {
  const chunks = chunkMarkdown(
    `# Setup\n\`\`\`sh\n${"# a comment\nrun --it now\n".repeat(150)}\`\`\``,
  );
  expect(chunks.length).toBeGreaterThan(2);
  for (const { headings, text } of chunks) {
    expect(headings).toEqual(["Setup"]);
    expect(text).toMatch(/(comment|now|```)$/);
  }
});

test.each([
  ["paragraphs", `${prose(4)} End\n\n`, /End$/],
  ["list items", "- One. Two\n  wrapped end\n", /end$/],
  ["table rows", "| One. Two | three |\n", /three \|$/],
  ["sentences of wrapped prose", "Dr. Kai wraps\nthis line. ", /line\.$/],
  ["CJK sentences", "数数数数数数数。", /。$/],
  ["words", "word ", /word$/],
])("long text is cut between %s, with no tiny last chunk", (_, unit, ending) => {
  const texts = textsOf(unit.repeat(101), { size: 500 });
  expect(texts.length).toBeGreaterThan(1);
  for (const text of texts) {
    expect(text).toMatch(ending);
    expect(width(text)).toBeGreaterThan(100);
    expect(width(text)).toBeLessThanOrEqual(500);
  }
});

test("overlap repeats whole words from the chunk before", () => {
  expect(textsOf("one two three four five six seven", { size: 20, overlap: 7 })).toEqual([
    "one two three four",
    "four five six seven",
  ]);
});

test("an impossible size is refused", () => {
  expect(() => chunkMarkdown("text", { size: 0 })).toThrow(/chunk size of 0/);
});

test("chunks fit, lose nothing and know their lines", () => {
  const pieces = ["\n", "\n\n", "\n# H", "\n## ", "\n```\n", "\n- ", "\n===\n", " ", "    "];
  const unit = fc.constantFrom(
    ...pieces,
    "a. ",
    "word",
    "数。",
    "🎉",
    "x".repeat(50),
    " ".repeat(50),
  );
  const bodies = fc.string({ unit, maxLength: 80, size: "max" });
  const sizes = fc.integer({ min: 4, max: 150 });
  const property = fc.property(bodies, sizes, fc.nat(100), (body, size, overlap) => {
    expect(textsOf(body, { size }).join("").replace(/\s/g, "")).toBe(body.replace(/\s/g, ""));
    const lines = body.split("\n");
    const chunks = [...chunkMarkdown(body, { size }), ...chunkMarkdown(body, { size, overlap })];
    const faulty = chunks.filter(
      ({ text, firstLine, lastLine }) =>
        width(text) > size ||
        /^$|^\s|\s$|\p{Cs}/u.test(text) ||
        text.split("\n").length !== lastLine - firstLine + 1 ||
        !lines
          .slice(firstLine - 1, lastLine)
          .join("\n")
          .includes(text),
    );
    expect(faulty).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
