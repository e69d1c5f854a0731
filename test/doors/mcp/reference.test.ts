import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { currentPage, pageFile } from "../../../scripts/mcp-reference.js";

test("docs/reference/mcp.md lists the tools as they are (else run node scripts/mcp-reference.js)", async () => {
  expect(readFileSync(pageFile, "utf8")).toBe(await currentPage());
});
