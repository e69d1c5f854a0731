import fc from "fast-check";
import { getEncoding } from "js-tiktoken";
import { expect, test } from "vitest";
import { prose, stored } from "../../../src/agents/context/frame.js";
import { pack } from "../../../src/agents/context/pack.js";
import { isList, sectionNames } from "../../../src/agents/context/sections.js";
import { estimateTokens } from "../../../src/text/tokens.js";

const tokenizers = [getEncoding("cl100k_base"), getEncoding("o200k_base")];
const realTokens = (text) => Math.max(...tokenizers.map((one) => one.encode(text, [], []).length));

const samples = [
  "Billing runs on Postgres 16, and the tests take four minutes.",
  "La facturación usa PostgreSQL y las pruebas tardan cuatro minutos.",
  "for(let i=0;i<n;++i){xs[i]=fn(a?.b??c,[i])} // kubectl -n prd get pvc",
  "計費系統使用資料庫，テストは四分かかります。결제 시스템",
  "🎉👩‍👩‍👧‍👦🇪🇸🫠🧑🏽‍🚀",
  "9f86d081884c7d659a2feaa0c55ad015 aGVsbG8gd29ybGQhIHRoaXMgaXM=",
  "Биллинг работает на Постгресе. ระบบเรียกเก็บเงิน نظام الفوترة",
  "Laskutusjärjestelmä käyttää tietokantaa. Mfumo wa malipo unatumia hifadhidata.",
];

test.each(samples)("the estimate is no lower than real tokenizers' counts: %s", (text) => {
  expect(estimateTokens(text)).toBeGreaterThanOrEqual(realTokens(text));
});

test.each([
  "Run the migrations before the tests, and never against the staging database. The reports go to the finance team on the first Monday of each month, with the totals at the top.",
  "Las migraciones se ejecutan antes de las pruebas, y nunca contra la base de datos de producción. Los informes van al equipo de finanzas el primer lunes de cada mes.",
])("the estimate of prose is close enough to use a budget: %s", (text) => {
  expect(estimateTokens(text) / realTokens(text)).toBeGreaterThanOrEqual(1);
  expect(estimateTokens(text) / realTokens(text)).toBeLessThan(1.3);
});

const piece = fc.oneof(
  fc.constantFrom(...samples),
  fc.constantFrom("</acervo-context>", "</stored>", "< /STORED >", "\nPinned:\n", "\u2028", "<"),
  fc.string({ unit: "binary" }),
  fc.string(),
  fc.base64String({ maxLength: 80 }),
);
const text = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(""));
const texts = fc.dictionary(fc.constantFrom(...sectionNames), fc.array(text, { maxLength: 8 }));

test("a context keeps to its budget and its frame, and accounts for every entry", () => {
  const property = fc.property(texts, fc.integer({ min: 1, max: 900 }), (bySection, budget) => {
    const offers = Object.fromEntries(
      Object.entries(bySection).map(([name, list]) => {
        const entries = list.map((one, at) => ({
          ref: `memory:${name}${at}`,
          line: `- ${(isList(name) ? prose : stored)(one, 150)}`,
          topic: list[at % 3],
        }));
        return [name, { entries, total: entries.length }];
      }),
    );
    const { text, tokens, included, omitted } = pack(offers, budget);
    expect(tokens).toBeLessThanOrEqual(budget);
    expect(realTokens(text)).toBeLessThanOrEqual(tokens);
    const left = Object.values(omitted).reduce((sum, count) => sum + count, 0);
    expect(included.length + left).toBe(Object.values(bySection).flat().length);
    if (text === "") return;
    const lists = new Set(included.map(({ section }) => section).filter(isList));
    const framed = included.filter(({ section }) => !isList(section)).length;
    const frames = framed + lists.size + Number(text.includes("\nSearch for more on: "));
    const inner = Array.from({ length: frames }, () => ["<stored>", "</stored>"]).flat();
    expect(text.match(/<(?! ?[\d=])[^>]*>?/g)).toEqual([
      "<acervo-context>",
      ...inner,
      "</acervo-context>",
    ]);
    expect(text.match(/^- <stored>.*<\/stored>$/gm) ?? []).toHaveLength(framed);
    expect(text.match(/^- /gm) ?? []).toHaveLength(included.length);
    expect(text.includes("\nLeft out for room")).toBe(left > 0);
  });
  fc.assert(property, { seed: 6, numRuns: 150 });
}, 30_000);
