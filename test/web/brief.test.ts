import { browserTest, expectAccessible, openApp } from "../support/browser.js";
import { chat } from "../support/hooks.js";
import { repository } from "../support/workspace.js";

browserTest("an agent's page shows its brief, and why each entry is in or out", async () => {
  const { page, api, cli } = await openApp({ path: "/agents" });
  await api.agents.remember({ agent: "coder", text: "Tests take four minutes" });
  await api.memories.add({ text: "Never deploy on <b>Fridays</b>", pin: true });
  await api.brains.trust("coder", { brain: "default" });
  await cli.text(["--as", "coder", "remember", "Just ran the tests again, looks fine so far."]);
  await page.getByRole("link", { name: "coder" }).click();
  await page.getByRole("tab", { name: "Brief" }).click();
  const row = (text) => page.getByRole("listitem").filter({ hasText: text });
  await row("Never deploy on <b>Fridays</b>").getByText("Pinned").waitFor();
  await expectAccessible(page);
  await page.getByText("Out (1)").click();
  await row("Just ran the tests").getByText("Looks like chatter").waitFor();
  await page.getByText("Exact text").click();
  await page.getByText(/<acervo-context>.*Never deploy on &lt;b>/s).waitFor();
});

browserTest("an agent's page shows what a chat was told, looked up and saved", async () => {
  const { page, api, dir, visit } = await openApp();
  await api.memories.add({ text: "Never deploy on Fridays", pin: true });
  const found = await api.notes.add({ title: "Runbook", text: "Roll back with make undo." });
  const send = chat(dir, repository(), "one");
  const used = (tool, tool_input, text) =>
    send("PostToolUse", {
      tool_name: `mcp__acervo__${tool}`,
      tool_input,
      tool_response: [{ type: "text", text }],
    });
  await send("SessionStart", { source: "startup" });
  await send("UserPromptSubmit", { prompt: "Ship the release" });
  await used("search", { query: "rollback" }, `1. ${found.ref}`);
  const saved = await api.agents.remember({
    agent: "claude-code",
    text: "Tests take four minutes",
  });
  await used("remember", { text: "Tests take four minutes" }, `Saved ${saved.ref}`);

  await visit("/agents?agent=claude-code&tab=runs");
  await page.getByText("Told 1 · Looked up 1 · Saved 1").waitFor();
  await page.getByText("Ship the release").click();
  const part = (name) => page.getByRole("dialog").getByRole("region", { name });
  await part("What it was told").getByText("Never deploy on Fridays").waitFor();
  await part("What it looked up").getByText("rollback").waitFor();
  await part("What it looked up").getByText("Runbook").waitFor();
  await part("What it saved").getByText("Tests take four minutes").waitFor();
  await expectAccessible(page);
});
