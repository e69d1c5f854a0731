import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { browserTest, expectAccessible, openApp, sizes } from "../support/browser.js";
import { readFile, tempFolder } from "../support/workspace.js";

const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

browserTest("a browser signs in by the link, stays signed in, and can sign out", async () => {
  const { page, link, visit, allowError } = await openApp({ path: "/settings", signIn: false });
  allowError(/401/);
  await expectAccessible(page);
  await page.getByLabel("Link or token").fill("not the token");
  await page.keyboard.press("Enter");
  await page.getByText("was not accepted").waitFor();
  await page.getByLabel("Link or token").fill(link);
  await page.keyboard.press("Enter");
  await heading(page, "Settings");

  await visit("/settings");
  await page.getByRole("button", { name: "Sign out" }).click();
  await heading(page, "Sign in to Acervo");
  await page.goto(link);
  await page.getByRole("navigation").waitFor();
  expect(page.url()).not.toContain("token");
});

browserTest("search follows other writers, filters, and shows stored markup as text", async () => {
  const { page, api, cli, stop, allowError } = await openApp({ path: "/search" });
  await heading(page, "Nothing to search yet");
  await cli.text(["memories", "add", "Invoices are due in 30 days, 100% of them"]);
  await page.getByRole("button", { name: /Invoices are due/ }).waitFor();
  await api.notes.add({ title: "Terms", text: "Net thirty." });
  const text =
    "<b>Invoices</b> ![chart](https://example.com/a.png) [run](javascript:void(0)) [[Terms]]";
  await api.notes.add({ title: "Billing", text });

  await page.getByRole("searchbox").fill("invoices 100%");
  await page.getByText("2 results").waitFor();
  await page.getByLabel("Type").selectOption("Notes");
  await page.reload();
  await page.getByText("1 result").waitFor();
  expect(await page.getByRole("searchbox").inputValue()).toBe("invoices 100%");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Billing" }).click();
  const viewer = page.getByRole("dialog");
  await viewer.getByText("<b>Invoices</b>").waitFor();
  expect(await viewer.locator("b, img, a").count()).toBe(0);
  await viewer.getByRole("button", { name: "Terms" }).click();
  await viewer.getByText("Net thirty.").waitFor();

  allowError(/net::ERR_/);
  await stop();
  await page.getByText("Reconnecting").waitFor();
});

browserTest("the palette finds a record and jumps to a screen by keyboard alone", async () => {
  const { page, api } = await openApp({ path: "/settings", colorScheme: "dark" });
  await api.memories.add({ text: "Deploys happen on Tuesdays" });
  await page.keyboard.press("Control+k");
  await page.keyboard.type("deploys");
  await page.getByRole("option", { name: /Tuesdays/ }).waitFor();
  await expectAccessible(page);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog", { name: /Tuesdays/ }).waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("/");
  await page.keyboard.type("sear");
  await page.keyboard.press("Enter");
  await heading(page, "Search");
  await expect.poll(() => page.title()).toBe("Search · Acervo");
});

browserTest(
  "on a phone, settings save a model, connect an agent, export and speak Spanish",
  async () => {
    const { page, api, cli, allowError } = await openApp({
      path: "/search",
      viewport: sizes.narrow,
    });
    await api.memories.add({ text: "Something to export" });
    await page.getByRole("button", { name: "Menu" }).click();
    await page.getByRole("link", { name: "Settings" }).click();

    await page.getByRole("tab", { name: "Models" }).click();
    const chat = page.getByRole("region", { name: "Chat model" });
    await chat.getByLabel("Model", { exact: true }).fill("small");
    await chat.getByLabel("Address").fill("nowhere");
    allowError(/400.*api\/config/);
    await page.keyboard.press("Enter");
    await chat.getByRole("alert").getByText("must be an http").waitFor();
    expect((await api.config.get("chat.model")).value).toBeNull();
    await chat.getByRole("switch", { name: /summarise/ }).uncheck();
    await chat.getByLabel("Address").fill("");
    await page.keyboard.press("Enter");
    await page.getByText("Saved", { exact: true }).waitFor();
    expect((await api.config.get("chat.model")).value).toBe("small");
    expect((await api.config.get("chat.summaries")).value).toBe("false");
    await expectAccessible(page);

    await page.getByRole("tab", { name: "Connect agents" }).click();
    await page.getByRole("button", { name: "Connect Cursor" }).click();
    await page.getByText("mcp.json").waitFor();
    await page.getByRole("button", { name: "Connect", exact: true }).click();
    await page.getByRole("button", { name: "Disconnect Cursor" }).waitFor();
    expect(JSON.parse(readFile(cli.home, ".cursor/mcp.json")).mcpServers).toHaveProperty("acervo");

    await page.getByRole("tab", { name: "General" }).click();
    const download = page.waitForEvent("download");
    await page.getByRole("button", { name: "Download zip" }).click();
    expect(readFileSync(await (await download).path(), "latin1")).toMatch(
      /^PK[\s\S]*something-to-export/,
    );

    await page.getByRole("radio", { name: "Dark" }).check();
    await page.getByRole("radio", { name: "Español" }).check();
    await page.reload();
    await heading(page, "Ajustes");
    expect(await page.locator("html[lang=es][data-theme=dark]").count()).toBe(1);
  },
);

browserTest("a refusal is in Spanish and names a screen, and a huge file is not sent", async () => {
  const { page, api, allowError } = await openApp({ path: "/notes", locale: "es-ES" });
  const dialog = page.getByRole("dialog");
  const picker = dialog.locator("input[type=file]").first();
  const start = dialog.getByRole("button", { name: "Importar", exact: true });
  const huge = join(tempFolder(), "huge.zip");
  writeFileSync(huge, "");
  truncateSync(huge, 2_100_000_000);
  await api.config.set("limits.brains", "1");
  await api.memories.add({ text: "This fills the one brain allowed." });

  await page.getByRole("button", { name: "Importar" }).click();
  await picker.setInputFiles(huge);
  await dialog.getByText("Son 2,1 GB, y una subida admite 2 GB.").waitFor();
  expect(await start.isDisabled()).toBe(true);

  await picker.setInputFiles({
    name: "a.md",
    mimeType: "text/plain",
    buffer: Buffer.from("Hola"),
  });
  await dialog.getByRole("combobox").selectOption("");
  await dialog.getByLabel("Nombre").fill("globex");
  allowError(/403/);
  await start.click();
  await dialog.getByText("Eso no está permitido").waitFor();
  expect(await dialog.getByRole("alert").innerText()).toMatch(
    /es 1 .* Elimina un cerebro, o .* suba el límite\. Cámbialo en Ajustes › General\.$/,
  );
  const link = dialog.getByRole("link", { name: "Ajustes › General" });
  expect(await link.getAttribute("href")).toBe("/settings?tab=general");
});
