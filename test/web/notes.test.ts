import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { line, pdf } from "../content/import/documents.js";
import { browserTest, controls, expectAccessible, openApp, sizes } from "../support/browser.js";
import { tempFolder } from "../support/workspace.js";

const PIXEL = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";

browserTest("a folder is imported into a new brain, read, moved and deleted", async () => {
  const { page, api } = await openApp({ path: "/notes" });
  const { dialog, button, answer, link, choose, see } = controls(page);
  const folder = join(tempFolder(), "Acme");
  mkdirSync(folder);
  writeFileSync(join(folder, "Plan.md"), "## Goals\n\nSee [[Día uno]].\n\n![[logo.gif]]");
  writeFileSync(join(folder, "Día uno.md"), "We met the board.");
  writeFileSync(join(folder, "logo.gif"), Buffer.from(PIXEL, "base64"));
  writeFileSync(join(folder, "broken.pdf"), "not a PDF");

  await button("Import").click();
  await dialog.locator("[webkitdirectory]").setInputFiles(folder);
  await dialog.getByLabel("Into brain").selectOption({ label: "New brain…" });
  await dialog.getByLabel("Name of the new brain").fill("acme");
  await answer("Import");
  await see("Stored in acme.");
  expect(await dialog.innerText()).toMatch(/New\s+2.*broken\.pdf/s);
  await answer("Done");

  await button("Acme 2").click();
  await link("Plan").click();
  await page.waitForFunction(() => document.querySelector(".markdown img")?.naturalWidth === 1);
  await button("Día uno").click();
  await page.getByRole("region", { name: "Linked from" }).getByText("Plan").waitFor();
  await expectAccessible(page);

  await button("More actions").click();
  await choose("Move");
  await dialog.getByLabel("Folder").fill("Meetings");
  await answer("Move");
  await see("acme / Meetings");
  await button("More actions").click();
  await choose("Delete");
  await answer("Delete");
  await link("Día uno").waitFor({ state: "detached" });
  expect((await api.brain("acme").notes.list()).items).toMatchObject([{ title: "Plan" }]);

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["Net 30."], "Terms.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await answer("Import");
  await answer("Done");
  await link("Terms").waitFor();
});

browserTest("unsaved text outlives a reload, a change on disk and a deletion", async () => {
  const { page, api, dir, visit, allowError } = await openApp({ path: "/notes" });
  const { dialog, button, answer, editor, see } = controls(page);
  allowError(/status of (409|404).*note%3A/);
  const texts = async () => (await api.notes.list()).items.map(({ text }) => text).sort();
  const { ref, path } = await api.notes.add({ title: "Rates", text: "Day rate: 900" });
  await visit(`/notes?ref=${ref}&view=both`);
  await editor.fill("Day rate: 950");
  await page.reload();
  await see("Unsaved changes");

  const file = join(dir, path);
  writeFileSync(file, readFileSync(file, "utf8").replace("rate: 900", "rate: 1000"));
  await editor.press("ControlOrMeta+s");
  await see("There are two versions");
  expect(await dialog.locator("mark").allInnerTexts()).toEqual([
    expect.stringContaining("1000"),
    expect.stringContaining("950"),
  ]);
  await expectAccessible(page);
  await answer("Keep both");
  await expect.poll(texts).toEqual(["Day rate: 1000", "Day rate: 950"]);

  await visit(`/notes?ref=${ref}&view=write`);
  await editor.fill("Day rate: 1100");
  await api.notes.edit(ref, { text: "Day rate: 1050" });
  await button("Compare versions").click();
  await answer("Replace it with mine");
  await dialog.waitFor({ state: "detached" });
  expect((await api.notes.show(ref)).text).toBe("Day rate: 1100");

  await editor.fill("Day rate: 1200");
  await api.notes.remove(ref);
  await button("Save as new").click();
  await answer("Create");
  await editor.waitFor();
  expect(await texts()).toEqual(["Day rate: 1200", "Day rate: 950"]);
});

browserTest("a knowledge base is written, published, crawled and deleted", async () => {
  const site = createServer((request, response) => {
    response.writeHead(request.url === "/" ? 200 : 404, { "content-type": "text/html" });
    response.end("<title>Shipping</title><p>Orders leave within two days.</p>");
  });
  await new Promise((resolve) => site.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void site.close());
  const { page, api } = await openApp({ path: "/knowledge" });
  const { dialog, button, answer, link, choose, editor, see } = controls(page);

  // The site above is on this machine, which the app crawls only if the owner allows it.
  await api.config.set("crawl.allowPrivate", "true");
  await button("New knowledge base").click();
  await dialog.getByLabel("Name").fill("handbook");
  await answer("Create");
  await button("New article").click();
  await dialog.getByLabel("Title").fill("Refunds");
  await answer("Create");
  await editor.fill("Within 30 days.");
  await button("Generate chunks").click();
  await button("Generate chunks").waitFor({ state: "detached" });
  await editor.fill("Within 60 days.");
  await button("Save").click();
  await see("Unpublished edits");
  const { items } = await api.brain("handbook").articles.list();
  expect(items).toMatchObject([{ text: "Within 30 days.", hasDraft: true }]);
  const stale = api.articles.edit(items[0].ref, { text: "", base: { text: "Within 30 days." } });
  await expect(stale).rejects.toMatchObject({ code: "conflict" });
  await expectAccessible(page);
  await button("Generate chunks for all").click();
  await button("Generate chunks").waitFor({ state: "detached" });

  await button("Crawl a website").click();
  await dialog.getByLabel("Web address").fill(`http://127.0.0.1:${site.address().port}/`);
  await answer("Start crawling");
  await answer("Done");
  await link("Shipping").waitFor();

  await button("Manage this knowledge base").click();
  await choose("Settings");
  await dialog.getByRole("switch").check();
  await answer("Save");
  await dialog.waitFor({ state: "detached" });
  expect(await api.kb.show("handbook")).toMatchObject({ publishOnSave: true, articles: 2 });
  await button("Manage this knowledge base").click();
  await choose("Delete knowledge base");
  await answer("Delete");
  await see("Write it once");
  expect((await api.kb.list()).total).toBe(0);
});

browserTest(
  "on a phone a table keeps its figures whole, and a PDF's page reads as prose",
  async () => {
    const { page, api, visit } = await openApp({ path: "/search", viewport: sizes.narrow });
    const { dialog } = controls(page);
    const row = (cell) => `|${` ${cell} |`.repeat(8)}\n`;
    await api.notes.add({
      title: "Fees",
      text: row("Amount") + row("-") + row("1200.50") + row("a<br>b"),
    });
    const folder = tempFolder();
    writeFileSync(join(folder, "terms.pdf"), pdf([line("Payment is due in thirty days.")]));
    await api.folders.add(folder);

    await visit("/search?q=amount");
    await page.getByText("Fees", { exact: true }).click();
    const linesOfText = (cell) => {
      const range = new Range();
      range.selectNodeContents(cell);
      return range.getClientRects().length;
    };
    expect(await dialog.getByRole("cell").first().evaluate(linesOfText)).toBe(1);
    expect(await dialog.getByRole("cell").last().innerText()).toBe("a\nb");
    await expectAccessible(page);

    await visit("/search?q=payment");
    await page.getByText("terms.pdf").first().click();
    expect(await dialog.getByRole("paragraph").innerText()).toBe("Payment is due in thirty days.");
  },
);
