import { expect } from "vitest";
import { browserTest, controls, openApp } from "../support/browser.js";
import { chatServer } from "../support/chat-server.js";

browserTest(
  "unsent text outlives the screen, and quick presses of Enter make one chat",
  async () => {
    const model = await chatServer(["First.", { text: "Half of it ".repeat(20), dropAfter: 4 }]);
    const { page, api, visit } = await openApp({ path: "/chat" });
    const { dialog, button, answer, link, see } = controls(page);
    await api.config.update({ "chat.model": "scripted", "chat.url": `${model.url}/v1` });
    const box = page.getByLabel("Message", { exact: true });
    await box.fill("Hello");
    await page.evaluate(() => {
      for (let press = 0; press < 3; press++)
        document.activeElement.dispatchEvent(
          new KeyboardEvent("keydown", { key: "Enter", bubbles: true }),
        );
    });
    await see("First.");
    expect((await api.chats.list()).total).toBe(1);

    const edit = page.getByRole("textbox", { name: "Edit" });
    await button("Edit").click();
    await edit.fill("Hello again");
    await link("Search").click();
    await page.goBack();
    expect(await edit.inputValue()).toBe("Hello again");
    await edit.press("Enter");
    await see("The reply broke off");

    await visit("/brains?brain=default");
    const text = dialog.getByLabel("Memory", { exact: true });
    await button("Add memory").first().click();
    await text.fill("Half a thought");
    await page.reload();
    await button("Add memory").first().click();
    expect(await text.inputValue()).toBe("Half a thought");
    await answer("Cancel");
    await button("Add memory").first().click();
    expect(await text.inputValue()).toBe("");
  },
);

browserTest("a draft outlives its tab, and follows its brain to a new name", async () => {
  const { page: first, api, url, allowError } = await openApp();
  allowError(/404.*acme/);
  await api.brains.create("acme");
  await first.goto(`${url}/brains?brain=acme`);
  await controls(first).button("Add memory").first().click();
  await first.getByLabel("Memory", { exact: true }).fill("Half a thought");
  const page = await first.context().newPage();
  await first.close();
  const { dialog, button, answer } = controls(page);
  await page.goto(`${url}/brains?brain=acme`);
  await button("Rename or describe").click();
  await dialog.getByLabel("Name", { exact: true }).fill("globex");
  await answer("Save");
  await page.getByRole("heading", { name: "globex" }).waitFor();
  await button("Add memory").first().click();
  expect(await dialog.getByLabel("Memory", { exact: true }).inputValue()).toBe("Half a thought");
});
