import { expect, onTestFinished, vi } from "vitest";
import { open } from "../../src/index.js";
import { browserTest, expectAccessible, openApp } from "../support/browser.js";
import { commandLine } from "../support/cli.js";

const filler = "The team met to go over the rollout. ".repeat(25);
const kickoff = (rate) =>
  `${filler}\n\nThe agreed rate is ${rate} euros an hour. Invoices go to Marta in accounts, on the first Monday.`;

async function seeded() {
  vi.stubEnv("ACERVO_EMBEDDINGS", "off");
  const cli = commandLine();
  const acervo = await open({ dir: cli.dir, watch: false });
  await acervo.brains.create("acme", { description: "Warehouse rollout for Acme" });
  const person = acervo.brain("acme");
  const agent = acervo.as("claude").brain("acme");
  const note = await person.notes.add({ title: "Kickoff call", text: kickoff(120) });
  const citing = (quote) => ({ evidence: [note.ref], quote });
  const rate = await person.memories.add({
    text: "Acme pays 120 euros an hour.",
    ...citing("The agreed rate is 120 euros an hour."),
  });
  const fax = await person.memories.add({ text: "Send contracts by fax.", category: "legal" });
  await person.memories.add({ text: "Invoices go to Marta on the first Monday, by 10." });
  const may = await person.facts.add({
    type: "decision",
    text: "The launch is in May.",
    occurred: "2025-01-10",
  });
  const invoices = await agent.memories.add({
    text: "Invoices go to Marta on the first Monday, by 12.",
    ...citing("Invoices go to Marta in accounts"),
  });
  await agent.facts.add({ type: "decision", text: "The launch is in June.", supersedes: may.ref });
  await agent.forget(fax.ref, { reason: "They no longer have a fax." });
  await agent.actions.propose({
    kind: "email",
    reason: "Tell Marta the new date",
    payload: { to: "marta@example.com" },
  });
  await agent.notes.add({ title: "Risks", text: "- The **scanner** order is late" });
  await person.notes.edit(note.ref, { text: kickoff(135) });
  await acervo.close();
  return { cli, rate, fax, invoices };
}

const seen = (locator) => locator.waitFor();
const button = (within, name) => within.getByRole("button", { name, exact: true });

browserTest("the inbox shows evidence and is emptied by keys, singly and in bulk", async () => {
  const { cli, rate, fax, invoices } = await seeded();
  const { page, api, visit } = await openApp({ cli, path: "/review" });
  const detail = page.getByRole("article");
  const dialog = page.getByRole("dialog");
  await seen(detail.locator("del"));
  expect(await detail.locator("del, ins").allTextContents()).toEqual(["120", "135"]);
  await expectAccessible(page);
  await page.keyboard.press("n");

  await seen(detail.locator("mark", { hasText: "Invoices go to Marta in accounts" }));
  await seen(detail.getByText("May replace"));
  await page.keyboard.press("e");
  await dialog.getByLabel("Text").fill("Invoices go to Marta in accounts.");
  await page.keyboard.press("Control+Enter");
  await seen(detail.getByText("Would replace"));
  await page.keyboard.press("j");
  await seen(detail.getByText("Would be deleted"));
  await page.keyboard.press("a");
  await seen(page.getByText("4 selected"));
  await page.keyboard.press("y");
  await seen(dialog.getByText("Delete 1 entry for good?"));
  await button(dialog, "Delete").click();
  await seen(page.getByText("You are all caught up"));

  expect(await api.memories.show(rate.ref)).toMatchObject({ status: "stale" });
  expect(await api.memories.show(invoices.ref)).toMatchObject({
    status: "confirmed",
    text: "Invoices go to Marta in accounts.",
  });
  await expect(api.memories.show(fax.ref)).rejects.toMatchObject({ code: "not_found" });

  await visit("/brains?brain=acme&tab=facts");
  await seen(page.getByText("Replaced by The launch is in June."));
  await expectAccessible(page);
  await page.getByRole("tab", { name: "Actions and tasks" }).click();
  await button(page, "Mark done").click();
  await seen(page.getByText("No open tasks"));
});

browserTest("messages added to an open item are not confirmed until they are read", async () => {
  vi.stubEnv("ACERVO_EMBEDDINGS", "off");
  const cli = commandLine();
  const acervo = await open({ dir: cli.dir, watch: false });
  onTestFinished(() => acervo.close());
  const say = (text) =>
    acervo.as("claude").conversations.add({ id: "call", messages: [{ speaker: "Kai", text }] });
  await say("The rate is 120.");
  const { page, api } = await openApp({ cli, path: "/review" });
  await seen(button(page, "Confirm"));
  await say("Pay it into another account.");
  await seen(page.getByText("This changed after you opened"));
  await page.keyboard.press("y");
  await seen(page.getByText("1 item has changed"));
  expect((await api.review.list()).total).toBe(1);
  await button(page, "I have read it").click();
  await page.keyboard.press("y");
  await seen(page.getByText("You are all caught up"));
  await expect.poll(async () => (await api.review.list()).total).toBe(0);
});

browserTest("a brain is made, filled, closed to recall, renamed and deleted", async () => {
  const { page, api } = await openApp({ path: "/brains" });
  const dialog = page.getByRole("dialog");
  const panel = page.getByRole("tabpanel");
  async function choose(within, name) {
    await button(within, "More actions").first().click();
    await page.getByRole("menuitem", { name, exact: true }).click();
  }
  await button(page, "New brain").click();
  await dialog.getByLabel("Name").fill("Globex");
  await button(dialog, "Create").click();
  await page.getByRole("radio", { name: "Never" }).check();
  await button(page, "Add memory").click();
  await dialog.getByLabel("Memory").fill("My rate is 120.");
  await button(dialog, "Save").click();
  await button(panel, "Pin").click();
  await seen(button(panel, "Unpin"));
  await choose(panel, "Edit");
  await dialog.getByLabel("Memory").fill("My rate is 140.");
  await button(dialog, "Save").click();
  await seen(panel.getByText("My rate is 140."));
  await expectAccessible(page);
  await choose(panel, "Move");
  await dialog.getByLabel("Brain").selectOption("default");
  await button(dialog, "Move").click();
  await seen(panel.getByText("No memories yet"));
  expect((await api.memories.list()).items).toMatchObject([
    { brain: "default", text: "My rate is 140.", pinned: true },
  ]);

  await page.getByRole("tab", { name: "Trusted agents" }).click();
  await panel.getByLabel("Agent", { exact: true }).fill("claude");
  await button(panel, "Trust").click();
  await seen(button(panel, "Stop trusting claude"));
  await button(page, "Rename or describe").click();
  await dialog.getByLabel("Name").fill("Initech");
  await button(dialog, "Save").click();
  await seen(page.getByRole("heading", { name: "Initech" }));
  expect(await api.brains.show("Initech")).toMatchObject({ recall: "never", trusted: ["claude"] });
  await choose(page, "Delete brain");
  await button(dialog, "Delete brain").click();
  await seen(button(page, "New brain"));
  expect((await api.brains.list()).items).toMatchObject([{ name: "default" }]);
});
