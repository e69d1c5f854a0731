import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { editMarkdown, parseMarkdown, renderMarkdown } from "../../src/text/yaml/front-matter.js";

const file = (yaml) => `---\n${yaml}\n---\nBody\n`;
const tricky = fc.constantFrom(
  ...["1", "0", "e", "x", ".", "-", ":", " ", "#", "\n", "\t", '"', "'", "\\", ",", "[", "]", "_"],
  ...["no", "null", "~", "true", "2026-03-16", "---", "\u2028", "\x85", "\xa0", "é", "<<", "="],
);
const strings = fc.oneof(fc.string({ unit: tricky, maxLength: 4 }), fc.string({ unit: "binary" }));
const values = fc.oneof(
  strings,
  fc.array(strings, { minLength: 1, maxLength: 3 }),
  fc.array(fc.record({ ref: strings, quote: strings }, { noNullPrototype: true }), {
    minLength: 1,
    maxLength: 2,
  }),
);

describe("reading", () => {
  test("scalars stay the text that was written, and nulls are absent", () => {
    const yaml = 'title: 1.10\ntags: [007, true, 2026-03-16, ~]\na:\nb: null\nc: "null"';
    expect(parseMarkdown(file(yaml))).toStrictEqual({
      data: { title: "1.10", tags: ["007", "true", "2026-03-16"], c: "null" },
      body: "Body\n",
      bodyLine: 8,
    });
  });

  test.each(["", "Just text\n---\n", "---\ntitle: never closed\n", "\n---\nA rule\n---\n"])(
    "%j is all body",
    (text) => expect(parseMarkdown(text)).toStrictEqual({ data: {}, body: text, bodyLine: 1 }),
  );

  test.each([
    ["---\n---\n\nx", {}, "\nx", 3],
    ["---\n# comment\n---", {}, "", 4],
    ["\n--- \na: b\n...\nx", { a: "b" }, "x", 5],
    ["---\ncreated: {{date}}\na: &x b\nc: *x\n---\n", { created: {}, a: "b", c: "b" }, "", 6],
  ])("%j has front matter", (text, data, body, bodyLine) => {
    expect(parseMarkdown(text)).toStrictEqual({ data, body, bodyLine });
  });

  const bomb = [..."bcdefghij"].map((key, i) => `${key}: &${i + 1} [${`*${i},`.repeat(9)}]`);
  test.each([
    ["id: k3\ntitle: a: b\ntags: [x]", /line 3.*quotes/, { id: "k3", title: "a: b", tags: ["x"] }],
    ["- a\n- b", /line 2.*not a map/, {}],
    ['id: "007"\nid: b', /line 3.*"id" repeats/, { id: "007" }],
    ["<<<<<<< HEAD\ns: a\n=======\ns: b\n>>>>>>> x", /line 2.*git conflict/, { s: "a" }],
    [`id: k3\na: &0 x\n${bomb.join("\n")}`, /aliases/, { id: "k3" }],
    [`id: k3\na: ${"[".repeat(9000)}`, /line 3.*too deeply/, { id: "k3" }],
    [`id: k3\na:\n${"- ".repeat(9000)}`, /line 4.*too deeply/, { id: "k3" }],
  ])("broken front matter %# is named, and its simple lines are kept", (yaml, problem, data) => {
    expect(parseMarkdown(file(yaml))).toMatchObject({
      data,
      body: "Body\n",
      problem: expect.stringMatching(problem),
    });
    expect(() => editMarkdown(file(yaml), { a: "b" })).toThrow(
      expect.objectContaining({ code: "conflict" }),
    );
  });

  test("__proto__ reaches no prototype", () => {
    const { data } = parseMarkdown(file("__proto__:\n  status: confirmed\nconstructor: x"));
    expect(data.status).toBeUndefined();
    expect(Object.entries(data)).toEqual([["constructor", "x"]]);
  });

  test("a comment changes nothing, though it takes the full parser", () => {
    const starts = fc.constantFrom("a: ", "b: ", "c:", "d:", "  - ", "  - a: ", "    b: ", "");
    const rest = fc.oneof(fc.constantFrom("", "x"), fc.string({ unit: tricky, maxLength: 3 }));
    const lines = fc.array(fc.tuple(starts, rest), { maxLength: 4 });
    const property = fc.property(lines, (parts) => {
      const yaml = parts.map((part) => part.join("")).join("\n");
      const plain = parseMarkdown(file(yaml));
      const commented = parseMarkdown(file(`# comment\n${yaml}`));
      expect([plain.data, !plain.problem]).toEqual([commented.data, !commented.problem]);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

describe("writing", () => {
  test("block style, with quotes only where a reader needs them", () => {
    const data = { id: "3k9", n: 0.5, on: true, tags: ["no", "1.10", "a b"], x: [], y: undefined };
    expect(renderMarkdown(data, "Body\n\n")).toBe(
      file('id: 3k9\n"n": 0.5\n"on": true\ntags:\n  - "no"\n  - "1.10"\n  - a b'),
    );
  });

  test("any string comes back the same, here and in YAML 1.1 and 1.2", () => {
    const property = fc.property(values, (value) => {
      const text = renderMarkdown({ value }, "");
      expect(parseMarkdown(text).data).toEqual({ value });
      for (const version of ["1.1", "1.2"] as const) {
        expect(parse(text.slice(4, -4), { version })).toEqual({ value });
      }
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("editing", () => {
  test.each([
    [
      "# mine\ndate: 2026-03-16\nstatus:   proposed  # check\nx: [ a,b ]",
      { status: "confirmed", date: "2026-03-16", decision: { by: "kai" } },
      "# mine\ndate: 2026-03-16\nstatus:   confirmed  # check\nx: [ a,b ]\ndecision:\n  by: kai",
    ],
    ["a:\n- 'x' # c\n# next\nb: 1", { a: ["x", "z"] }, "a:\n- 'x' # c\n- z\n# next\nb: 1"],
    ["a:\n    - x\n    # why\n    - 'z'", { a: ["z"] }, "a:\n    # why\n    - 'z'"],
    ["a: [ 007,x ] # c", { a: ["007", "x", "p,q"] }, 'a: [ 007,x, "p,q" ] # c'],
    ["a: [\n  x, # c\n]", { a: ["x", "z"] }, "a: [\n  x, # c\n  z,\n]"],
    ["a: # c\nb: 1", { a: "x" }, "a: x # c\nb: 1"],
    ["a: x # c\nb: 1", { a: ["x"] }, "a: # c\n  - x\nb: 1"],
    ["a: | # c\n  x\n\n# d\nb: 1", { a: "z" }, "a: z # c\n\n# d\nb: 1"],
    ["a:\n  - x\n\n# d\nb: 1\nc: 2", { a: [], c: undefined, d: undefined }, "\n# d\nb: 1"],
    ["  a: 1", { b: false }, "  a: 1\n  b: false"],
    ['{"a": 1, "b": 2}', { a: undefined, b: "x", c: 3 }, '{"b": x, c: 3}'],
  ])("%j changes only where it must", (before, changes, after) => {
    expect(editMarkdown(file(before), changes)).toBe(file(after));
  });

  test("front matter is added, and the body replaced, on request", () => {
    expect(editMarkdown("Body\n", { a: "b" })).toBe(file("a: b"));
    expect(editMarkdown("Body", { a: undefined })).toBe("Body");
    expect(editMarkdown("---\na: b\n---", {}, "Body")).toBe(file("a: b"));
    expect(parseMarkdown(editMarkdown("x", {}, file("a: b"))).data).toEqual({});
  });

  test("a value that another key borrows is not changed", () => {
    expect(() => editMarkdown(file("a: &x 1\nb: *x"), { a: 2 })).toThrow(/"a" cannot be changed/);
  });

  test("any old value gives way to any new one, and its neighbours stay", () => {
    const olds = fc.constantFrom(
      ...["", " # c", " x", " 'x' # c", " x\n  wrapped", "\n  x", " >-\n  x\n\n  y", " |+\n  x\n"],
      ...[" []", " [x, ~]", " [\n  x,\n  y\n]", " {k: v}", " !!str x", " &unused\n  - x", " ~"],
      ...["\n- x\n-\n- y", "\n  - k: v\n    e:\n  # c", "\n  k:\n    - x", "\n  -\n    k: v"],
      ...["\n  - |\n    x", "\n  # c\n  - x", " [k: v]", "\n  - x\n  -", "\n  [x]"],
    );
    const news = fc.option(fc.oneof(values, fc.constant(["x", "z"])), { nil: undefined });
    const property = fc.property(olds, news, (old, value) => {
      const edited = editMarkdown(file(`a:  1 # a\nkey:${old}\n# z\nz: [ 2 ]`), { key: value });
      expect(parseMarkdown(edited).data).toEqual({ a: "1", key: value, z: ["2"] });
      expect(edited).toMatch(/^---\na: {2}1 # a\n.*# z\nz: \[ 2 \]\n---\nBody\n$/s);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
