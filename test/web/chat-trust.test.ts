import { expect } from "vitest";
import { join, signIn, statusOf } from "../admin/team/people.js";
import { browserTest, expectAccessible, openApp } from "../support/browser.js";
import { chatServer } from "../support/chat-server.js";

const button = (within, name) => within.getByRole("button", { name, exact: true });

async function withChat(app, script) {
  const { api } = app;
  const model = await chatServer(script);
  await api.config.set("chat.model", "scripted");
  await api.config.set("chat.url", `${model.url}/v1`);
  const { id } = await api.chats.create({ brain: "default" });
  for await (const _ of api.chats.send(id, { text: "What are their terms?" }));
  await app.visit(`/chat?id=${id}`);
  return api.chats.show(id);
}

browserTest("a save card shows all that a yes does, and confirms only what it showed", async () => {
  const app = await openApp();
  const { page, api } = app;
  const old = await api.memories.add({ text: "Acme pays in 30 days." });
  const input = { text: "Acme pays in 45 days.", supersedes: old.ref };
  const chat = await withChat(app, [{ calls: [{ name: "save", input }] }, "Noted."]);
  const [{ ref }] = chat.messages[1].saves;
  const card = page.locator(".chat-card");
  await card.getByText("Acme pays in 30 days.").waitFor();

  // The edit lands between the click and its request.
  await page.route("**/api/review**", async (route) => {
    if (route.request().method() === "POST") {
      await api.memories.edit(ref, {
        text: "Acme pays in 60 days.",
        title: "Payment terms",
        entities: [{ name: "Acme Ltd", type: "company" }],
        relationships: [{ source: "Acme Ltd", type: "pays", target: "Us" }],
      });
    }
    await route.continue();
  });
  await button(card, "Confirm").click();
  await page.getByText("has changed since").waitFor();
  await page.unrouteAll({ behavior: "wait" });
  expect((await api.memories.show(ref)).status).toBe("proposed");
  for (const shown of [
    "in 60 days",
    "Payment terms",
    "Acme Ltd · company",
    "Acme Ltd → pays → Us",
  ]) {
    await card.getByText(shown).waitFor();
  }
  await expectAccessible(page);
  await button(card, "I have read it").click();
  await button(card, "Confirm").click();
  await card.getByText("Confirmed").waitFor();
  await page.reload();
  await card.getByText("Acme pays in 60 days.").waitFor();
  expect((await api.memories.show(old.ref)).status).toBe("superseded");
});

browserTest("a failed regeneration keeps the reply, and a replaced one is restored", async () => {
  const app = await openApp();
  const { page } = app;
  await withChat(app, ["Net thirty.", { error: { status: 429 } }, "Net sixty."]);
  const reply = page.locator(".chat-reply");
  await button(page, "Regenerate").click();
  await page.getByText("is limiting requests").waitFor();
  await reply.getByText("Net thirty.").waitFor();
  await button(page, "Regenerate").click();
  await reply.getByText("Net sixty.").waitFor();
  await page.getByText("1 other version").click();
  await page.locator(".chat-version").getByText("Net thirty.").waitFor();
  await expectAccessible(page);
  await button(page, "Restore").click();
  await reply.getByText("Net thirty.").waitFor();
  await page.locator(".chat-version").getByText("Net sixty.").waitFor();
});

browserTest("an invitation asks the person who is signed in, and a link is revoked", async () => {
  const app = await openApp({ path: "/team" });
  const { page, api, url, visit } = app;
  const { link, invite } = await api.members.invite("Ana");
  await page.goto(url + link);
  await page.getByRole("heading", { name: "Sign in as Ana?" }).waitFor();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Continue as" }).click();
  await page.getByTitle(/Signed in as .* \(Owner\)/).waitFor();
  expect((await signIn(url, { invite })).status).toBe(200);

  const bo = await join(app, "Bo");
  const { share } = await bo.chats.share((await bo.chats.create({ title: "Our prices" })).id);
  await visit("/team?tab=links");
  await page.getByText("Our prices").waitFor();
  await button(page, "Revoke").click();
  await button(page.getByRole("dialog"), "Revoke").click();
  await page.getByText("No chat is shared by link").waitFor();
  expect(await statusOf(api.chats.shared(share))).toBe(404);

  await page.context().clearCookies();
  await page.goto("about:blank");
  await page.goto(url + (await api.members.invite("Lu")).link);
  await page.getByTitle("Signed in as Lu (Member)").waitFor();
});
