import { expect } from "vitest";
import { browserTest, openApp } from "../support/browser.js";

browserTest("the app filters by the days that it shows, which are the browser's", async () => {
  const { page, api, visit } = await openApp({
    timezoneId: "America/Los_Angeles",
    env: { TZ: "Asia/Tokyo" },
  });
  await api.memories.add({ text: "Dinner the night before.", observed: "2025-12-27T23:00-08:00" });
  await api.memories.add({ text: "Dinner in the evening.", observed: "2025-12-28T18:00-08:00" });
  await api.memories.add({ text: "Dinner on that day.", observed: "2025-12-28" });
  const dates = () => page.locator("main time").allInnerTexts();
  await visit("/search?q=dinner&since=2025-12-28&before=2025-12-29");
  await expect.poll(dates).toEqual(["Dec 28, 2025", "Dec 28, 2025"]);

  await page.clock.setFixedTime("2025-12-29T09:00-08:00");
  await visit("/search?q=night");
  await expect.poll(dates).toEqual(["2 days ago"]);
});
