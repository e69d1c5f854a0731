import { describe, expect, it } from "vitest";
import { commandLine } from "../support/cli.js";
import { startServer } from "../support/server.js";
import { openWorkspace, readFile, writeFile } from "../support/workspace.js";

describe("a setting that cannot be read", () => {
  it("warns on use if it is of chunking, and text stays cut as it was", async () => {
    const cli = commandLine();
    await cli.text(["config", "set", "chunking.size", "100"]);
    await cli.text(["notes", "add", "Long", "--text", "The walrus sleeps on the ice. ".repeat(20)]);
    const passages = async () => (await cli.json(["status"])).index.passages;
    const before = await passages();
    expect(before).toBeGreaterThan(5);
    writeFile(cli.dir, "acervo.yaml", "chunking.strategy: fixed.\n");
    const { code, stdout, stderr } = await cli.run(["search", "walrus"]);
    expect([code, stdout]).toEqual([0, expect.stringContaining("walrus")]);
    expect(stderr.match(/must be structure, meaning or fixed/g)).toHaveLength(1);
    expect(await passages()).toBe(before);
  });

  it.each([
    ["chunking.strategy", "fixed."],
    ["chat.url", "localhost:11434"],
    ["limits.brains", "ten"],
  ])("is shown by config as invalid, if it is %s", async (key, value) => {
    const cli = commandLine();
    writeFile(cli.dir, "acervo.yaml", `${key}: ${value}\n`);
    const row = (await cli.text(["config"])).split("\n").find((line) => line.startsWith(`${key} `));
    expect(row).toMatch(/\(invalid\).*must be/);
    expect(await cli.text(["config", "get", key])).toMatch(/\(invalid\).*must be/);
  });

  it("warns once for each edit if its name is misspelled", async () => {
    const warnings = [];
    const acervo = await openWorkspace({ onWarning: (message) => warnings.push(message) });
    writeFile(acervo.dir, "acervo.yaml", "embeddings: off\nchat:\n  provder: off\n");
    await acervo.memories.add({ text: "One" });
    await acervo.memories.list();
    expect(warnings).toEqual([expect.stringMatching(/`chat\.provder`.*is not a setting/)]);
  });
});

describe("a save of several settings", () => {
  it.each([
    ["SDK", () => openWorkspace().then((acervo) => ({ dir: acervo.dir, api: acervo }))],
    ["HTTP", () => startServer()],
  ])("is all or nothing by %s", async (_door, start) => {
    const { dir, api } = await start();
    await api.config.set("chat.timeout", "5");
    await api.members.invite("Ana");
    const before = readFile(dir, "acervo.yaml");
    for (const bad of [{ "chat.url": "nowhere" }, { colour: "red" }, { person: "Ana" }]) {
      const saving = api.config.update({ "chat.model": "small", "chat.timeout": null, ...bad });
      await expect(saving).rejects.toThrow(/must be an http|no setting called|member's name/);
      expect(readFile(dir, "acervo.yaml")).toBe(before);
    }
    const url = "http://localhost:11434/v1";
    await api.config.update({ "chat.model": "small", "chat.url": url, "chat.timeout": null });
    const { items } = await api.config.list();
    expect(Object.fromEntries(items.map(({ key, value }) => [key, value]))).toMatchObject({
      "chat.model": "small",
      "chat.url": url,
      "chat.timeout": "120",
    });
  });
});
