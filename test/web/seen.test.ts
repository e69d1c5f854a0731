import { expect } from "vitest";
import { browserTest, openApp } from "../support/browser.js";
import { commandLine } from "../support/cli.js";

browserTest(
  "a note's edit is decided beside what it replaces, and Access undoes no revocation",
  async () => {
    const cli = commandLine();
    const note = await cli.json(["notes", "add", "Plan", "The walrus is Ada."]);
    const edit = await cli.json(["--as", "bot", "notes", "edit", note.ref, "The walrus is Bo."]);
    const { page, api, visit } = await openApp({ cli, path: `/notes?ref=${edit.ref}` });
    await page.getByText(/replaces the text of another note/).waitFor();
    await page.getByRole("link", { name: "Open in Review" }).click();
    await page.getByRole("article").getByText("Ada").first().waitFor();

    await api.members.invite("Ana");
    await api.brains.create("acme", { reviewers: ["Ana"] });
    await visit("/brains?brain=acme");
    await page.getByRole("button", { name: "Change", exact: true }).click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Can write").selectOption("some");
    await api.brains.edit("acme", { reviewers: [] });
    await dialog.getByRole("button", { name: "Save" }).click();
    await dialog.waitFor({ state: "hidden" });
    expect(await api.brains.show("acme")).toMatchObject({ writers: [], reviewers: [] });
  },
);
