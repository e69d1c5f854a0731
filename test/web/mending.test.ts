import { expect } from "vitest";
import { browserTest, controls, openApp } from "../support/browser.js";

browserTest(
  "a mended memory cites the new sentence, and does not come back to review",
  async () => {
    const { page, api } = await openApp({ path: "/review" });
    const { dialog, button, answer, see } = controls(page);
    const terms = (days, end = "") =>
      `Acme is a client. Invoices are due in ${days} days. Ana signs.${end}`;
    const note = await api.notes.add({ title: "Terms", text: terms(30) });
    const { ref } = await api.memories.add({
      text: "Acme pays in 30 days.",
      evidence: [{ ref: note.ref, quote: "Invoices are due in 30 days." }],
    });
    await api.notes.edit(note.ref, { text: terms(45) });
    await see("It now says");
    await button("Edit").click();
    await dialog.getByLabel("Text").fill("Acme pays in 45 days.");
    await answer("Save and confirm");
    await see("You are all caught up");
    await api.notes.edit(note.ref, { text: terms(45, " Bo pays.") });
    expect((await api.show(ref)).evidence).toMatchObject([
      { quote: "Invoices are due in 45 days.", state: "verified" },
    ]);
    expect((await api.review.list()).total).toBe(0);
  },
);

browserTest("a slip can be undone, and a second click is harmless", async () => {
  const { page, api, cli, visit } = await openApp({ path: "/review" });
  const { dialog, button, see } = controls(page);
  const { ref } = await cli.json(["--as", "bot", "remember", "The walrus is Ada."]);
  const statusOf = (one) =>
    expect.poll(async () => (await api.show(one)).status, { timeout: 20_000 });
  await page.getByRole("article").getByText("The walrus is Ada.").first().waitFor();
  const kind = page.getByLabel("Kind");
  await kind.focus();
  await kind.selectOption({ label: "Memories" });
  await page.getByRole("article").getByText("The walrus is Ada.").first().waitFor();
  await page.keyboard.press("n");
  await statusOf(ref).toBe("rejected");
  expect(await kind.inputValue()).toBe("memory");
  await button("Undo").dblclick();
  await statusOf(ref).toBe("proposed");

  const payload = { to: "ana@example.com", body: "Please sign." };
  const action = await api.actions.propose({ kind: "email", reason: "Mail Ana", payload });
  await api.actions.approve(action.ref);
  const [task] = (await api.tasks.list()).items;
  await visit("/brains?brain=default&tab=actions");
  await page.getByRole("listitem").getByText("Mail Ana").click();
  await dialog.getByText("ana@example.com").waitFor();
  await page.goBack();
  await dialog.waitFor({ state: "detached" });
  await button("Mark done").dblclick();
  await statusOf(task.ref).toBe("done");
  await button("Undo").click();
  await statusOf(task.ref).toBe("open");
  await see("Mark done");
});

browserTest("two corrections of one fact are confirmed in turn", async () => {
  const { page, api, cli, visit } = await openApp();
  const { button, see } = controls(page);
  const { ref } = await api.facts.add({ text: "The launch is in May.", type: "decision" });
  for (const month of ["June", "July"])
    await cli.json([
      "--as",
      "bot",
      "facts",
      "add",
      `The launch is in ${month}.`,
      "--type",
      "decision",
      "--supersedes",
      ref,
    ]);
  await visit("/review");
  await see("2 waiting");
  await button("Confirm").click();
  await see("1 waiting");
  await button("I have read it").click();
  expect(await page.getByRole("article").getByText("The launch is in June.").count()).toBe(1);
  await button("Confirm").click();
  await see("You are all caught up");
  await expect.poll(async () => (await api.facts.list({ status: "accepted" })).total).toBe(1);
  await expect.poll(async () => (await api.facts.list({ status: "superseded" })).total).toBe(2);
});
