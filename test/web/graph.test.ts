import { expect } from "vitest";
import { browserTest, expectAccessible, openApp } from "../support/browser.js";
import { chatServer } from "../support/chat-server.js";

const uses = (source, target) => ({
  text: `${source} uses ${target}.`,
  category: "clients",
  relationships: [{ source, type: "USES", target }],
});

browserTest("the graph is explored by map and keyboard, and tidied with an undo", async () => {
  const { page, api } = await openApp({ path: "/graph" });
  await page.getByText("No entities in this brain yet").waitFor();
  await api.memories.add(uses("Acme", "Postgres"));
  await api.memories.add(uses("Acme Inc.", "Redis"));
  await page.getByText("4 entities · 2 relationships").waitFor();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Redis" }).press("Enter");
  await page.getByRole("button", { name: "Acme Inc. uses Redis." }).waitFor();
  await page.keyboard.press("Enter");
  await page.getByRole("searchbox", { name: "Find an entity" }).waitFor();
  await page.locator("canvas").click();
  await expect.poll(() => page.url()).toContain("entity=");

  await page.getByRole("tab", { name: "Communities" }).click();
  await page.getByText("Strongest relationships").waitFor();
  await expectAccessible(page);

  await page.getByRole("tab", { name: "Tidy up" }).click();
  await page.getByRole("button", { name: "Look for improvements" }).click();
  await page.getByText("Same name").waitFor();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Accept", exact: true }).click();
  await page.getByText("Proposal accepted").waitFor();
  expect((await api.entities.list()).total).toBe(3);
  await page.getByRole("radiogroup").getByText("Accepted").click({ force: true });
  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByText("Change undone").waitFor();
  expect((await api.entities.list()).total).toBe(4);

  await api.memories.add(uses("Globex", "Kafka"));
  const alias = await api.memories.add(uses("Globex Inc.", "Nginx"));
  await api.consolidate();
  await api.forget(alias.ref);
  await page.getByRole("button", { name: "Look for improvements" }).click();
  await page.getByText(/Withdrew \d+ proposals? that later changes/).waitFor();
});

browserTest("extraction shows its estimate before any model is called", async () => {
  const found = {
    entities: [{ name: "Globex" }, { name: "Stripe" }],
    relationships: [{ source: "Globex", type: "USES", target: "Stripe" }],
  };
  const model = await chatServer(() => JSON.stringify({ ...found, title: "Pay", report: "Pay." }));
  const { page, api } = await openApp({ path: "/graph?tab=extract" });
  await api.notes.add({ title: "Payments", text: "Globex uses Stripe." });
  await page.getByText("This needs a chat model.").waitFor();
  await api.config.set("chat.url", model.url);
  await api.config.set("chat.model", "small");
  await page.getByText("The text goes to small").waitFor();
  await page.getByText("Tokens sent").waitFor();
  await expectAccessible(page);
  expect(model.requests).toEqual([]);
  await page.getByRole("button", { name: "Start extraction" }).click();
  await page.getByText("Sources read").waitFor();
  await page.getByRole("tab", { name: "Explore" }).click();
  await page.getByText("2 entities · 1 relationship").waitFor();
});
