import { expect } from "vitest";
import { browserTest, openApp } from "../support/browser.js";

browserTest("a repeated search shows nothing of a brain that was set to Never", async () => {
  const { page, api, visit } = await openApp();
  await api.brains.create("acme");
  await api.brain("acme").memories.add({ text: "The walrus is for sale" });
  await visit("/search?q=walrus");
  const hit = page.getByText("is for sale");
  await hit.first().waitFor();
  await page.getByRole("link", { name: "Brains", exact: true }).click();
  await page.getByRole("link", { name: "acme" }).click();
  await page.getByRole("radio", { name: "Never" }).check();
  await page.getByText("Saved.").waitFor();

  // With the reply held back, all that the screen can show is what it remembers.
  await page.route("**/api/search*", () => {});
  const asked = page.waitForRequest("**/api/search*");
  await page.evaluate(() => history.go(-2));
  await asked;
  expect(await hit.count()).toBe(0);
});
