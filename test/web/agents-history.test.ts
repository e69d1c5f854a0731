import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { chatgptChat, claudeAiChat, claudeChat } from "../content/history/transcripts.js";
import { browserTest, expectAccessible, openApp } from "../support/browser.js";
import { writeFile } from "../support/workspace.js";

const jsonFile = (name, text) => ({
  name,
  mimeType: "application/json",
  buffer: Buffer.from(text),
});

browserTest(
  "what an agent knows can be edited, promoted, removed, saved and turned off",
  async () => {
    const { page, api, allowError } = await openApp({ path: "/agents" });
    await page.getByText("No agent has saved anything yet").waitFor();
    await api.brains.create("acme");
    for (const text of ["Tests take four minutes", "Deploys are on Fridays"]) {
      await api.agents.remember({ agent: "coder", text });
    }
    await page.getByText("2 memories · 0 lessons · 0 runs").waitFor();
    await page.getByRole("link", { name: "coder" }).click();
    const row = (text) => page.getByRole("listitem").filter({ hasText: text });
    const submit = (name) => page.getByRole("dialog").getByRole("button", { name }).click();
    async function choose(text, name) {
      await row(text).getByRole("button", { name: "More actions" }).click();
      await page.getByRole("menuitem", { name }).click();
    }

    await choose("four minutes", "Edit");
    await page.getByLabel("Text").fill("Tests take <b>nine</b> minutes");
    await submit("Save");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await choose("Fridays", "Promote to a brain");
    await page.getByRole("dialog").getByRole("combobox").selectOption("acme");
    await submit("Promote");
    await row("Fridays").waitFor({ state: "detached" });
    expect((await api.brain("acme").memories.list()).items).toMatchObject([
      { text: "Deploys are on Fridays" },
    ]);
    await expectAccessible(page);

    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Save to a file" }).click();
    const saved = readFileSync(await (await download).path(), "utf8");
    await page.getByRole("tab", { name: "Settings" }).click();
    await page.getByLabel("Reviewers").fill("checker, ");
    await page.keyboard.press("Enter");
    await expect
      .poll(async () => (await api.agents.show("coder")).reviewers, { timeout: 20_000 })
      .toEqual(["checker"]);
    await page.goBack();
    await choose("<b>nine</b>", "Remove");
    await submit("Remove");
    await page.getByText("It knows nothing yet").waitFor();

    allowError(/400.*upload\/agent/);
    await page.locator("input[type=file]").setInputFiles(jsonFile("other.json", "[1"));
    await page
      .getByRole("alert")
      .getByText(/JSON|export/)
      .first()
      .waitFor();
    await page.locator("input[type=file]").setInputFiles(jsonFile("coder.json", saved));
    await page.getByText("Imported into coder: 1 new").waitFor();
    await page.keyboard.press("Escape");
    await row("<b>nine</b>").waitFor();

    await page.getByRole("tab", { name: "Settings" }).click();
    await page.getByRole("switch", { name: "Memory for this agent" }).click();
    await page.getByText("Memory is off for this agent").waitFor();
    await expectAccessible(page);
    await page.getByRole("link", { name: "All agents" }).click();
    await page.getByRole("switch", { name: "Memory for all agents" }).click();
    await expect
      .poll(async () => (await api.agents.settings()).memoryForAll, { timeout: 20_000 })
      .toBe(false);
  },
);

browserTest(
  "chats are imported, filtered and searched, and a summary leads to its words",
  async () => {
    // Without these, the server would look for transcripts outside the test's home.
    const env = { CLAUDE_CONFIG_DIR: "", CODEX_HOME: "", GEMINI_CLI_HOME: "", XDG_DATA_HOME: "" };
    const { page, cli, api } = await openApp({ path: "/history", env });
    const turns = [
      ["user", "Why did we drop Redis?"],
      ["assistant", "It lost jobs on every restart."],
      ["user", "The queue moved to PostgreSQL.", { isCompactSummary: true }],
      ["user", "Now write the migration."],
    ];
    writeFile(cli.home, ".claude/projects/shop/s1.jsonl", claudeChat(cli.cwd, turns));
    await page.getByRole("button", { name: "Import chats" }).click();
    await page.getByRole("button", { name: "Find on this machine" }).click();
    await page.getByText("Chats: 1 new").waitFor();
    const exported = JSON.stringify([chatgptChat("c1", "Where is the offsite?")]);
    await page.locator("input[type=file]").setInputFiles(jsonFile("conversations.json", exported));
    await page.getByRole("link", { name: "Trip" }).waitFor();
    await expectAccessible(page);
    await page.keyboard.press("Escape");

    await page.getByRole("combobox", { name: "App" }).selectOption("Claude Code");
    await page.getByRole("link", { name: "Trip" }).waitFor({ state: "detached" });
    await page.getByRole("link", { name: "Why did we drop Redis?" }).click();
    await page.getByRole("button", { name: "Original words (2 messages)" }).click();
    const marked = page.locator("[data-marked] p");
    await marked.first().waitFor();
    expect(await marked.allInnerTexts()).toEqual([turns[0][1], turns[1][1]]);
    await page.getByRole("button", { name: /Original words/ }).click();
    await expect
      .poll(() => page.evaluate(() => document.activeElement.textContent))
      .toContain(turns[0][1]);
    await expectAccessible(page);

    await page.getByRole("combobox", { name: "App" }).selectOption("All apps");
    await page.getByRole("searchbox").pressSequentially("Lisbon");
    await page
      .getByRole("list", { name: "Results" })
      .getByRole("link", { name: "Trip" })
      .first()
      .click();
    await marked.getByText("Lisbon").waitFor();
    await page.getByRole("button", { name: "Delete" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await page.getByText("Nothing found").waitFor();
    expect((await api.history.list()).items).toMatchObject([{ app: "claude-code" }]);
  },
);

browserTest("an export of chats that is imported as notes goes to the chat history", async () => {
  const { page } = await openApp({ path: "/notes" });
  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "Import", exact: true }).first().click();
  const exported = jsonFile("conversations.json", JSON.stringify([claudeAiChat("c1")]));
  await dialog.locator("input[type=file]").first().setInputFiles(exported);
  await dialog.getByRole("button", { name: "Import", exact: true }).click();
  await dialog.getByText("These are chats").waitFor();
  await expectAccessible(page);
  await dialog.getByRole("link", { name: "Open Chat history" }).click();
  await page.getByRole("combobox", { name: "App" }).selectOption("Claude.ai");
  await page.getByRole("link", { name: "Ports" }).waitFor();
});
