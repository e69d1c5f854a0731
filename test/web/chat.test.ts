import { expect } from "vitest";
import { browserTest, expectAccessible, openApp } from "../support/browser.js";
import { chatServer } from "../support/chat-server.js";

browserTest("a chat is linked, retried, stopped, edited, shared, forked and deleted", async () => {
  const model = await chatServer([
    { error: { status: 401 } },
    { calls: [{ name: "save", input: { text: "Acme pays within 30 days." } }] },
    "Noted.",
    { text: "word ".repeat(600), eventDelayMs: 200 },
    "A short one.",
  ]);
  const { page, api, url } = await openApp({ path: "/chat" });
  const dialog = page.getByRole("dialog");
  const button = (name, within = page) => within.getByRole("button", { name, exact: true });
  const box = page.getByLabel("Message", { exact: true });
  const fromMenu = async (name) => {
    await button("More actions").click();
    await page.getByRole("menuitem", { name }).click();
  };

  await page.getByRole("link", { name: "Open Settings" }).waitFor();
  await api.config.set("chat.model", "scripted");
  await api.config.set("chat.url", `${model.url}/v1`);
  await api.brains.create("handbook", { recall: "always" });
  await page.getByText("Also in reach: handbook").waitFor();
  await box.fill("Remember their terms");
  await button("No memory").click();
  await expectAccessible(page);
  await button("New brain").click();
  await dialog.getByLabel("Name").fill("acme");
  await button("Create and use").click();
  await button("acme").waitFor();
  await page.reload();
  await button("acme").waitFor();
  expect(await box.inputValue()).toBe("Remember their terms");

  await button("Send").click();
  await button("Try again").click();
  await page.getByText("20 tokens in · 10 out").waitFor();
  await expectAccessible(page);
  await button("Confirm").click();
  await page.locator(".chat-card").getByText("Confirmed").waitFor();
  expect((await api.brain("acme").memories.list({ status: "confirmed" })).total).toBe(1);

  await box.fill("Go on");
  await box.press("Enter");
  await page.getByText("word word").waitFor();
  await page.reload();
  await page.getByText("word word").waitFor();
  await button("Stop").click();
  await page.getByText("Stopped").waitFor();
  await button("Edit").last().click();
  await page.getByRole("textbox", { name: "Edit" }).fill("Be brief");
  await page.keyboard.press("Enter");
  await page.getByText("A short one.").waitFor();
  expect(await page.getByText("word word").count()).toBe(0);

  await fromMenu("Share");
  await button("Create link").click();
  const link = await dialog.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");
  await api.brains.delete("acme");
  await page.getByText("The brain “acme” was deleted").waitFor();
  await button("No memory").waitFor();

  const cookies = await page.context().cookies();
  await page.context().clearCookies();
  await page.goto(link);
  await page.getByText("A short one.").waitFor();
  expect(await page.locator("body").innerText()).not.toMatch(/acme/i);
  await expectAccessible(page);
  await page.context().addCookies(cookies);
  await button("Continue in a new chat").click();
  await button("No memory").waitFor();
  expect((await api.chats.list()).total).toBe(2);
  await fromMenu("Delete");
  await button("Delete", dialog).click();
  await page.getByText("Chat deleted").waitFor();
  expect(page.url()).toBe(`${url}/chat`);
  expect((await api.chats.list()).total).toBe(1);
});
