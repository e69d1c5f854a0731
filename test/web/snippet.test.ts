import { expect, test } from "vitest";
import { plainSnippet } from "../../web/ui/plain-snippet.js";

test.each([
  ["a.md", "…Role: **Lead** · Rate: 900…", "…Role: Lead · Rate: 900…"],
  ["a.docx", String.raw`## Fees \#1 is 2 \* 3`, "Fees #1 is 2 * 3"],
  ["a.py", "# sum a | b ** 2", "# sum a | b ** 2"],
])("a snippet of %s shows its words without Markdown's marks", (path, snippet, shown) => {
  expect(plainSnippet({ type: "file", path, snippet })).toBe(shown);
});
