import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { team } from "../calls/remote/team.js";
import { databaseEnv } from "../support/database.js";
import { startServer } from "../support/server.js";
import { openWorkspace, readFile, tempFolder, writeFile } from "../support/workspace.js";

beforeEach(() => void vi.stubEnv("ACERVO_REMOTE_TIMEOUT_MS", "30000"));
afterEach(() => void vi.unstubAllEnvs());

const GUESS = "hunter2x9";
const OTHER = "falcon7q4";
const KEY = `ghp_${"q7Zr4Lk9Wm2Xv8Tb5Nc3Hd6Fg1Js0PyEuAoB"}`;

const zipPath = () => join(tempFolder(), "out.zip");
const allText = (zip) =>
  Object.entries(unzipSync(zip))
    .map(([name, bytes]) => `${name}\n${strFromU8(bytes)}`)
    .join("\n");
const textAt = (path) => allText(readFileSync(path));

async function fill(acervo) {
  await acervo.brains.create("acme");
  const acme = acervo.brain("acme");
  const text = `Set DB_PASSWORD=${GUESS} first.\n\nThen log in with ${GUESS} too.`;
  const note = await acme.notes.add({ title: "Setup", text });
  const evidence = [{ ref: note.ref }, { ref: note.ref, quote: `log in with ${GUESS}` }];
  const citing = await acme.memories.add({ text: "There is a setup guide", evidence });
  const memory = await acme.memories.add({ text: `SMTP_PASSWORD=${OTHER}` });
  return { acme, note, citing, memory };
}

test("an export that nobody answers for redacts its copy, says where, and stays whole", async () => {
  const warnings = [];
  const acervo = await openWorkspace({ onWarning: (text) => warnings.push(text) });
  const { acme, note, citing, memory } = await fill(acervo);
  await acme.conversations.add({ id: "c", messages: [{ speaker: "Kai", text: memory.text }] });
  writeFile(acervo.dir, "brains/acme/notes/env.txt", `DB_PASSWORD=${GUESS}\n`);
  writeFile(acervo.dir, "brains/acme/notes/hand.md", `---\ndb_password: ${GUESS}\n---\n${KEY}\n`);
  const report = await acervo.export(zipPath());
  for (const secret of [GUESS, OTHER, KEY]) {
    expect(textAt(report.path) + JSON.stringify([report, warnings])).not.toContain(secret);
  }
  expect(report.redacted).toContainEqual({ path: "brains/acme/notes/hand.md", line: 2 });
  expect(warnings.join()).toMatch(/redacted in the copy/);
  expect((await acervo.show(note.ref)).text).toContain(GUESS);

  const copy = await openWorkspace();
  expect((await copy.import(report.path)).warnings.join()).toMatch(/redacted when this was/);
  expect(await copy.show(memory.ref)).toMatchObject({
    text: "SMTP_PASSWORD=[redacted]",
    status: "confirmed",
  });
  const { evidence } = await copy.show(citing.ref);
  expect(evidence.map(({ state }) => state)).toEqual(["verified", "verified"]);
  expect(readFile(copy.dir, "brains/acme/notes/hand.md")).toContain('db_password: "[redacted]"');
});

test("a guess that is kept is restored byte for byte, and a known key is never kept", async () => {
  const acervo = await openWorkspace();
  const written = `Our auth is OAuth2.\r\nDB_PASSWORD=${GUESS}\r\n`;
  writeFile(acervo.dir, "brains/default/notes/hand.md", written);
  writeFile(acervo.dir, "brains/default/notes/key.md", `TOKEN=${KEY}`);
  const { path } = await acervo.export(zipPath(), { secrets: "keep" });
  expect(textAt(path)).not.toContain(KEY);
  const copy = await openWorkspace();
  await copy.import(path);
  expect(readFile(copy.dir, "brains/default/notes/hand.md")).toBe(written);
});

test("restoring an older export rewrites nothing but known keys", async () => {
  const acervo = await openWorkspace();
  const written = `Our auth is OAuth2.\nDB_PASSWORD=${GUESS}\n`;
  const zip = zipSync({
    "acervo-export.json": strToU8('{"version":1}'),
    "brains/a/notes/n.md": strToU8(`${written}${KEY}\n`),
  });
  await acervo.import(writeFile(tempFolder(), "e.zip", zip));
  expect(readFile(acervo.dir, "brains/a/notes/n.md")).toBe(`${written}[redacted]\n`);
});

test("over HTTP, each guess is listed and answered for, and no agent sees the list", async () => {
  const { api } = await startServer();
  await fill(api);
  const { items } = await api.brain("acme").transfers.secrets();
  expect(items.map(({ value }) => value).sort()).toEqual([OTHER, GUESS]);
  const keepSecrets = [items.find(({ value }) => value === GUESS).id];
  const download = async (options) =>
    allText(new Uint8Array(await (await api.download(options)).arrayBuffer()));
  const chosen = await download({ keepSecrets });
  expect(chosen).toContain(`DB_PASSWORD=${GUESS}`);
  expect(chosen).not.toContain(OTHER);
  expect(await download()).not.toContain(GUESS);
  const agent = (await openWorkspace()).as("bot");
  await expect(agent.transfers.secrets()).rejects.toMatchObject({ code: "not_permitted" });
});

test("a move waits for an answer to each, and a copy redacts what has none", async () => {
  const { wire, device } = await team();
  const { acme, note, memory } = await fill(device);
  const { items } = await acme.transfers.secrets();
  const idOf = (secret) => [items.find(({ value }) => value === secret).id];
  const keepSecrets = idOf(GUESS);
  for (const options of [{}, { keepSecrets }]) {
    await expect(device.brains.push("acme", options)).rejects.toThrow(/password or a key/);
  }
  const copied = await device.brains.push("acme", { keep: true });
  expect(copied.redacted).toHaveLength(2);
  expect(wire.sent).toContain("DB_PASSWORD=[redacted]");
  for (const secret of [GUESS, OTHER]) expect(wire.sent).not.toContain(secret);
  await device.brains.delete("team/acme");

  await device.brains.push("acme", { keepSecrets, redactSecrets: idOf(OTHER) });
  expect(await device.show(note.ref)).toMatchObject({ remote: "team", text: note.text });
  expect((await device.show(memory.ref)).text).toBe("SMTP_PASSWORD=[redacted]");
  expect(wire.sent).not.toContain(OTHER);
  const exported = await acme.export(zipPath());
  expect(exported.redacted).toHaveLength(1);
  expect(textAt(exported.path)).not.toContain(GUESS);
  expect(textAt((await acme.export(zipPath(), { secrets: "keep" })).path)).toContain(GUESS);
});

test("a push is not refused over ordinary text", async () => {
  const { device } = await team();
  await device.brains.create("acme");
  writeFile(device.dir, "brains/acme/notes/auth.md", "Our auth is OAuth2.");
  await device.brains.push("acme");
  expect((await device.brain("acme").notes.show("auth")).text).toBe("Our auth is OAuth2.");
});

const hasScript = spawnSync("script", ["--version"]).status === 0;

/** Runs the CLI at a terminal, and presses a key at each question about a value. */
async function atTerminal(dir, args, keyFor) {
  const command = [process.execPath, resolve("dist/acervo.cjs"), "--dir", dir, ...args];
  const env = { ...process.env, ...databaseEnv(dir), NO_COLOR: "1" };
  const line = command.map((word) => `'${word}'`).join(" ");
  const child = spawn("script", ["-qec", line, "/dev/null"], { env });
  let shown = "";
  child.stdout.on("data", (text) => {
    shown += text;
  });
  // A key that comes before the terminal is ready for it is lost, so it is pressed until it is read.
  const pressing = setInterval(() => {
    const asked = [...shown.matchAll(/of \d+: (\S+) may be a secret/g)].at(-1)?.[1];
    if (asked && /quit\s*$/.test(shown)) child.stdin.write(keyFor[asked]);
  }, 1000);
  child.stdin.on("error", () => clearInterval(pressing));
  onTestFinished(() => void child.kill());
  const [code] = await once(child, "close");
  clearInterval(pressing);
  expect(code, shown).toBe(0);
  return shown;
}

// Only util-linux's `script` takes these options.
test.skipIf(!hasScript)("a terminal asks about each before an export and a push", async () => {
  const { device } = await team();
  const { note, memory } = await fill(device);
  const path = zipPath();
  await atTerminal(device.dir, ["export", path], { [GUESS]: "q", [OTHER]: "q" });
  expect(existsSync(path)).toBe(false);
  await atTerminal(device.dir, ["export", path], { [GUESS]: "r", [OTHER]: "k" });
  expect(textAt(path)).toContain(OTHER);
  expect(textAt(path)).not.toContain(GUESS);
  await atTerminal(device.dir, ["brains", "push", "acme"], { [GUESS]: "k", [OTHER]: "r" });
  expect(await device.show(note.ref)).toMatchObject({ remote: "team", text: note.text });
  expect((await device.show(memory.ref)).text).toBe("SMTP_PASSWORD=[redacted]");
});
