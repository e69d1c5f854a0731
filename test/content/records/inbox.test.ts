import { expect, test } from "vitest";
import { commandLine } from "../../support/cli.js";
import {
  appendFile,
  openWorkspace,
  readFile,
  repository,
  writeFile,
} from "../../support/workspace.js";

const OLD = "The staging server listens on port 8080.";
const NEW = "The staging server now listens on port 9090.";
const CHATTER = "Just ran the tests again, looks fine so far.";

const inbox = async (person, filter = {}) => (await person.review.list(filter)).items;
const statuses = (person, ...items) =>
  Promise.all(items.map(async ({ ref }) => (await person.show(ref)).status));

async function withUpdate() {
  const person = await openWorkspace();
  const old = await person.memories.add({ text: OLD, pin: true });
  const next = await person.as("coder").memories.add({ text: NEW });
  return { person, old, next };
}

test("an update stands beside what it may replace, and replacing can be undone", async () => {
  const { person, old, next } = await withUpdate();
  const [item] = await inbox(person);
  expect(item).toMatchObject({
    related: [{ ref: old.ref, relation: "replaces" }],
    mayReplace: { ref: old.ref, text: OLD },
  });
  const answer = { accept: next.ref, replacing: old.ref };
  const stale = await person.review.decide({ ...answer, seen: { [old.ref]: "another" } });
  expect(stale.failed[0].error.code).toBe("conflict");
  await person.review.decide({ ...answer, seen: { [old.ref]: item.mayReplace.version } });
  expect(await statuses(person, old, next)).toEqual(["superseded", "confirmed"]);

  await person.review.undo(next.ref);
  expect(await person.show(old.ref)).toMatchObject({ status: "confirmed", pinned: true });
  expect(await inbox(person)).toMatchObject([
    { ref: next.ref, pinned: false, affects: { ref: old.ref } },
  ]);
  await expect(person.review.undo(next.ref)).rejects.toMatchObject({ code: "conflict" });
});

test("once a person keeps both, neither is given as outdated", async () => {
  const { person, old, next } = await withUpdate();
  await commandLine().text([
    "--dir",
    person.dir,
    "review",
    "--accept",
    next.ref,
    "--keeping",
    old.ref,
  ]);
  await person.sync({ rebuild: true });
  expect(await statuses(person, old, next)).toEqual(["confirmed", "confirmed"]);
  expect((await person.context()).text).not.toContain("no longer");
  expect((await person.search({ query: "8080" })).hits.map(({ ref }) => ref)).toEqual([old.ref]);
});

test.each(["accept", "reject"])(
  "repeats are one item, which one answer (%s) settles and undoes",
  async (answer) => {
    const person = await openWorkspace();
    const coder = person.as("coder");
    const first = await coder.memories.add({ text: "Releases go out on Tuesdays." });
    const second = await coder.memories.add({ text: "We ship each Tuesday.", repeats: first.ref });
    const folded = [{ ref: second.ref, folded: [{ ref: first.ref, text: first.text }] }];
    expect(await inbox(person)).toMatchObject(folded);
    expect((await person.status()).review.waiting).toBe(1);
    await person.review.decide({ [answer]: second.ref });
    expect(await inbox(person)).toEqual([]);
    await person.review.undo(second.ref);
    expect(await inbox(person)).toMatchObject(folded);
  },
);

test("each kind of decision can be undone", async () => {
  const person = await openWorkspace();
  const coder = person.as("coder");
  const fact = await person.facts.add({ text: "Acme hosts on Fly.", type: "decision" });
  const memory = await person.memories.add({ text: "Kai likes tea." });
  const note = await coder.notes.add({ title: "Plan", text: "Ship it." });
  const action = await coder.actions.propose({ kind: "email", reason: "Tell Kai." });
  await person.facts.reverse(fact.ref);
  await person.memories.stale(memory.ref);
  await person.notes.reject(note.ref);
  const { task } = await person.actions.approve(action.ref);
  for (const { ref } of [fact, memory, note, action]) await person.review.undo(ref);
  expect(await statuses(person, fact, memory, note, action, { ref: task })).toEqual([
    "accepted",
    "confirmed",
    "proposed",
    "proposed",
    "dismissed",
  ]);
});

test("likely chatter is one batch, and old chatter only leaves the inbox", async () => {
  const person = await openWorkspace();
  const coder = person.as("coder");
  const rule = await coder.memories.add({ text: "Never deploy on Fridays." });
  const fresh = await coder.memories.add({ text: CHATTER });
  const aged = await coder.memories.add({
    text: "Just looked at the log right now, nothing odd so far.",
  });
  writeFile(
    person.dir,
    aged.path,
    readFile(person.dir, aged.path).replace(/^created: .*/m, "created: 2020-01-01"),
  );
  await person.sync();
  expect(await inbox(person)).toMatchObject([{ ref: rule.ref }, { ref: fresh.ref, chatter: true }]);
  const cli = commandLine();
  expect(await cli.text(["--dir", person.dir, "review"])).toContain(
    `Likely chatter (1)\n  ${fresh.ref}  ${CHATTER}`,
  );
  await cli.text(["--dir", person.dir, "review", "--chatter", "--reject-all"]);
  expect(await statuses(person, rule, fresh, aged)).toEqual(["proposed", "rejected", "proposed"]);
});

test("a memory that cites a whole file returns only for an edit that bears on it", async () => {
  const project = repository();
  const person = await openWorkspace({ project });
  writeFile(project, "compose.yaml", "db:\n  image: postgres:16\ncache:\n  size: 1\n");
  const { ref } = await person.memories.add({
    text: "Billing runs on Postgres 16.",
    evidence: ["file:compose.yaml"],
  });
  appendFile(project, "compose.yaml", "mail:\n  port: 25\n");
  expect(await inbox(person)).toEqual([]);
  writeFile(project, "compose.yaml", "db:\n  image: postgres:17\n");
  expect(await inbox(person)).toMatchObject([{ ref, waitsFor: "evidence" }]);
  await person.review.decide({ accept: ref });
  appendFile(project, "compose.yaml", "mail:\n  port: 26\n");
  expect(await inbox(person)).toEqual([]);
});

test("what expires goes out of force, by a search's own now, and is not deleted", async () => {
  const person = await openWorkspace({ timeZone: "Europe/Madrid" });
  const soon = await person.memories.add({
    text: "Deploys are frozen for the audit.",
    expires: "30d",
  });
  const past = await person.facts.add({
    text: "Deploys are frozen for Christmas.",
    type: "fact",
    expires: "2020-01-05",
  });
  expect(past).toMatchObject({
    status: "accepted",
    expired: true,
    expires: "2020-01-05T22:59:59.999Z",
  });
  const found = async (now, caller = person) =>
    (await caller.search({ query: "frozen", now })).hits.map(({ ref }) => ref);
  expect(await found(undefined)).toEqual([soon.ref]);
  expect(await found("2999-01-01")).toEqual([]);
  expect((await found("2020-01-05")).sort()).toEqual([past.ref, soon.ref]);
  expect((await person.context()).text).not.toContain("Christmas");

  await person.as("coder").memories.add({ text: "The menu is frozen.", expires: "2020-01-01" });
  expect(await found(undefined, person.as("coder"))).toEqual([soon.ref]);
  expect(await inbox(person)).toEqual([]);
  await expect(person.memories.add({ text: "X.", expires: "yesterday" })).rejects.toThrow(
    /in the past/,
  );

  const brief = await person.memories.add({
    text: "The lift is frozen.",
    expires: new Date(Date.now() + 1500).toISOString(),
  });
  await expect.poll(() => found(undefined)).toEqual([soon.ref]);
  await person.memories.edit(brief.ref, { expires: null });
  expect(await found(undefined)).toHaveLength(2);
});
