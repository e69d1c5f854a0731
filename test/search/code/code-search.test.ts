import { expect, test } from "vitest";
import { roleOf } from "../../../src/text/code/file-roles.js";
import { commandLine } from "../../support/cli.js";
import { openWorkspace, tempFolder, writeFile } from "../../support/workspace.js";
import { SHOP } from "./shop.js";

async function indexed(files, options) {
  const folder = tempFolder();
  for (const [path, text] of Object.entries(files)) writeFile(folder, path, text);
  const acervo = await openWorkspace(options);
  await acervo.folders.add(folder);
  await acervo.sync();
  return acervo;
}

const titles = async (acervo, query) =>
  (await acervo.search({ query, limit: 20 })).hits.map((hit) => hit.title);

async function firstHits(acervo, wanted) {
  const found = {};
  for (const query of Object.keys(wanted)) [found[query]] = await titles(acervo, query);
  return found;
}

test("questions find the source first, and tests, examples or docs when they ask", async () => {
  const wanted = {
    "where is an account locked after too many failed logins": "src/auth/lockout.ts",
    "giving a customer their money back": "src/billing/refund.py",
    "exponential retry interval": "src/queue/backoff.go",
    "adding VAT to a bill": "src/billing/invoice.py",
    "tracking where a parcel is": "src/main/java/com/example/ParcelTracker.java",
    "tests that a locked account is let in again": "test/lockout.test.ts",
    "example of a refund": "examples/refund.py",
    "security docs on failed logins": "docs/security.md",
    "which day do we ship to production": "docs/releasing.md",
  };
  expect(await firstHits(await indexed(SHOP, { vectors: true }), wanted)).toEqual(wanted);
});

test("an identifier finds its definition before its uses, whole or by its parts", async () => {
  const wanted = {
    isLockedOut: "src/auth/lockout.ts",
    record_failed_login: "src/auth/lockout.ts",
    Invoice: "src/billing/invoice.py",
    totalWithTax: "src/billing/invoice.py",
    "next delay": "src/queue/backoff.go",
  };
  expect(await firstHits(await indexed(SHOP), wanted)).toEqual(wanted);
});

test("paths reorder files among themselves, and move no memory", async () => {
  const text = "export const limit = retryBudget(account);\n";
  const search = async (path) => {
    const acervo = await indexed({ [path]: text, "lib/b.ts": `${text}const other = more(words);` });
    await acervo.memories.add({ text: "The retry budget of an account was raised last spring." });
    return (await acervo.search({ query: "retry budget" })).hits;
  };
  const [plain, demoted] = [await search("core/a.ts"), await search("test/a.ts")];
  const files = (hits) => hits.filter((hit) => hit.type === "file").map((hit) => hit.title);
  const places = (hits) => hits.map(({ type, score }) => [type, score]);
  expect(files(plain)).toEqual(["core/a.ts", "lib/b.ts"]);
  expect(files(demoted)).toEqual(["lib/b.ts", "test/a.ts"]);
  expect(plain.map((hit) => hit.type)).toContain("memory");
  expect(places(demoted)).toEqual(places(plain));
});

test("a folder without code ranks by its text alone", async () => {
  const acervo = await indexed({
    "tests/soil.md": "The soil holds lead. Lead in the soil is above the limit.",
    "site.csv": "place,remark\nnorth field,the soil there was dug over twice last year",
  });
  expect(await titles(acervo, "lead soil")).toEqual(["tests/soil.md", "site.csv"]);
});

test.each([
  ["pkg/lock_test.go", "test"],
  ["spec/lock_spec.rb", "test"],
  ["Shop.UnitTests/Lock.cs", "test"],
  ["src/__tests__/lock.js", "test"],
  ["examples/src/main/java/com/shop/App.java", "example"],
  ["LICENSE", "docs"],
  ["src/docs/editor.ts", undefined],
  ["src/Latest.java", undefined],
  ["src/contest/testing.py", undefined],
])("the role of %s is %s", (path, role) => {
  expect(roleOf(path)).toBe(role);
});

test("the built command line cuts a long file at its definitions", async () => {
  const cli = commandLine();
  const body = "    total = weigh(total) + weigh(total) + weigh(total)\n\n".repeat(18);
  const source = ["alpha", "beta", "gamma"].map((name) => `def ${name}(total):\n${body}`);
  writeFile(cli.cwd, "app/scale.py", source.join(""));
  await cli.json(["folders", "add", "app", "--yes"]);
  const { hits } = await cli.json(["search", "beta"]);
  expect(hits.map((hit) => hit.lines)).toEqual([[38, 73]]);
});
