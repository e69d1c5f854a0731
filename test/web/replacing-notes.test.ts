import { expect } from "vitest";
import { browserTest, expectAccessible, openApp } from "../support/browser.js";

const picked = (name, text) => ({ name, mimeType: "text/markdown", buffer: Buffer.from(text) });

async function openNotes() {
  const { page, api, visit } = await openApp({ path: "/notes" });
  const dialog = page.getByRole("dialog");
  const press = (name, scope = dialog) => scope.getByRole("button", { name, exact: true }).click();
  async function upload(name, text) {
    await press("Import", page);
    await dialog.locator("input[multiple]").setInputFiles(picked(name, text));
    await press("Import");
  }
  async function choose(name) {
    await press("More actions", page);
    await page.getByRole("menuitem", { name }).click();
  }
  const texts = async () => (await api.notes.list()).items.map(({ text }) => text).sort();
  return { page, api, visit, dialog, press, upload, choose, texts };
}

browserTest("an upload that may be a newer version asks, and keeps both unanswered", async () => {
  const { page, api, dialog, press, upload, texts } = await openNotes();
  await api.upload([new File(["January"], "Invoice.md")]);
  await upload("Invoice.md", "February");
  await dialog.getByText("Replace or keep both?").waitFor();
  expect(await texts()).toEqual(["January"]);
  await expectAccessible(page);
  await press("Replace");
  await press("Done");
  expect(await texts()).toEqual(["February"]);

  await upload("Invoice.md", "March");
  await press("Keep both");
  await press("Done");
  await upload("Invoice.md", "April");
  await dialog.getByText("Replace or keep both?").waitFor();
  await press("Close");
  await expect.poll(texts).toEqual(["April", "February", "March"]);
});

browserTest("a note is replaced with a file, keeps its guesses, and is restored", async () => {
  const { page, api, visit, dialog, press, choose, texts } = await openNotes();
  const { ref } = await api.notes.add({ title: "Setup", text: "Typed by hand" });
  await visit(`/notes?ref=${ref}`);
  await choose("Replace with a newer file");
  await dialog.locator("[type=file]").setInputFiles(picked("v2.md", "DB_PASSWORD=Xk9mP2vL8qRw"));
  await press("Replace");
  await dialog.getByText("DB_PASSWORD=[redacted]").waitFor();
  await expectAccessible(page);
  await press("Keep the original");
  await expect.poll(texts).toEqual(["DB_PASSWORD=Xk9mP2vL8qRw"]);
  await press("Done");

  await choose("Earlier versions");
  await dialog.getByText("Typed by hand").waitFor();
  await expectAccessible(page);
  await press("Restore");
  await expect.poll(texts).toEqual(["Typed by hand"]);
});

browserTest("a knowledge base's settings save only what was changed", async () => {
  const { page, api, visit, dialog, press } = await openNotes();
  await api.kb.create("handbook");
  await visit("/knowledge?brain=handbook");
  await press("Manage this knowledge base", page);
  await page.getByRole("menuitem", { name: "Settings" }).click();
  await dialog.getByLabel("Description").fill("How we work");
  await api.kb.edit("handbook", { recall: "never" });
  await press("Save");
  await expect
    .poll(() => api.kb.show("handbook"))
    .toMatchObject({ description: "How we work", recall: "never" });
});
