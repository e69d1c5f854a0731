import { expect } from "vitest";
import { browserTest, controls, expectAccessible, openApp } from "../support/browser.js";

browserTest(
  "a link follows its note through a new title and a move, and a dead one shows",
  async () => {
    const { page, api, visit } = await openApp();
    const { dialog, button, answer, choose, see } = controls(page);
    await api.brains.create("acme");
    const budget = await api.notes.add({ title: "Budget", text: "Forty thousand." });
    await api.notes.add({ title: "C# migration", text: "To .NET 9." });
    const plan = await api.notes.add({
      title: "Plan",
      text: "[[Budget]], [[C# migration]] and [[Nowhere]].",
    });
    const follow = async (name, text) => {
      await visit(`/notes?ref=${plan.ref}`);
      await button(name).click();
      await see(text);
    };

    await visit(`/notes?ref=${budget.ref}&view=both`);
    await page.getByLabel("Title", { exact: true }).fill("Budget 2025");
    await button("Save").click();
    await expect.poll(async () => (await api.show(plan.ref)).text).toContain("[[Budget 2025");
    await api.notes.add({ title: "Budget", text: "A new one." });
    await follow(/^Budget/, "Forty thousand.");

    await button("More actions").click();
    await choose("Move");
    await dialog.getByLabel("Brain").selectOption("acme");
    await dialog.getByLabel("Folder").fill("Deals [2026]");
    await answer("Move");
    await see("acme / Deals [2026]");
    await follow("C# migration", "To .NET 9.");
    await visit(`/notes?ref=${plan.ref}`);
    await page.locator(".link-dead").first().waitFor();
    expect(await page.locator(".link-dead").allInnerTexts()).toEqual(["Nowhere"]);
    await expectAccessible(page);
    await follow(/^Budget/, "Forty thousand.");
  },
);

browserTest("a note that is moved into a knowledge base is still listed", async () => {
  const { page, api, visit } = await openApp();
  await api.kb.create("handbook");
  const { ref } = await api.notes.add({ title: "Leave", text: "Twenty days." });
  await api.move(ref, { brain: "handbook" });
  await visit("/notes");
  await controls(page).link("Leave").waitFor();
  await controls(page).button("Import").click();
  await expect.poll(() => page.getByLabel("Into brain").innerText()).not.toContain("handbook");
});
