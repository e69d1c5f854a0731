import { expect } from "vitest";
import { browserTest, expectAccessible, openApp } from "../support/browser.js";

browserTest("Search and Chat history fold away what is only the nearest", async () => {
  const { page, api, visit } = await openApp({ vectors: true });
  const texts = ["Invoices are sent on the first of each month", "The kiln fires on Fridays"];
  for (const text of texts) await api.memories.add({ text });
  await api.history.add({
    app: "mine",
    id: "c",
    messages: texts.map((text) => ({ speaker: "user", text })),
  });
  for (const screen of ["/search", "/history"]) {
    await visit(`${screen}?q=zebra`);
    await page.getByText("Nothing matches well").waitFor();
    const kiln = page.getByText("kiln", { exact: false }).last();
    expect(await kiln.isVisible()).toBe(false);
    await expectAccessible(page);
    await page.getByText(/\d weak match/).click();
    await kiln.waitFor();

    await visit(`${screen}?q=pottery+kiln`);
    await page.getByText("fires on Fridays").first().waitFor();
    expect(await page.getByText("Nothing matches well").count()).toBe(0);
  }
});
