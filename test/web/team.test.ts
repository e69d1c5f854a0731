import { expect } from "vitest";
import { browserTest, expectAccessible, openApp } from "../support/browser.js";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
const settled = (page) => page.locator(".skeleton").first().waitFor({ state: "detached" });

browserTest(
  "an invited member signs in once, keeps a brain private, and meets no error",
  async () => {
    const {
      page,
      api,
      url,
      link: ownersLink,
      visit,
      allowError,
    } = await openApp({ path: "/team" });
    await api.memories.add({ text: "Invoices are due in 30 days." });
    await api.brains.edit("default", { writers: [] });
    const note = await api.notes.add({ title: "Rates", text: "Our day rate is 900." });

    await button(page, "Invite someone").click();
    await page.getByLabel("Name", { exact: true }).fill("Marta");
    await button(page, "Create link").click();
    const invitation = await page.getByRole("textbox", { name: "Invitation link" }).inputValue();
    await expectAccessible(page);
    await visit(`/notes?ref=${note.ref}`);
    await page.getByLabel("Title", { exact: true }).fill("The owner's unsaved title");

    await page.goto(invitation);
    await button(page, "Sign in as Marta").click();
    await page.getByTitle("Signed in as Marta (Member)").waitFor();
    expect(page.url()).not.toContain("invite");
    await visit(`/notes?ref=${note.ref}`);
    expect(await page.getByLabel("Title", { exact: true }).inputValue()).toBe("Rates");

    await visit("/brains");
    await button(page, "New brain").click();
    await page.getByLabel("Name", { exact: true }).fill("diary");
    await button(page, "Create").click();
    await heading(page, "diary@marta");
    await button(page, "Add memory").waitFor();
    expect((await api.brains.list()).items.map(({ name }) => name)).toEqual(["default"]);
    await visit("/brains?brain=default");
    await page.getByRole("button", { name: "Invoices are due" }).waitFor();
    expect(await button(page, "Add memory").count()).toBe(0);

    const links = page.getByRole("navigation").getByRole("link");
    expect(await links.allInnerTexts()).toEqual([
      "Review",
      "Search",
      "Chat",
      "Brains",
      "Notes",
      "Knowledge bases",
      "Graph",
      "Team",
      "Settings",
    ]);
    for (const link of await links.all()) {
      const title = await link.innerText();
      await link.click();
      await page.getByRole("heading", { name: title, level: 1 }).waitFor();
      for (const tab of await page.getByRole("tab").all()) {
        await tab.click();
        await settled(page);
      }
      await settled(page);
      await expectAccessible(page);
    }

    await visit("/team?tab=tokens");
    await button(page, "New token").click();
    await page.getByLabel("Agent's name").fill("scribe");
    await page.getByLabel("Read-only").check();
    await page.getByLabel("Only certain brains").check();
    await page.getByLabel("default", { exact: true }).check();
    await expectAccessible(page);
    await button(page, "Create").click();
    const token = await page.getByRole("textbox", { name: "Token" }).inputValue();
    const asAgent = () => fetch(`${url}/api/me`, { headers: { authorization: `Bearer ${token}` } });
    expect(await (await asAgent()).json()).toMatchObject({
      agent: "scribe",
      brains: ["default"],
      readOnly: true,
    });
    await button(page, "Done").click();
    await button(page.getByRole("list", { name: "Tokens" }), "Revoke").click();
    await button(page.getByRole("dialog"), "Revoke").click();
    await heading(page, "No tokens yet");
    expect((await asAgent()).status).toBe(401);

    allowError(/401/);
    await page.goto(invitation);
    await heading(page, "This link no longer works");
    await expectAccessible(page);
    await button(page, "Continue as Marta").click();

    await page.goto(ownersLink);
    await page.getByTitle(/Signed in as .* \(Owner\)/).waitFor();
    await visit("/settings");
    await button(page, "Sign out").click();
    await button(page.getByRole("dialog"), "Sign out").click();
    await heading(page, "Sign in to Acervo");
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("unsaved title");
  },
);

browserTest(
  "a member who may only propose is offered no more, and keeps what they type",
  async () => {
    const { page, api, url, visit } = await openApp({ path: "/team" });
    await api.memories.add({ text: "Invoices are due in 30 days." });
    await api.brains.edit("default", { writers: [] });
    await api.brains.create("acme");
    await api.brains.edit("acme", { reviewers: [] });
    await page.goto(new URL((await api.members.invite("Marta")).link, url).href);
    await button(page, "Sign in as Marta").click();
    await page.getByTitle("Signed in as Marta (Member)").waitFor();
    const dialog = page.getByRole("dialog");

    await visit("/notes");
    await button(page, "New note").click();
    expect(await dialog.getByRole("option").allTextContents()).toEqual(["acme"]);
    await dialog.getByLabel("Title").fill("Terms");
    await button(dialog, "Create").click();
    await page.getByRole("textbox", { name: "Text" }).fill("Net thirty.");
    await button(page, "Save").click();
    await page.getByText("Saved", { exact: true }).waitFor();
    expect(await page.getByRole("textbox", { name: "Text" }).innerText()).toBe("Net thirty.");
    expect(await button(page, "More actions").count()).toBe(0);
    await button(page, "Import").click();
    expect(await dialog.getByLabel("Into brain").getByRole("option").allTextContents()).toEqual([
      "New brain…",
    ]);

    await visit("/review");
    await page.getByText("It waits for one of this brain's reviewers.").waitFor();
    expect(await page.getByRole("checkbox", { disabled: false }).count()).toBe(0);
  },
);
