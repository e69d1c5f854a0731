import { browserTest, expectAccessible, openApp } from "../support/browser.js";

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
