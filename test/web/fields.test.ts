import { expect } from "vitest";
import { browserTest, controls, expectAccessible, openApp, sizes } from "../support/browser.js";

const RAW_REF = /(memory|fact|note|proposal):[a-z\d]{10}/;

browserTest(
  "every field of a memory is set and seen, and its source is named by its title",
  async () => {
    const { page, api, visit } = await openApp({ path: "/brains?brain=default" });
    const { dialog, button, see } = controls(page);
    const field = (name) => dialog.getByLabel(name, { exact: true });
    const note = await api.notes.add({ title: "Contract", text: "The day rate is 900." });
    await button("Add memory").first().click();
    await field("Memory").fill("Acme pays 900 a day.");
    await field("Tags").fill("day rate, money");
    await dialog.getByText("More fields").click();
    await field("Kind").selectOption("preference");
    await field("Scope").selectOption("work");
    await field("About").fill("Acme");
    await field("Expires").fill("2099-03-16");
    await field("Confidence").fill("80");
    await field("Find a source to cite").fill("contract");
    await dialog.getByRole("listitem").getByText("Contract").click();
    await dialog.getByLabel(/^Quote/).fill("The day rate is 900.");
    await button("Add a value").click();
    await field("Name").fill("tier");
    await field("Value").fill("gold");
    await expectAccessible(page);
    await dialog.getByRole("button", { name: /^(Save|Add memory|Add)$/ }).click();
    await dialog.waitFor({ state: "detached" });
    expect((await api.memories.list()).items).toMatchObject([
      {
        kind: "preference",
        scope: "work",
        subject: "Acme",
        confidence: 0.8,
        tags: ["day rate", "money"],
        metadata: { tier: "gold" },
        evidence: [{ ref: note.ref, quote: "The day rate is 900." }],
      },
    ]);

    await page.getByRole("listitem").getByText("Acme pays 900 a day.").click();
    await dialog.getByText("Contract").waitFor();
    const shown = await dialog.innerText();
    for (const value of ["Preference", "Work", "80", "gold", "Mar 16, 2099"])
      expect(shown).toContain(value);

    await api.memories.add({ text: "Bo pays 700 a day.", tags: ["day"] });
    await visit("/search?q=pays&tags=day+rate");
    await see("Acme pays 900");
    await see(/^1 result$/);
  },
);

browserTest("a tidy-up shows texts and can be redone, and a move makes no duplicate", async () => {
  const { page, api, visit } = await openApp();
  const { dialog, button, answer, choose, see } = controls(page);
  await api.brains.create("acme");
  const acme = api.brain("acme");
  const entities = [{ name: "Acme" }];
  await acme.memories.add({ text: "Acme really pays late.", entities, category: "a" });
  await acme.memories.add({ text: "Acme pays late.", entities, category: "b" });
  await visit("/graph");
  await page.getByRole("tab", { name: "Tidy up" }).click();
  await button("Look for improvements").click();
  const row = page.getByRole("listitem").filter({ hasText: "Repeat" });
  await row.getByText("Acme really pays late").first().waitFor();
  expect(await row.innerText()).not.toMatch(RAW_REF);
  const inUse = () =>
    expect.poll(async () => (await acme.memories.list({ status: "confirmed" })).total);
  for (const [list, step, left] of [
    ["Waiting", "Accept", 1],
    ["Accepted", "Undo", 2],
    ["Undone", "Apply again", 1],
  ]) {
    await page.getByLabel("Show").getByText(list).click();
    await row.getByRole("button", { name: step, exact: true }).click();
    await inUse().toBe(left);
  }

  await acme.memories.add({ text: "The walrus is Ada." });
  await api.memories.add({ text: "The walrus is Ada." });
  await visit("/brains?brain=default");
  await page
    .getByRole("listitem")
    .filter({ hasText: "walrus" })
    .getByRole("button", { name: "More" })
    .click();
  await choose("Move");
  await dialog.getByLabel("Brain").selectOption("acme");
  await answer("Move");
  await see("had it already");
  await inUse().toBe(2);
});

browserTest(
  "a form shows its error, keeps a comma in a name, and drops a replaced fact's title",
  async () => {
    const { page, api, visit, allowError } = await openApp({ viewport: sizes.narrow });
    const { dialog, button, answer, choose } = controls(page);
    const entities = [{ name: "Acme", aliases: ["Acme, Inc."] }, { name: "Ana" }];
    const { ref } = await api.memories.add({ text: "Ana runs Acme.", entities });
    await api.facts.add({ text: "We launch in May.", title: "May launch", type: "decision" });
    const fromMenu = async (tab, name) => {
      await visit(`/brains?brain=default&tab=${tab}`);
      await page.getByRole("listitem").getByRole("button", { name: "More" }).click();
      await choose(name);
    };
    allowError(/status of 400/);
    await fromMenu("memories", "Edit");
    await dialog.getByLabel("Entity", { exact: true }).last().fill("Ana Ruiz");
    await dialog.getByLabel("Folder").fill("../x");
    await answer("Save");
    const error = await dialog.getByRole("alert").boundingBox();
    expect(error.y + error.height).toBeLessThan((await button("Save").boundingBox()).y);
    await dialog.getByLabel("Folder").fill("");
    await answer("Save");
    await dialog.waitFor({ state: "detached" });
    expect((await api.show(ref)).entities).toMatchObject([entities[0], { name: "Ana Ruiz" }]);

    await fromMenu("facts", "Replace");
    await dialog.getByLabel("Fact", { exact: true }).fill("We launch in July.");
    await answer("Save");
    await dialog.waitFor({ state: "detached" });
    expect((await api.facts.list({ status: "accepted" })).items).toMatchObject([
      { title: expect.stringContaining("July") },
    ]);
  },
);
