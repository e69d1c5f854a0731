import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cliDocs } from "../../../scripts/cli-docs.js";

test("docs/reference/cli.md matches the real help", async () => {
  const saved = readFileSync(new URL("../../../docs/reference/cli.md", import.meta.url), "utf8");
  expect(saved).toContain("### acervo memories add");
  expect(saved, "Run `node scripts/cli-docs.js`.").toBe(await cliDocs());
});
