import { expect } from "vitest";
import { browserTest, expectAccessible, openApp } from "../support/browser.js";
import { git, repository, writeFile } from "../support/workspace.js";

const files = {
  "src/guard.ts":
    "export function lockAccount(user) {\n  if (user.failedPasswordAttempts >= 5) user.locked = true;\n}\n",
  "src/invoice.ts":
    "export function invoiceTotal(lines, taxRate) {\n  return sum(lines) * (1 + taxRate);\n}\n",
  "src/picture.ts":
    "export function makeThumbnail(image) {\n  return image.resize({ width: 128 });\n}\n",
  ".env": "API_KEY=a1b2c3d4e5f6g7h8\n",
};
const QUESTION = "block someone after too many wrong logins";

browserTest("a developer indexes a repository and finds code by meaning", async () => {
  const folder = repository("shop");
  for (const [path, text] of Object.entries(files)) writeFile(folder, path, text);
  const untouched = git(folder, "status", "--porcelain");
  const { page, api } = await openApp({ path: "/indexes", vectors: true });

  await page.getByRole("button", { name: "Add a folder" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("textbox", { name: "Folder" }).fill(folder);
  await dialog.getByRole("button", { name: "src" }).waitFor();
  await dialog.getByRole("button", { name: "Scan" }).click();
  await dialog.getByText("Will be indexed 3").waitFor();
  await dialog.getByText("Will be skipped").click();
  await dialog.getByText("may hold secrets").waitFor();
  await expectAccessible(page);
  expect((await api.folders.list()).total).toBe(0);

  await dialog.getByRole("button", { name: "Index this folder" }).click();
  await page.getByText("3 files").waitFor();
  await expect
    .poll(async () => (await api.status()).index, { timeout: 60_000 })
    .toMatchObject({ passages: 3, pending: 0 });
  await page.getByText("Ready to search by meaning").waitFor();
  await expectAccessible(page);

  const byWords = await api.search({ query: QUESTION, mode: "keyword" });
  expect(byWords.hits).toEqual([]);
  await page.getByRole("link", { name: "Search", exact: true }).click();
  await page.getByRole("heading", { name: "Search", exact: true }).waitFor();
  await page.getByRole("searchbox").first().fill(QUESTION);
  await page.keyboard.press("Enter");
  // The newest files are listed until the answer comes, and only a hit by meaning has a percentage.
  const hits = page.getByRole("main").getByRole("listitem");
  await hits.filter({ hasText: "%" }).first().waitFor();
  const best = hits.filter({ hasText: "src/" }).first();
  expect(await best.textContent()).toContain("src/guard.ts");
  await expectAccessible(page);
  await best.click();
  await page.getByRole("dialog").getByText("failedPasswordAttempts").waitFor();
  await expectAccessible(page);
  expect(git(folder, "status", "--porcelain")).toBe(untouched);
});
