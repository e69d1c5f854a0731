import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { decodeDocument, decodeText, encodeLike, looksBinary } from "../../src/text/decode.js";

const bigEndian = (text) => Buffer.from(text, "utf16le").swap16();
const encoders = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a BOM": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16 LE": (text) => Buffer.from(text, "utf16le"),
  "UTF-16 LE with a BOM": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16 BE": bigEndian,
  "UTF-16 BE with a BOM": (text) => bigEndian(`\ufeff${text}`),
};
const texts = [
  "# Café\n\nĐộng ★ 🎉\n",
  "我们使用一个数据库。\n第二行\n",
  "Привет, мир\n",
  "A line of plain text, in Zürich\n".repeat(900),
];
const windows = Buffer.from("\x93Caf\xe9\x94 \x96 \x805\r\n", "latin1");

describe.each(Object.entries(encoders))("%s", (_, encode) => {
  test.each(["\n", "\r\n", "\r"])("with %j reads as clean text and writes back alike", (end) => {
    for (const text of texts) {
      const bytes = encode(text.replaceAll("\n", end));
      expect(decodeText(bytes)).toBe(text);
      expect(looksBinary(bytes)).toBe(false);
      expect(bytes.equals(encodeLike(text, bytes))).toBe(true);
    }
  });

  test("reads back whatever is written in its likeness", () => {
    const property = fc.property(fc.string({ unit: "grapheme" }), (text) => {
      expect(decodeText(encodeLike(`a${text}\n`, encode("An old text\r\n")))).toBe(`a${text}\n`);
    });
    fc.assert(property, { seed: 1 });
  });
});

test("Windows-1252 has its curly quotes, dashes and euro sign", () => {
  expect(decodeText(windows)).toBe("“Café” – €5\n");
  expect(encodeLike("“Café” – €5\n", windows)).toEqual(windows);
});

test("text that Windows-1252 cannot hold, or would misread, is written as UTF-8", () => {
  expect(encodeLike("数据\n", windows)).toEqual(Buffer.from("数据\r\n"));
  expect(decodeText(encodeLike("Ã©", windows))).toBe("Ã©");
});

test("a UTF-8 file that is cut mid-letter keeps its other letters", () => {
  expect(decodeText(Buffer.from("我们使用数据").subarray(0, -1))).toBe("我们使用数\ufffd");
});

test("images, PDFs and random bytes are binary; empty and coloured text are not", () => {
  expect(looksBinary(Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"))).toBe(true);
  expect(looksBinary(Buffer.from("%PDF-1.7\n"))).toBe(true);
  expect(looksBinary(Buffer.alloc(64))).toBe(true);
  expect(looksBinary(Buffer.alloc(0))).toBe(false);
  expect(looksBinary(Buffer.from("\x1b[31mfailed\x1b[0m\n"))).toBe(false);
  expect(looksBinary(windows)).toBe(false);
  const noise = fc.noBias(fc.uint8Array({ minLength: 512, maxLength: 600 }));
  fc.assert(fc.property(noise, looksBinary), { seed: 1 });
});

test.each([
  ["windows-1252", "item,price\nCoffee,£5\nTea,£3\n"],
  ["windows-1252", "name;city\nZoë;Köln\n"],
  ["windows-1252", "año,niño\n"],
  ["windows-1252", "blåbær på øya"],
  ["windows-1252", "La réunion aura lieu à Paris le 3 février, déjà confirmée par l’équipe."],
  ["windows-1252", `${"A plain line\n".repeat(30_000)}Café`],
  ["windows-1250", "Umowa wygasa trzydziestego czerwca, a płatność następuje w ciągu tygodnia."],
  ["windows-1251", "name,city,amount\nIvan Petrov,Казань,1200\nJohn Smith,London,300\n"],
  ["gbk", "城市,销售额\n北京,100"],
  ["big5", "城市,銷售額\n台北,100"],
  ["cp949", "도시,매출\n서울,100"],
])("a document in %s is read, and the guess is told: %#", (encoding, text) => {
  expect(decodeDocument(iconv.encode(text, encoding))).toEqual({
    text,
    warnings: [expect.stringContaining("guessed")],
  });
});
