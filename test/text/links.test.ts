import { expect, test } from "vitest";
import { findLinks, findTags } from "../../src/text/links.js";

test.each([
  [
    "[[A]] [[B|alias]] [[C#Part]] [[D^x]] ![[e.png]] [[A]] [[#Here]]",
    ["A", "B", "C", "D", "e.png"],
  ],
  ["| [[Plan\\|the plan]] | [[memory:k3v9]] |", ["Plan", "memory:k3v9"]],
  ['[a](My%20Note.md#top) [b](<../x y.md>) [c](c.MD "T")', ["My Note.md", "../x y.md", "c.MD"]],
  ["[a](Plan%20(old).md) [b](100%.md) [c](caf%C3%A9.md)", ["Plan (old).md", "100%.md", "café.md"]],
  ["[a][1]\n\n[1]: docs/a.md\n[^2]: b.md", ["docs/a.md"]],
  ["[a](https://example.com/a.md) [b](//example.com/b.md) [c](c.png) [d](#d)", []],
  ["`[[A]]` ``x ` [[B]]`` \\[[C]] and a lone ` [[D]]", ["D"]],
  ["````\n```\n[[A]]\n```\n````\n[[B]]\n~~~\n[[C]]", ["B"]],
  ["> ```\n> [[A]]\n\n[[B]]\n\n    [[C]]\n\n- item\n\n    [[D]]", ["B", "D"]],
  ["a ` tick\n\n[[A]]\n\nanother ` tick", ["A"]],
])("links in %j", (markdown, links) => {
  expect(findLinks(markdown)).toEqual(links);
});

test.each([
  ["#todo and #work/acme, #todo. #日本語 #y2026", ["todo", "work/acme", "日本語", "y2026"]],
  ["# Title #no\n\n- #yes\n\n```\n#include\n```\n`#no` `x`#no", ["yes"]],
  ["https://example.com/#top [a](#top) [[A #b]] C# &#39; \\#no", []],
  ['#fff #1e90ff #FF000080 #123 #1st <a style="color: #abc"> #cafe', ["cafe"]],
])("tags in %j", (markdown, tags) => {
  expect(findTags(markdown)).toEqual(tags);
});
