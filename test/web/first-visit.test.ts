import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { expect, onTestFinished } from "vitest";
import { browserTest, controls, expectAccessible, openApp } from "../support/browser.js";
import { openai } from "../support/chat-protocols.js";
import { chatServer } from "../support/chat-server.js";
import { connect } from "../support/mcp.js";

const file = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
const picker = (dialog) => dialog.locator("input[type=file]:not([webkitdirectory])");

browserTest(
  "a first visit leads to an agent, documents and a model, and shows that each works",
  async () => {
    const models = [{ name: "nomic-embed-text" }, { name: "llama3.2" }];
    const ollama = await chatServer(["Hello"], {
      "/v1/chat/completions": openai,
      "/api/tags": { get: () => ({ models }) },
    });
    const { page, dir, visit } = await openApp({ env: { OLLAMA_HOST: ollama.url } });
    const { dialog, button, answer, see } = controls(page);
    await page.getByRole("heading", { name: "Get started" }).waitFor();
    await expectAccessible(page);

    await button("Choose an agent").click();
    await page.getByRole("listitem").filter({ hasText: "Cursor" }).getByRole("button").click();
    await answer("Connect");
    await see("Connected: Cursor.");
    const agent = await connect(dir, { name: "cursor", env: { ACERVO_EMBEDDINGS: "off" } });
    await agent.call("search", { query: "build" });
    await see("cursor has used Acervo.");

    await button("Import files").click();
    await picker(dialog).setInputFiles(file("Terms.md", "Net 30."));
    await answer("Import");
    await answer("Done");
    await see("1 document can be searched.");

    await button("Find Ollama on this computer").click();
    await answer("Use this model");
    await see("It works. llama3.2 answered: “Hello”");
    await visit("/");
    await page.getByRole("heading", { name: "Review", exact: true }).waitFor();
  },
);

browserTest("the app restores its own export, and a failed import leaves no brain", async () => {
  const [old, { page, api, allowError }] = await Promise.all([
    openApp({ path: "/settings" }),
    openApp({ path: "/settings" }),
  ]);
  await old.api.brains.create("acme");
  const note = await old.api.brain("acme").notes.add({ title: "Terms", text: "Net 30." });
  const memory = await old.api.memories.add({ text: "The walrus is Ada." });
  const download = old.page.waitForEvent("download");
  await controls(old.page).button("Download zip").click();
  const zip = readFileSync(await (await download).path());

  const { dialog, button, answer, see } = controls(page);
  allowError(/status of 400/);
  await button("Restore an export").click();
  await picker(dialog).setInputFiles(file("broken.pdf", "not a PDF"));
  await dialog.getByLabel("Into brain").selectOption({ label: "New brain…" });
  await dialog.getByLabel("Name of the new brain").fill("empty");
  await answer("Import");
  await dialog.getByRole("alert").waitFor();
  await picker(dialog).setInputFiles(file("acervo.zip", zip));
  await see("This is an export of Acervo.");
  await answer("Import");
  await answer("Done");
  expect((await api.brains.list()).items.map(({ name }) => name).sort()).toEqual([
    "acme",
    "default",
  ]);
  expect(await api.show(note.ref)).toMatchObject({ brain: "acme", text: "Net 30." });
  expect(await api.show(memory.ref)).toMatchObject({ brain: "default", status: "confirmed" });
});

browserTest(
  "an intranet is crawled with no terminal, and the crawl is stopped half-way",
  async () => {
    let served = 0;
    const site = createServer(({ url }, response) => {
      if (!/^\/\d*$/.test(url)) return response.writeHead(404).end();
      const links = Array.from({ length: 150 }, (_, at) => `<a href="/${at}">${at}</a>`).join(" ");
      response.writeHead(200, { "content-type": "text/html" });
      response.end(
        `<title>Page ${++served}</title><p>This is page ${served}.</p><nav>${links}</nav>`,
      );
    });
    await new Promise((resolve) => site.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void site.close());
    const { page, api } = await openApp({ path: "/knowledge" });
    const { dialog, button, answer, see } = controls(page);
    await api.kb.create("wiki");
    await page.getByRole("link", { name: "wiki" }).click();
    await button("Crawl a website").click();
    await dialog.getByLabel("Web address").fill(`http://127.0.0.1:${site.address().port}/`);
    await dialog.getByLabel("Pages a second").fill("1");
    await dialog.getByRole("switch").check();
    await expect.poll(async () => (await api.config.get("crawl.allowPrivate")).value).toBe("true");
    await answer("Start crawling");
    await expect.poll(() => served, { timeout: 30_000 }).toBeGreaterThan(2);
    await answer("Stop");
    await see("What had been read is stored.");
    const { articles } = await api.kb.show("wiki");
    expect(articles).toBeGreaterThan(1);
    expect(articles).toBeLessThan(100);
  },
);

browserTest("an application's user is found, downloaded and deleted", async () => {
  const { page, api, cli, visit } = await openApp();
  const { button, answer, choose, see } = controls(page);
  for (const id of ["kai@example.com", "mo"])
    await cli.text(["--user-id", id, "remember", `${id} likes tea.`]);
  await visit("/users");
  await see("2 users");
  await page.getByLabel("Find a user").fill("mo");
  await see("1 user");
  const download = page.waitForEvent("download");
  await button("More actions").click();
  await choose("Download all that is held");
  expect(readFileSync(await (await download).path(), "utf8")).toContain("mo likes tea.");
  await button("More actions").click();
  await choose("Delete user");
  await answer("Delete user");
  await see("Nothing is held on that user.");
  expect((await api.users.list()).items).toMatchObject([{ id: "kai@example.com" }]);
});
