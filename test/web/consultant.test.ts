import { expect } from "vitest";
import { browserTest, expectAccessible, openApp } from "../support/browser.js";
import { chatServer } from "../support/chat-server.js";

const RATE = "My day rate is 950 euros.";
const clients = {
  acme: "# Acme kickoff\n\nThe launch budget is 40,000 euros, and Marta signs it off.\n",
  globex: "# Globex kickoff\n\nThe launch budget is 77,000 euros, and the merger is secret.\n",
};

browserTest("a consultant chats with only the right client's material", async () => {
  const model = await chatServer(({ body, results }) => {
    if (!body.tools) return "I have nothing to look in.";
    if (results.length === 0) return { calls: [{ name: "search", input: { query: "budget" } }] };
    const [ref] = /note:\w+/.exec(results[0].text) ?? [];
    return ref ? `The budget is in the kickoff note [${ref}].` : "I found nothing on that.";
  });
  const { page, api } = await openApp({ path: "/notes" });
  await api.config.set("chat.model", "scripted");
  await api.config.set("chat.url", `${model.url}/v1`);
  const dialog = page.getByRole("dialog");
  const button = (name, within = page) => within.getByRole("button", { name, exact: true });
  const goTo = (name) => page.getByRole("link", { name, exact: true }).first().click();

  for (const [client, text] of Object.entries(clients)) {
    await button("Import").click();
    const chooser = page.waitForEvent("filechooser");
    await button("Choose files").click();
    const file = { name: "kickoff.md", mimeType: "text/markdown", buffer: Buffer.from(text) };
    await (await chooser).setFiles(file);
    await dialog.getByLabel("Into brain").selectOption({ label: "New brain…" });
    await dialog.getByLabel("Name of the new brain").fill(client);
    await button("Import", dialog).click();
    await dialog.getByText(`Stored in ${client}.`).waitFor();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
  }

  await goTo("Brains");
  await page.getByRole("link", { name: "globex" }).click();
  await page.getByText("Never", { exact: true }).click();
  await page.getByText("Saved.").waitFor();
  await goTo("All brains");
  await page.getByRole("link", { name: "acme" }).click();
  await button("Add memory").first().click();
  await dialog.getByLabel("Memory", { exact: true }).fill(RATE);
  await button("Save", dialog).click();
  await dialog.waitFor({ state: "detached" });
  await button("Pin").click();
  await button("Unpin").waitFor();
  await expectAccessible(page);

  async function askIn(brain) {
    const before = model.requests.length;
    await button("No memory").click();
    await button(brain, dialog).click();
    await page.getByLabel("Message", { exact: true }).fill("What is the launch budget?");
    await page.keyboard.press("Enter");
    await button("Regenerate").waitFor();
    const replies = model.requests.slice(before).filter(({ body }) => body.stream);
    expect(replies).not.toEqual([]);
    return replies.map(({ body }) => JSON.stringify(body));
  }

  await goTo("Chat");
  const [opening, afterSearch] = await askIn("acme");
  expect(opening).toContain(RATE);
  expect(opening).not.toContain("40,000");
  expect(afterSearch).toContain("40,000");
  await page.locator("summary", { hasText: "1 result" }).click();
  await expectAccessible(page);
  await button("[1]").click();
  await dialog.getByText("Marta signs it off").waitFor();
  await page.keyboard.press("Escape");
  expect(opening + afterSearch).not.toMatch(/globex|77,000|merger/i);

  await goTo("New chat");
  const withheld = await askIn("globex");
  await page.getByText("The brain was not used").waitFor();
  expect(withheld.join()).not.toMatch(/77,000|merger|40,000|950/);
  await expectAccessible(page);
});
