import { readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { startServer } from "../../support/server.js";
import { tempFolder, writeFile } from "../../support/workspace.js";

const at = (path, text) => ({ path, file: new File([text], "file") });

test("uploads keep their folders, can be repeated, and come back as a download", async () => {
  const TMPDIR = tempFolder();
  const { api } = await startServer({ env: { TMPDIR } });
  const folder = [at("Año/plan.md", "Ship it"), at("Año/calls/kickoff.md", "We met")];
  expect(await api.upload(folder, { dryRun: true })).toMatchObject({ imported: 2 });
  expect((await api.notes.list()).total).toBe(0);
  expect(await api.upload(folder)).toMatchObject({ imported: 2 });
  expect(await api.upload(folder)).toMatchObject({ imported: 0, unchanged: 2 });
  await api.upload([new File(["One"], "a.md"), new File(["Two"], "b.md")]);
  expect(await api.upload([new File(["One"], "a.md")])).toMatchObject({ unchanged: 1 });
  const categories = (await api.notes.list()).items.map(({ category }) => category);
  expect(categories.sort()).toEqual(["", "", "Año", "Año/calls"]);

  await api.kb.create("handbook");
  await api.upload(folder, { brain: "handbook" });
  expect((await api.brain("handbook").articles.list()).total).toBe(2);

  const zip = new File([await api.download({ brain: "default" })], "backup.zip");
  const other = await startServer();
  await other.api.upload([zip]);
  expect((await other.api.notes.list()).total).toBe(4);
  await vi.waitFor(() => expect(readdirSync(TMPDIR)).toEqual([]), 60_000);
});

test("a bad upload is refused, and stores nothing", async () => {
  const { api, request } = await startServer();
  const big = "x".repeat(300_000);
  for (const files of [
    [],
    [at("../out.md", big), at("b.md", big)],
    [at("a.md", "A"), at("a.md", big)],
    [at("a", "A"), at("a/b.md", "B")],
    [at("a.exe", "MZ")],
  ]) {
    const error = await api.upload(files).catch((thrown) => thrown);
    expect(error.status).toBe(400);
    expect(error.message).not.toContain("acervo-upload");
  }
  const headers = { "content-type": "multipart/form-data; boundary=b" };
  const cut = '--b\r\nContent-Disposition: form-data; name="files"; filename="a.md"\r\n\r\nHalf';
  for (const init of [{ headers, body: cut }, { headers, body: "junk" }, { body: "{}" }]) {
    expect((await request("/api/upload", { method: "POST", ...init })).status).toBe(400);
  }
  expect((await api.notes.list()).total).toBe(0);
});

test("attachments cannot run as script, and links reach nothing but attachments", async () => {
  const { api, request, dir } = await startServer();
  const { ref } = await api.notes.add({ title: "Plan", text: "See", category: "work" });
  for (const name of ["my chart.png", "page.html", "logo.svg"]) {
    writeFile(dir, `brains/default/notes/work/files/${name}`, name);
  }
  const get = (link) => request(`/api/attachments/${ref}?${new URLSearchParams({ link })}`);
  expect(await (await get("files/my%20chart.png")).text()).toBe("my chart.png");
  expect((await get("my chart.png")).headers.get("content-type")).toBe("image/png");
  for (const link of ["files/page.html", "files/logo.svg"]) {
    const { headers } = await get(link);
    expect(headers.get("content-disposition")).toMatch(/^attachment/);
    expect(headers.get("content-security-policy")).toContain("sandbox");
  }
  expect((await get("../../../../meta.json")).status).toBe(404);
});

test("transcripts and agents' exports can be uploaded", async () => {
  const { api } = await startServer();
  await api.agents.remember({ agent: "bot", text: "Tests run with vitest" });
  const { content } = await api.agents.export("bot");
  const report = await api.uploadAgent(new File([content], "bot.json"), { agent: "copy" });
  expect(report).toMatchObject({ agent: "copy", imported: 1 });
  expect(await api.agents.import({ content }, { agent: "copy" })).toMatchObject({ unchanged: 1 });
  const message = { role: "user", content: "Hello" };
  const timestamp = "2026-01-01T00:00:00Z";
  const line = JSON.stringify({ type: "user", uuid: "u1", sessionId: "s1", timestamp, message });
  expect(await api.uploadHistory([new File([line], "s1.jsonl")])).toMatchObject({ imported: 1 });
});
