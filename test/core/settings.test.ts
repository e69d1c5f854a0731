import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import {
  openWorkspace,
  readFile,
  removeFile,
  tempFolder,
  writeFile,
} from "../support/workspace.js";

afterEach(() => vi.unstubAllEnvs());

async function withSettings(content) {
  vi.stubEnv("ACERVO_EMBEDDINGS", "");
  const dir = tempFolder();
  writeFile(dir, "acervo.yaml", content);
  return openWorkspace({ dir });
}

const check = async (acervo, name) =>
  (await acervo.doctor()).checks.find((one) => one.name === name);

describe("settings", () => {
  it.each([
    "embeddings:\n  provider: off\n",
    "\ufeffEmbeddings:\r\n    Provider: OFF\r\n",
    "embeddings: false",
    "---\nembeddings.provider: 'off'\n",
    "embeddings: {provider: off}\n",
    Buffer.from("\ufeffembeddings:\n  provider: off\n", "utf16le"),
  ])("reads and edits %j", async (content) => {
    const acervo = await withSettings(content);
    await acervo.config.set("embeddings.model", "org/model");
    expect((await acervo.status()).model).toEqual({ state: "off" });
    await acervo.config.set("embeddings.provider", "OpenAI");
    expect((await acervo.status()).model).toEqual({ name: "org/model", state: "remote" });
    await acervo.config.unset("embeddings.provider");
    expect((await acervo.config.get("embeddings.provider")).value).toBe("local");
  });

  it.each(["off", "OFF", "0", "false"])(
    "turns vectors off for ACERVO_EMBEDDINGS=%s",
    async (value) => {
      const acervo = await withSettings("");
      vi.stubEnv("ACERVO_EMBEDDINGS", value);
      expect((await acervo.status()).model.state).toBe("off");
    },
  );

  it("keeps comments and unknown keys, which doctor reports", async () => {
    const text = "# Top\nperson: Kai # me\nembeddings:\n  # Why\n  provider: off\n  modle: 007\n";
    const acervo = await withSettings(text);
    await acervo.config.set("person", "Mel");
    expect(readFile(acervo.dir, "acervo.yaml")).toBe(text.replace("Kai", "Mel"));
    expect((await acervo.memories.add({ text: "Hello." })).author).toBe("person:Mel");
    await acervo.config.unset("person");
    expect(readFile(acervo.dir, "acervo.yaml")).toMatch(/^# Top\n/);
    expect(await check(acervo, "settings")).toMatchObject({
      state: "warning",
      detail: expect.stringContaining("embeddings.modle"),
    });
  });

  it("gives back any name that it took, and leaves only comments once unset", async () => {
    const acervo = await withSettings("# Top\n");
    const name = fc.oneof(
      fc.constantFrom("null", "~", "a: b", "#x", "007", "{}"),
      fc.string({ minLength: 1 }),
    );
    await fc.assert(
      fc.asyncProperty(
        name.filter((text) => text.trim() !== ""),
        async (text) => {
          await acervo.config.set("person", text);
          expect((await acervo.config.get("person")).value).toBe(text.trim());
        },
      ),
      { seed: 1, numRuns: 40 },
    );
    await acervo.config.unset("person");
    expect(readFile(acervo.dir, "acervo.yaml").trim()).toBe("# Top");
  });

  it("names the broken line, and never overwrites the file", async () => {
    const text = "# Top\nperson: a: b\n";
    const acervo = await withSettings(text);
    for (const call of [acervo.status, () => acervo.config.set("person", "Kai")]) {
      await expect(call()).rejects.toMatchObject({
        code: "configuration",
        message: expect.stringContaining("line 2"),
      });
    }
    expect(readFile(acervo.dir, "acervo.yaml")).toBe(text);
    const { ok, checks } = await acervo.doctor();
    expect(ok).toBe(false);
    expect(checks.filter(({ state }) => state !== "ok").map(({ name }) => name)).toEqual([
      "settings",
    ]);
  });

  it("keeps what a section's short form said when another of its keys is set", async () => {
    const acervo = await withSettings("limits: 5\n");
    await acervo.config.set("limits.brainsPerMember", "2");
    expect(readFile(acervo.dir, "acervo.yaml")).toBe(
      "limits:\n  brains: 5\n  brainsPerMember: 2\n",
    );
  });

  it("mends a bad value", async () => {
    const acervo = await withSettings("embeddings:\n  provider: locl\n  Provider: [a]\n");
    await expect(acervo.status()).rejects.toMatchObject({ code: "configuration" });
    await acervo.config.set("embeddings.provider", "off");
    expect((await acervo.doctor()).ok).toBe(true);
  });

  it.each([
    ["embeddings.apiKeyEnv", `ghp_${"a1B2c3".repeat(6)}`],
    ["embeddings.url", "https://kai:pw@example.com/v1"],
    ["embeddings.url", "https://example.com/v1?key=abc"],
    ["embeddings.url", "localhost:11434"],
    ["embeddings.provider", "cloud"],
    ["colour", "red"],
  ])("refuses %s = %s", async (key, value) => {
    const acervo = await withSettings("# Top\n");
    const error = await acervo.config.set(key, value).catch((thrown) => thrown);
    expect(error.code).toBe("invalid_input");
    expect(error.message).not.toContain(value);
    expect(readFile(acervo.dir, "acervo.yaml")).toBe("# Top\n");
  });

  it("looks for a relative model folder in the workspace", async () => {
    const acervo = await withSettings("embeddings:\n  model: ./models/mine\n");
    expect((await acervo.status()).model.name).toBe(join(acervo.dir, "models/mine"));
    expect((await check(acervo, "model")).state).toBe("failed");
  });

  it("refuses a malformed database address rather than write to a folder", async () => {
    vi.stubEnv("ACERVO_DATABASE_URL", "acervo");
    const dir = join(tempFolder(), "new");
    await expect(openWorkspace({ dir, databaseUrl: undefined })).rejects.toMatchObject({
      code: "configuration",
    });
    expect(existsSync(dir)).toBe(false);
  });
});

describe("doctor", () => {
  it("reports clashing ids and links that lead nowhere", async () => {
    const acervo = await openWorkspace();
    const { path } = await acervo.memories.add({ text: "Copied." });
    expect((await acervo.doctor()).checks.filter(({ state }) => state !== "ok")).toEqual([]);
    writeFile(acervo.dir, path.replace(".md", " copy.md"), readFile(acervo.dir, path));
    const folder = tempFolder();
    await acervo.brains.create("acme");
    await acervo.brains.link("acme", { folder });
    rmSync(folder, { recursive: true });
    removeFile(acervo.dir, "brains/acme");
    expect((await check(acervo, "files")).detail).toContain("shares its id");
    expect((await check(acervo, "links")).detail).toMatch(/is gone.*"acme", which is gone/);
  });
});
