import { expect, onTestFinished, test, vi } from "vitest";
import { open } from "../../dist/index.js";
import { commandLine } from "../support/cli.js";
import { startServer } from "../support/server.js";
import { openWorkspace, readFile, writeFile } from "../support/workspace.js";
import { contentsOf, copyOfFixture, readWhole, recorded } from "./format-1.js";

const made = recorded("made.json");
const isStored = (path) => !/^\.(index|journal)/.test(path);

test.each(["2020-02-02", "2040-04-04"])(
  "a workspace in format 1, checked out on %s, opens whole and stays unchanged",
  async (modified) => {
    // Invitations and sign-ins expire.
    vi.useFakeTimers({ toFake: ["Date"], now: new Date(made.at), shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const dir = copyOfFixture(new Date(modified));
    const before = contentsOf(dir);
    const acervo = await openWorkspace({ dir });
    const told = await readWhole(acervo);
    expect(told).toMatchObject(recorded("expected.json"));

    const found = async (query) => (await acervo.search({ query })).hits.map(({ text }) => text);
    expect(await found("shop opens")).toEqual(["The shop opens at seven."]);
    expect(await found("sweep")).toEqual(["Sweep, then lock the door."]);
    expect(await found("birthday sesame seeds garage")).toEqual([]);
    const { hits } = await acervo.search({ query: "oven" });
    const { bytes } = await acervo.attachment(hits[0].ref, "dial.svg");
    expect(Buffer.from(bytes).toString()).toContain("<circle");
    await acervo.close();
    expect(contentsOf(dir, isStored)).toEqual(before);
  },
);

test("a token in format 1 still opens what it did, and no more", async () => {
  const cli = commandLine();
  copyOfFixture(undefined, cli.dir);
  const { request } = await startServer({ cli });
  const headers = { authorization: `Bearer ${made.tokenParts.join("_")}` };
  const me = await (await request("/api/me", { headers })).json();
  expect(me).toMatchObject({ agent: "helper", brains: ["default"], readOnly: true });
});

const REFUSAL = /format version 2/;

const doors = {
  async SDK(dir) {
    const refused = { code: "configuration", message: expect.stringMatching(REFUSAL) };
    await expect(open({ dir })).rejects.toMatchObject(refused);
    const calls = [
      (acervo) => acervo.memories.add({ text: "New" }),
      (acervo) => acervo.search({ query: "flour" }),
      (acervo) => acervo.sync({ rebuild: true }),
      (acervo) => acervo.config.set("person", "ana"),
      (acervo) => acervo.tokens.create(),
      (acervo) => acervo.chats.create(),
      (acervo) => acervo.runs.start({ title: "New", agent: "helper" }),
      (acervo) => acervo.brains.delete("private"),
    ];
    for (const call of calls) {
      await expect(openWorkspace({ dir, create: false }).then(call)).rejects.toMatchObject(refused);
    }
  },
  async CLI(dir) {
    for (const args of [["remember", "New"], ["init"], ["serve", "--port", "0"]]) {
      const { exit, message } = await commandLine().failure([...args, "--dir", dir]);
      expect([exit, message]).toEqual([3, expect.stringMatching(REFUSAL)]);
    }
  },
  async MCP(dir) {
    const { code, stdout, stderr } = await commandLine().run(["mcp", "--dir", dir]);
    expect([code, stdout, stderr]).toEqual([3, "", expect.stringMatching(REFUSAL)]);
  },
  async hook(dir) {
    for (const hook_event_name of ["SessionStart", "PostToolUse", "Stop"]) {
      const input = JSON.stringify({ hook_event_name, session_id: "s1", tool_name: "Edit" });
      const { code, stdout, stderr } = await commandLine().run(["hook", "--dir", dir], { input });
      expect([code, stdout]).toEqual([0, ""]);
      if (hook_event_name === "SessionStart") expect(stderr).toMatch(REFUSAL);
    }
  },
};

test.each(Object.keys(doors))("the %s refuses a newer workspace untouched", async (door) => {
  const dir = copyOfFixture();
  const meta = JSON.parse(readFile(dir, "meta.json"));
  writeFile(dir, "meta.json", JSON.stringify({ ...meta, formatVersion: 2 }));
  const before = contentsOf(dir);
  await doors[door](dir);
  expect(contentsOf(dir)).toEqual(before);
});
