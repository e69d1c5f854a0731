import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { expect } from "vitest";
import { browserTest, expectAccessible, openApp } from "../support/browser.js";
import { startServer } from "../support/server.js";

browserTest("the app asks about secrets and evidence before an export or a push", async () => {
  const env = { ACERVO_REMOTE_TIMEOUT_MS: "30000" };
  const [{ page, api, cli, visit }, server] = await Promise.all([openApp({ env }), startServer()]);
  await cli.text(["remote", "add", "team", server.url, "--token", server.token]);
  await api.brains.create("acme");
  const acme = api.brain("acme");
  const note = await acme.notes.add({ title: "Setup", text: "DB_PASSWORD=hunter2x9" });
  const memory = await acme.memories.add({ text: "SMTP_PASSWORD=falcon7q4" });
  await api.memories.add({ text: "Acme has a setup guide", evidence: [note.ref] });
  const dialog = page.getByRole("dialog");
  const answer = (secret, name) =>
    dialog.getByRole("radiogroup", { name: secret }).getByRole("radio", { name }).check();

  await visit("/settings");
  await page.getByRole("button", { name: "Download zip" }).click();
  await answer("falcon7q4", "Keep");
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await dialog.getByRole("button", { name: "Download zip" }).click();
  const files = Object.values(unzipSync(readFileSync(await (await download).path())));
  const zipped = files.map((bytes) => strFromU8(bytes)).join();
  expect(zipped).toContain("falcon7q4");
  expect(zipped).not.toContain("hunter2x9");

  await visit("/brains?brain=acme");
  await page.getByRole("button", { name: "Move to “team”" }).click();
  await dialog.getByText("Acme has a setup guide (default)").waitFor();
  await answer("hunter2x9", "Keep");
  const move = dialog.getByRole("button", { name: "Move", exact: true });
  expect(await move.isDisabled()).toBe(true);
  await answer("falcon7q4", "Redact");
  await expectAccessible(page);
  await move.click();
  await dialog.waitFor({ state: "hidden" });
  expect((await server.api.show(note.ref)).text).toBe("DB_PASSWORD=hunter2x9");
  expect((await server.api.show(memory.ref)).text).toBe("SMTP_PASSWORD=[redacted]");
});
