import fc from "fast-check";
import { expect, test } from "vitest";
import { firstBytes, framed, indented, quoted, word } from "../../../src/doors/mcp/frame.js";

const pieces = ["<", "/", "stored", "STORED", ">", " ", "\n", "\r", "\u2028", '"', "🎉", "数", "a"];
const texts = fc.array(fc.constantFrom(...pieces), { size: "medium" }).map((all) => all.join(""));
const check = (...property) => fc.assert(fc.property(...property), { seed: 1, numRuns: 500 });

test("no text adds a frame tag, or a line at the margin", () => {
  check(texts, (text) => {
    const hit = `${word(text)} ${quoted(text)}\n${framed(indented(text))}`;
    expect(hit.match(/<\s*\/?\s*stored\b/gi)).toEqual(["<stored", "</stored"]);
    expect(hit.match(/^\S/gm)).toHaveLength(2);
  });
});

test("a cut keeps to its size and to whole characters", () => {
  check(texts, fc.nat(40), (text, bytes) => {
    const start = firstBytes(text, bytes);
    expect(Buffer.byteLength(start)).toBeLessThanOrEqual(bytes);
    expect(Buffer.byteLength(start)).toBeGreaterThan(Math.min(bytes, Buffer.byteLength(text)) - 4);
    expect(text.startsWith(start) && start.isWellFormed()).toBe(true);
  });
});
