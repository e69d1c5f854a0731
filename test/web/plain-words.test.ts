import { expect } from "vitest";
import { browserTest, controls, openApp } from "../support/browser.js";
import { chatServer } from "../support/chat-server.js";

browserTest(
  "a chat names only the brains it uses, and a regenerated reply keeps its card",
  async () => {
    const save = { calls: [{ name: "save", input: { text: "Acme pays within 30 days." } }] };
    const model = await chatServer([save, "Noted.", "Understood."]);
    const { page, api, visit } = await openApp();
    const { button, see } = controls(page);
    await api.config.update({ "chat.model": "scripted", "chat.url": `${model.url}/v1` });
    await api.brains.create("handbook", { recall: "always" });
    await api.brains.create("diary", { recall: "always", personal: true });
    const { id } = await api.chats.create({ brain: "default" });
    await visit(`/chat?id=${id}`);
    await see(/^Also in reach: handbook$/);
    await page.getByLabel("Message", { exact: true }).fill("Remember their terms");
    await button("Send").click();
    await see("Noted.");
    await button("Regenerate").click();
    await see("Understood.");
    await button("Confirm").click();
    await expect.poll(async () => (await api.memories.list({ status: "confirmed" })).total).toBe(1);
  },
);

browserTest("a second invitation, a bad overlap and a draft each say what they are", async () => {
  const { page, api, visit, allowError } = await openApp({ path: "/team" });
  const { dialog, button, see } = controls(page);
  await api.members.invite("Ana", { role: "admin" });
  await see("Invited");
  await button("Invite someone").click();
  await dialog.getByLabel("Name").fill("Ana");
  await see("Ana is invited already, as Admin.");

  await api.kb.create("handbook");
  await api.brain("handbook").articles.add({ title: "Leave", text: "Twenty days." });
  await visit("/indexes?tab=health");
  await see("This article has never been published.");
  allowError(/status of 400/);
  await page.getByLabel("Overlap, in characters").fill("1200");
  await button("Save settings").click();
  expect((await api.config.get("chunking.overlap")).value).not.toBe("1200");
  await expect(api.config.set("chunking.overlap", "1200")).rejects.toThrow(/does not fit/);
});

browserTest(
  "an import goes beside the open note, and a file dropped on its report is next",
  async () => {
    const { page, api, visit } = await openApp();
    const { dialog, answer, link, see } = controls(page);
    await api.brains.create("acme");
    const { ref } = await api.brain("acme").notes.add({ title: "Plan", text: "Grow." });
    await visit(`/notes?ref=${ref}`);
    await link("Plan").waitFor();
    for (const name of ["Terms", "Rates"]) {
      await page.evaluate((title) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([`About ${title}.`], `${title}.txt`));
        const target = document.querySelector("dialog") ?? document.body;
        target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      }, name);
      expect(await dialog.getByLabel("Into brain").inputValue()).toBe("acme");
      await answer("Import");
      await see("Stored in acme.");
    }
    expect((await api.brain("acme").notes.list()).total).toBe(3);
  },
);
