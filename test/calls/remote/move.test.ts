import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { filesHolding, hasFile, repository, writeFile } from "../../support/workspace.js";
import { team } from "./team.js";

beforeEach(() => void vi.stubEnv("ACERVO_REMOTE_TIMEOUT_MS", "30000"));
afterEach(() => void vi.unstubAllEnvs());

const placeless = (item) =>
  JSON.parse(
    JSON.stringify(item, (key, value) => (/^(remote|path)$/.test(key) ? undefined : value)),
  );
const places = async (device) =>
  (await device.brains.list()).items
    .filter(({ name }) => !name.endsWith("default"))
    .map(({ name, remote }) => `${name} on ${remote ?? "device"}`);
const isUpload = ({ url }) => url.startsWith("/api/upload/bundle");

test("a brain moves whole either way, and agents' own stores stay", async () => {
  const { server, wire, device } = await team({ project: repository() });
  await device.brains.create("acme", { description: "The client" });
  await device.brains.link("acme");
  const bot = device.as("bot");
  await bot.agents.remember({ text: "The zebrafinch test is flaky" });
  const run = await bot.runs.start({ title: "Tend the aviary" });
  await bot.runs.step(run.ref, { summary: "Fed it", failed: true });
  await bot.lessons.add({ text: "When it sings: never feed the zebrafinch" });
  const note = await device.notes.add({ title: "Plan", text: "We chose Postgres. ![](logo.png)" });
  const kept = await bot.memories.add({ text: "Acme uses Postgres", evidence: [note.ref] });
  const refused = await bot.memories.add({ text: "Acme likes faxes" });
  await device.review.decide({ accept: [kept.ref], reject: [refused.ref] });
  writeFile(device.dir, "brains/acme/notes/logo.png", Buffer.of(137, 0, 10, 255));
  writeFile(device.dir, "brains/acme/notes/old.md", "# Old\n\nBy hand.", new Date(1e12));
  await device.sync();
  const refs = [note.ref, kept.ref, refused.ref, (await device.notes.show("old")).ref];
  const shown = async () => (await Promise.all(refs.map((ref) => device.show(ref)))).map(placeless);
  const logo = async () => [...(await device.attachment(note.ref, "logo.png")).bytes];
  const before = await shown();

  expect(await device.brains.push("acme")).toMatchObject({ name: "team/acme@ana", kept: false });
  expect(await places(device)).toEqual(["acme on team"]);
  expect(await shown()).toEqual(before);
  expect(await logo()).toEqual([137, 0, 10, 255]);
  expect((await bot.memories.add({ text: "Acme moved" })).remote).toBe("team");
  expect((await bot.context()).text).toContain("never feed the zebrafinch");
  expect(wire.sent).toContain("Acme likes faxes");
  expect(wire.sent).not.toContain("zebrafinch");
  expect(filesHolding(server.dir, "zebrafinch")).toEqual([]);

  await device.brains.pull("acme");
  expect(await places(device)).toEqual(["acme on device"]);
  expect(await shown()).toEqual(before);
  expect(await logo()).toEqual([137, 0, 10, 255]);
  expect((await bot.memories.add({ text: "Acme is back" })).brain).toBe("acme");
  expect((await device.brains.show("acme")).description).toBe("The client");
});

test("nothing is lost when a move is cut off, or someone writes meanwhile", async () => {
  const { wire, device } = await team();
  await device.brains.create("acme");
  const add = (text) => device.brain("acme").memories.add({ text });
  await add("First");
  for (const moment of ["before", "after"]) {
    wire[moment] = async (request) => !isUpload(request);
    await expect(device.brains.push("acme")).rejects.toThrow(/cannot be reached/);
    expect((await add(`Cut off ${moment}`)).remote).toBeUndefined();
    wire[moment] = async () => true;
  }
  wire.after = async (request) =>
    (isUpload(request) && add("During the push").then(() => true)) || true;
  await device.brains.push("acme");
  expect(await places(device)).toEqual(["acme on team"]);
  wire.before = async ({ url }) =>
    (url.endsWith("/release") &&
      device.brain("team/acme").memories.add({ text: "During the pull" })) ||
    true;
  await device.brains.pull("acme");
  expect(await places(device)).toEqual(["acme on device"]);
  expect((await device.brain("acme").memories.list()).total).toBe(5);
});

test("a member cannot put decisions in a workspace brain, or take one away", async () => {
  const { server, device } = await team();
  await server.api.brains.create("shared");
  const theirs = await server.api.brain("shared").memories.add({ text: "Ours" });
  await expect(device.brains.pull("shared")).rejects.toMatchObject({ code: "not_permitted" });
  await device.brains.pull("shared", { keep: true });
  await device.brain("shared").memories.add({ text: "The owner agreed" });
  await expect(device.brains.push("shared", { personal: false })).rejects.toMatchObject({
    code: "not_permitted",
  });
  await expect(device.brains.push("shared")).rejects.toThrow(`${theirs.ref} is already in use`);
  expect((await server.api.memories.list()).total).toBe(1);

  await device.brains.create("keys");
  writeFile(device.dir, "brains/keys/notes/a.md", `token ghp_${"a1B2".repeat(9)}`);
  await expect(device.brains.push("keys")).rejects.toThrow(/password or a key/);
  await expect(device.as("bot").brains.push("keys")).rejects.toMatchObject({
    code: "not_permitted",
  });
});

test("a token for a brain that moved away does not pass to the next of its name", async () => {
  const { server, device } = await team();
  await server.api.members.role("ana", "admin");
  await server.api.brains.create("acme");
  const { id } = await server.api.tokens.create({ brains: ["acme"] });
  await device.brains.pull("acme");
  await server.api.brains.create("acme");
  expect((await server.api.tokens.list()).items.find((one) => one.id === id).brains).toEqual([]);
});

test("an editor's hidden files stay behind", async () => {
  const { device } = await team();
  await device.brains.create("acme");
  writeFile(device.dir, "brains/acme/notes/.obsidian/app.json", "{}");
  await device.brains.push("acme");
  expect(hasFile(device.dir, "brains/acme/notes/.obsidian/app.json")).toBe(true);
});
