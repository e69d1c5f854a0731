import { rmSync } from "node:fs";
import { expect } from "vitest";
import { browserTest, expectAccessible, openApp } from "../support/browser.js";
import { tempFolder, writeFile } from "../support/workspace.js";

browserTest("a folder is kept healthy, cut differently, lost and removed", async () => {
  const folder = tempFolder();
  writeFile(folder, "terms.md", "Acme pays each invoice within thirty days. ".repeat(20));
  const { page, api, visit } = await openApp({ path: "/indexes" });
  const button = (name) => page.getByRole("button", { name, exact: true });
  await api.folders.add(folder);
  await page.getByRole("switch", { name: "Re-index automatically" }).click();
  await expect
    .poll(async () => (await api.folders.list()).items[0].auto, { timeout: 9000 })
    .toBe(false);

  writeFile(folder, "new.md", "Globex renews in March.");
  writeFile(folder, "broken.pdf", "%PDF-1.4 cut short");
  await page.getByRole("tab", { name: "Health" }).click();
  await page.getByText("Not chunked").first().waitFor();
  await button("Retry").click();
  await page.getByRole("listitem").filter({ hasText: "broken.pdf" }).getByText("Failed").waitFor();
  expect(await page.getByText("new.md").count()).toBe(0);

  await page.getByRole("searchbox").fill("invoice");
  await button("terms.md").click();
  await page.getByText("terms.md · 1 chunk").waitFor();
  await page.getByLabel("Size, in characters").fill("200");
  await page.getByText("terms.md · 5 chunks").waitFor();
  await expectAccessible(page);
  await button("Save settings").click();
  await page.getByRole("dialog").getByRole("button", { name: "Save settings" }).click();
  await page.getByText("Settings saved").waitFor();
  expect((await api.config.get("chunking.size")).value).toBe("200");

  // The open preview would be asked for again, and rightly not be found.
  await visit("/indexes");
  rmSync(folder, { recursive: true });
  await visit("/indexes");
  await page.getByText("This folder is gone").waitFor();
  await expectAccessible(page);
  await button("Remove").click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await page.getByText("No folders yet").waitFor();
});
