import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { createClient } from "../../src/calls/http/client.js";
import { team } from "../calls/remote/team.js";
import { startServer } from "../support/server.js";
import { openWorkspace, repository, tempFolder, writeFile } from "../support/workspace.js";

beforeEach(() => void vi.stubEnv("ACERVO_REMOTE_TIMEOUT_MS", "30000"));
afterEach(() => void vi.unstubAllEnvs());

const zipPath = () => join(tempFolder(), "out.zip");
const upload = (path) => [new File([readFileSync(path)], "out.zip")];
const allText = (zip) =>
  Object.entries(unzipSync(zip))
    .map(([name, bytes]) => `${name}\n${strFromU8(bytes)}`)
    .join("\n");
const texts = async (brain) => (await brain.memories.list()).items.map(({ text }) => text).sort();
const isUpload = ({ url }) => url.startsWith("/api/upload/bundle");
const isRelease = ({ url }) => url.endsWith("/release");

async function member(server, name) {
  const { invite } = await server.api.members.invite(name);
  const device = await openWorkspace();
  await device.remote.add("team", `${server.url}/#invite=${invite}`);
  const { token } = JSON.parse(readFileSync(join(device.dir, ".remotes/team.json"), "utf8"));
  return { device, api: createClient({ url: server.url, token }) };
}

/** Makes the reply to one kind of request get lost, for as long as `work` takes. */
async function cutOff(wire, isLost, work) {
  wire.after = async (request) => !isLost(request);
  await expect(work()).rejects.toThrow(/cannot be reached/);
  wire.after = async () => true;
}

describe("importing one brain's export", () => {
  async function handbook() {
    const source = await openWorkspace();
    await source.kb.create("handbook");
    await source.brain("handbook").articles.add({ title: "Leave", text: "Thirty days a year." });
    await source.brain("handbook").articles.publishAll();
    return (await source.brain("handbook").export(zipPath())).path;
  }

  test("a knowledge base takes its own name when default is chosen", async () => {
    const zip = await handbook();
    const { api } = await startServer();
    await api.memories.add({ text: "We ship on Fridays" });
    const before = await api.brains.show("default");
    const report = await api.upload(upload(zip), { brain: "default" });
    expect(report).toMatchObject({ brain: "handbook", skipped: [] });
    expect(await api.brains.show("default")).toEqual(before);
    expect((await api.kb.list()).items.map(({ name }) => name)).toEqual(["handbook"]);
    expect((await api.search({ query: "thirty days" })).hits[0].brain).toBe("handbook");
    const again = await api.upload(upload(zip), { brain: "default" });
    expect(again).toMatchObject({ brain: "handbook", imported: 0, skipped: [] });
  });

  test("a plain brain of its name does not become a knowledge base", async () => {
    const acervo = await openWorkspace();
    await acervo.brains.create("handbook");
    await acervo.brain("handbook").notes.add({ title: "Mine", text: "A note" });
    expect((await acervo.import(await handbook())).brain).toBe("handbook-2");
    expect((await acervo.kb.list()).items.map(({ name }) => name)).toEqual(["handbook-2"]);
  });

  test.each([
    ["always", "default"],
    ["never", "acme"],
  ])("default keeps its settings, and a brain set to %s goes into %s", async (recall, into) => {
    const source = await openWorkspace();
    await source.brains.create("acme", { recall });
    await source.brains.trust("bot", { brain: "acme" });
    const { ref } = await source.brain("acme").memories.add({ text: "Acme pays late" });
    const acervo = await openWorkspace();
    await acervo.brain("default").import((await source.brain("acme").export(zipPath())).path);
    expect((await acervo.show(ref)).brain).toBe(into);
    expect(await acervo.brains.show("default")).toMatchObject({ recall: "normal", trusted: [] });
  });
});

test("a note written by hand keeps its date through an export", async () => {
  const [acervo, copy] = [await openWorkspace(), await openWorkspace()];
  writeFile(acervo.dir, "brains/default/notes/old.md", "By hand.", new Date(1e12));
  await copy.import((await acervo.export(zipPath())).path);
  expect((await copy.notes.show("old")).at).toBe(new Date(1e12).toISOString());
});

describe("a move that was cut off", () => {
  test.each([[[]], [["Stays"]]])(
    "a push finishes after a forget that leaves %j",
    async (others) => {
      const { wire, device } = await team();
      await device.brains.create("acme");
      const { ref } = await device.brain("acme").memories.add({ text: "The zebra is wrong" });
      for (const text of others) await device.brain("acme").memories.add({ text });
      await cutOff(wire, isUpload, () => device.brains.push("acme"));
      await device.forget(ref);
      expect(await device.brains.push("acme")).toMatchObject({
        name: "team/acme@ana",
        kept: false,
      });
      expect(await texts(device.brain("acme"))).toEqual(others);
      expect((await device.search({ query: "zebra" })).hits).toEqual([]);
    },
  );

  test("a new brain of the same name does not replace the copy", async () => {
    const { wire, device } = await team();
    await device.brains.create("acme");
    await device.brain("acme").memories.add({ text: "The only copy" });
    await cutOff(wire, isUpload, () => device.brains.push("acme"));
    await device.brains.delete("acme");
    await device.brains.create("acme");
    await expect(device.brains.push("acme")).rejects.toMatchObject({ code: "conflict" });
    expect(await texts(device.brain("team/acme"))).toEqual(["The only copy"]);
  });

  test.each(["acme", "default"])("a pull of %s finishes without its last reply", async (name) => {
    const { server, wire, device } = await team({ project: repository() });
    await server.api.members.role("ana", "admin");
    if (name !== "default") await server.api.brains.create(name);
    await server.api.brain(name).memories.add({ text: "Acme pays late" });
    await device.brains.link(`team/${name}`);
    await cutOff(wire, isRelease, () => device.brains.pull(name));
    expect(await device.brains.pull(name)).toMatchObject({ name, kept: false });
    expect(await texts(device.brain(name))).toEqual(["Acme pays late"]);
    expect((await server.api.memories.list()).total).toBe(0);
    if (name === "default") return;
    expect((await device.memories.add({ text: "Acme is back" })).remote).toBeUndefined();
    await expect(device.brains.pull(name)).rejects.toMatchObject({ code: "not_found" });
  });
});

test("a move says first that it would part evidence from its source", async () => {
  const { server, device } = await team();
  await device.brains.create("acme");
  const acme = device.brain("acme");
  const note = await acme.notes.add({ title: "Terms", text: "Net 30" });
  await acme.conversations.add({ id: "c", messages: [{ id: "m", speaker: "Kai", text: "Hi" }] });
  await acme.memories.add({ text: "Cited within", evidence: [note.ref] });
  const { ref } = await device.memories.add({ text: "30 days", evidence: [note.ref, "msg:c/m"] });

  await expect(device.brains.push("acme")).rejects.toThrow(`${ref} cites ${note.ref}`);
  await expect(device.brains.push("default", { to: "mine" })).rejects.toThrow(`${ref} cites`);
  expect((await acme.transfers.evidence()).items).toMatchObject([
    { ref, cites: note.ref },
    { ref, cites: "msg:c/m" },
  ]);
  expect((await device.show(ref)).evidence.map(({ state }) => state)).toEqual([
    "verified",
    "verified",
  ]);
  expect((await device.brains.push("acme", { breakEvidence: true })).kept).toBe(false);

  const shared = await server.api.notes.add({ title: "Policy", text: "Always net 30" });
  const theirs = await acme.memories.add({ text: "As the policy says", evidence: [shared.ref] });
  await expect(device.brains.pull("acme")).rejects.toThrow(`${theirs.ref} cites ${shared.ref}`);
  expect((await device.brains.pull("acme", { keep: true })).kept).toBe(true);
});

describe("paths of the machine", () => {
  async function filled(acervo, project) {
    const home = tempFolder();
    writeFile(home, "docs/plans/q1.md", "Grow in the north.");
    writeFile(home, "docs/plans/q2.md", "Grow in the south.");
    const indexed = writeFile(home, "wiki/rates.md", "The day rate is 900.");
    writeFile(project, "app.ts", "export const port = 80;\n");
    await acervo.brains.create("acme");
    const acme = acervo.brain("acme");
    await acme.import(join(home, "docs"));
    await acervo.folders.add(join(home, "wiki"));
    const evidence = ["file:app.ts#L1", `file:${indexed}`];
    const { ref } = await acme.memories.add({ text: "Port 80, at 900 a day", evidence });
    return { home, ref };
  }
  const states = async (acervo, ref) => (await acervo.show(ref)).evidence.map(({ state }) => state);

  test("an export holds none, and its sources are still recognised", async () => {
    const project = repository();
    const acervo = await openWorkspace({ project });
    const { home, ref } = await filled(acervo, project);
    const { path } = await acervo.brain("acme").export(zipPath());
    expect(allText(readFileSync(path))).not.toMatch(/acervo-test-/);
    expect(await acervo.import(path)).toMatchObject({ imported: 0, skipped: [] });

    const elsewhere = await openWorkspace();
    await elsewhere.import(path);
    expect(await states(elsewhere, ref)).toEqual(["external", "external"]);
    const copy = await openWorkspace({ project });
    await copy.import(path);
    await copy.folders.add(join(home, "wiki"));
    expect(await states(copy, ref)).toEqual(["verified", "verified"]);

    writeFile(home, "docs/plans/q1.md", "Grow in the east.");
    const one = await copy.brain("acme").import(join(home, "docs/plans/q1.md"));
    expect(one).toMatchObject({ imported: 1, updated: 1 });
    const moved = join(tempFolder(), "docs");
    renameSync(join(home, "docs"), moved);
    expect(await elsewhere.brain("acme").import(moved)).toMatchObject({ updated: 1, unchanged: 1 });
    for (const one of [copy, elsewhere])
      expect((await one.brain("acme").notes.list()).total).toBe(2);
  });

  test("a push sends none, and a brain that comes back knows its sources", async () => {
    const project = repository();
    const { wire, device } = await team({ project });
    const { home, ref } = await filled(device, project);
    await device.brains.push("acme");
    expect(wire.sent).toContain("Grow in the north.");
    expect(wire.sent).not.toMatch(/acervo-test-/);
    await device.brains.pull("acme");
    expect(await states(device, ref)).toEqual(["verified", "verified"]);
    writeFile(home, "docs/plans/q1.md", "Grow in the east.");
    const report = await device.brain("acme").import(join(home, "docs"));
    expect(report).toMatchObject({ imported: 1, updated: 1, unchanged: 1 });
  });

  test("a member gets none of the server's, even from broken front matter", async () => {
    const server = await startServer();
    const source = writeFile(tempFolder(), "plan.md", "Grow in the north.");
    await server.api.import(source);
    const broken = `---\ntitle: [\nacervo:\n  imported:\n    from: ${source}\n---\nBroken.\n`;
    writeFile(server.dir, "brains/default/notes/broken.md", broken);
    const { api, device } = await member(server, "bo");
    const zip = allText(new Uint8Array(await (await api.download()).arrayBuffer()));
    await device.brains.pull("default", { keep: true, to: "theirs" });
    const pulled = allText(readFileSync((await device.export(zipPath())).path));
    for (const text of [zip, pulled]) {
      expect(text).toMatch(/Broken\.[\s\S]*Grow in the north/);
      expect(text).not.toMatch(/acervo-test-/);
    }
  });
});

describe("an id that another's personal brain holds", () => {
  async function setUp() {
    const server = await startServer();
    const [ana, bo] = [await member(server, "ana"), await member(server, "bo")];
    await ana.api.brains.create("diary");
    const theirs = await ana.api.brain("diary").notes.add({ title: "Mine", text: "Private" });
    async function holding(name, id) {
      await bo.device.brains.create(name);
      const write = (path, text) => writeFile(bo.device.dir, `brains/${name}/${path}`, text);
      write("notes/plan.md", `---\nacervo:\n  id: ${id}\n---\nGrow.\n`);
      write("memories/m.md", `---\nid: m${name}\nevidence:\n  - ref: note:${id}\n---\nWe grow.\n`);
      await bo.device.sync();
    }
    await holding("used", theirs.ref.slice("note:".length));
    await holding("free", "k3v9x2ab7d");
    async function expectBothWhole() {
      const { evidence } = await bo.api.show("memory:mused");
      expect(evidence).toMatchObject([{ state: "verified" }]);
      expect((await bo.api.show(evidence[0].ref)).text).toBe("Grow.");
      expect((await ana.api.show(theirs.ref)).text).toBe("Private");
    }
    return { bo, expectBothWhole };
  }
  const nameless = (answer) => JSON.stringify(answer).replace(/\b(used|free)\b/g, "NAME");

  test("is imported as an unused one is", async () => {
    const { bo, expectBothWhole } = await setUp();
    async function answers(name) {
      const zip = upload((await bo.device.brain(name).export(zipPath())).path);
      const dry = await bo.api.upload(zip, { dryRun: true });
      return nameless([dry, await bo.api.upload(zip), await bo.api.upload(zip)]);
    }
    expect(await answers("used")).toBe(await answers("free"));
    await expectBothWhole();
  });

  test("is pushed as an unused one is", async () => {
    const { bo, expectBothWhole } = await setUp();
    const answer = async (name) => nameless(await bo.device.brains.push(name));
    expect(await answer("used")).toBe(await answer("free"));
    await expectBothWhole();
  });
});
