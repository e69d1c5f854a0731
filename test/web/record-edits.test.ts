import { expect } from "vitest";
import { browserTest, expectAccessible, openApp } from "../support/browser.js";
import { commandLine } from "../support/cli.js";
import { readFile, writeFile } from "../support/workspace.js";

const button = (within, name) => within.getByRole("button", { name, exact: true });

browserTest("an edit in Brains or Review overwrites no newer text", async () => {
  const cli = commandLine();
  const kept = await cli.json(["remember", "The rate is ninety."]);
  const proposed = await cli.json(["--as", "bot", "remember", "The walrus is Ada."]);
  const { page, api, visit, allowError } = await openApp({ cli, path: "/brains?brain=default" });
  allowError(/409/);
  const dialog = page.getByRole("dialog");

  const row = page.getByRole("listitem").filter({ hasText: "ninety" });
  await row.getByRole("button", { name: "More" }).click();
  await page.getByRole("menuitem", { name: "Edit" }).click();
  await dialog.getByLabel("Tags").fill("money");
  await api.memories.edit(kept.ref, { text: "The rate is eighty." });
  await page.getByRole("listitem").getByText("The rate is eighty.").waitFor();
  await button(dialog, "Save").click();
  await dialog.getByText(/has changed since it was read/).waitFor();
  expect((await api.show(kept.ref)).text).toBe("The rate is eighty.");

  await visit("/review");
  await button(page.getByRole("article"), "Edit").click();
  await dialog.getByLabel("Text").fill("The walrus is Ada!");
  await api.memories.edit(proposed.ref, { text: "The walrus is Bo." });
  await button(dialog, "Save and confirm").click();
  await dialog.getByText(/has changed since it was read/).waitFor();
  expect(await api.show(proposed.ref)).toMatchObject({
    text: "The walrus is Bo.",
    status: "proposed",
  });
});

browserTest(
  "a proposal's title and relationships are shown, and corrected with its text",
  async () => {
    const cli = commandLine();
    const { ref } = await cli.json([
      ...["--as", "bot", "remember", "It is MySQL.", "--title", "Acme runs MySQL"],
      ...["--entity", "Acme:CLIENT:Pays late", "--relationship", "Acme:USES:MySQL"],
    ]);
    const { page, api } = await openApp({ cli, path: "/review" });
    const detail = page.getByRole("article");
    const dialog = page.getByRole("dialog");
    await detail.getByText("Acme → USES → MySQL").waitFor();
    await detail.getByText("Acme (CLIENT): Pays late").waitFor();
    await button(detail, "Edit").click();
    await dialog.getByLabel("Text").fill("It is Postgres.");
    await dialog.getByLabel("Title").fill("Acme runs Postgres");
    await dialog.getByLabel("To", { exact: true }).fill("Postgres");
    await expectAccessible(page);
    await button(dialog, "Save and confirm").click();
    await page.getByText("You are all caught up").waitFor();
    await expect
      .poll(() => api.show(ref))
      .toMatchObject({
        status: "confirmed",
        title: "Acme runs Postgres",
        relationships: [{ source: "Acme", type: "USES", target: "Postgres" }],
      });
  },
);

browserTest("a file with a conflict is settled in Review by choosing a version", async () => {
  const cli = commandLine();
  const { ref, path } = await cli.json(["remember", "The walrus is unnamed."]);
  const sides = "<<<<<<< HEAD\nThe walrus is Ada.\n=======\nThe walrus is Bo.\n>>>>>>> theirs";
  writeFile(cli.dir, path, readFile(cli.dir, path).replace("The walrus is unnamed.", sides));
  await cli.text(["sync"]);
  const { page, api } = await openApp({ cli, path: "/review" });
  const theirs = page.getByRole("figure", { name: "The other copy's version" });
  await theirs.waitFor();
  await expectAccessible(page);
  await page.keyboard.press("y");
  await page.getByText(/is settled by itself/).waitFor();
  await button(theirs, "Keep this").click();
  await page.getByText("You are all caught up").waitFor();
  expect(await api.show(ref)).toMatchObject({ status: "confirmed", text: "The walrus is Bo." });
});
