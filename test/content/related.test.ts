import { expect, it } from "vitest";
import { connect, refIn } from "../support/mcp.js";
import { openWorkspace, repository } from "../support/workspace.js";

it("relates a memory to the earlier one on its point, by words alone", async () => {
  const acervo = await openWorkspace();
  const old = await acervo.memories.add({ text: "The staging server listens on port 8080." });
  await acervo.memories.add({ text: "Kai is allergic to peanuts." });
  const next = await acervo.memories.add({ text: "The staging server now listens on port 9090." });
  const related = [{ ref: old.ref, relation: "replaces" }];
  expect(await acervo.show(next.ref)).toMatchObject({ related });
  await acervo.sync();
  expect(await acervo.show(next.ref)).toMatchObject({ related });
  expect(await acervo.show(old.ref)).toMatchObject({ status: "confirmed", related: [] });
});

const OLD = "The staging server listens on port 8080.";
const NEW = "The staging server now listens on port 9090.";

async function trusting(options = {}) {
  const person = await openWorkspace(options);
  await person.brains.trust("coder", { brain: "default" });
  return { person, coder: person.as("coder") };
}

const found = async (caller, request) => (await caller.search(request)).hits;

it("gives the newer statement first, and never the older alone", async () => {
  const acervo = await openWorkspace();
  const old = await acervo.memories.add({ text: OLD, tags: ["old"] });
  const next = await acervo.memories.add({ text: NEW });
  const newer = [{ ref: next.ref, text: NEW }];
  expect(await found(acervo, { query: "8080" })).toMatchObject([
    { ref: next.ref },
    { ref: old.ref, newer },
  ]);
  expect(await found(acervo, { query: "8080", limit: 1 })).toMatchObject([{ ref: next.ref }]);
  expect(await found(acervo, { query: "port", tags: ["old"] })).toMatchObject([
    { ref: old.ref, newer },
  ]);
});

it("tells others only that a change awaits review", async () => {
  const person = await openWorkspace();
  const old = await person.memories.add({ text: OLD });
  await person.as("coder").memories.add({ text: NEW });
  const hits = await found(person.as("other"), { query: "staging port" });
  expect(hits).toMatchObject([{ ref: old.ref, changeAwaitsReview: true }]);
  expect(JSON.stringify(hits)).not.toContain("9090");
});

it.each([
  [
    "The API rate limit is 100 requests per minute.",
    "Clients may call the API at most 100 times a minute.",
  ],
  ["Las copias de seguridad se guardan en Lisboa.", "Guardamos las copias de seguridad en Lisboa."],
])("folds %j with its paraphrase, and consolidate offers to merge them", async (first, second) => {
  const { person, coder } = await trusting({ vectors: true });
  await coder.memories.add({ text: "Kai is allergic to peanuts." });
  const old = await coder.memories.add({ text: first });
  const next = await coder.memories.add({ text: second });
  const hits = await found(person, { query: first });
  expect(hits[0]).toMatchObject({ ref: next.ref, repeats: [old.ref] });
  expect(hits.map(({ ref }) => ref)).not.toContain(old.ref);
  const [merge] = (await person.consolidate()).items;
  expect(merge.payload).toEqual({ keep: old.ref, merge: next.ref });
  await person.review.decide({ accept: merge.ref });
  expect((await person.show(next.ref)).status).toBe("superseded");
});

it("strengthens a lesson that is learned again in other words", async () => {
  const coder = (await openWorkspace({ vectors: true, project: repository() })).as("coder");
  await coder.hook({ hook_event_name: "PostToolUseFailure", session_id: "a", error: "No" });
  const learn = (text) => coder.lessons.add({ text });
  const { ref } = await learn("When a migration fails: roll it back before retrying.");
  expect(await learn("When a migration breaks: revert it first, then try again.")).toMatchObject({
    ref,
    strength: 2,
  });
  expect(await learn("When the build runs out of memory: close the emulator.")).toMatchObject({
    strength: 1,
  });
});

it.each([
  [true, "supersedes", "superseded", "confirmed"],
  [true, "repeats", "confirmed", "confirmed"],
  [false, "supersedes", "confirmed", "proposed"],
])(
  "shows an agent the near ones, and takes its answer (%s, %s)",
  async (isOwn, answer, before, after) => {
    const { person, coder } = await trusting();
    const old = await (isOwn ? coder : person).memories.add({ text: OLD });
    const { call } = await connect(person.dir, { name: "coder" });
    const reply = await call("remember", { text: NEW });
    const ref = refIn(reply);
    expect(ref).not.toBe(old.ref);
    expect(reply).toContain(`${old.ref} (seems outdated by it) <stored>${OLD}</stored>`);
    expect((await person.show(old.ref)).status).toBe("confirmed");

    expect(refIn(await call("remember", { text: NEW, [answer]: old.ref }))).toBe(ref);
    expect((await person.show(old.ref)).status).toBe(before);
    const related = [{ ref: old.ref, relation: answer === "repeats" ? answer : "replaces" }];
    expect(await person.show(ref)).toMatchObject({ status: after, related });
  },
);

it("lets a person undo what a trusted agent replaced, which then stays theirs", async () => {
  const { person, coder } = await trusting();
  const old = await coder.memories.add({ text: OLD });
  const next = await coder.memories.add({ text: NEW, supersedes: old.ref });
  expect(next.status).toBe("confirmed");
  await expect(coder.review.undo(old.ref)).rejects.toMatchObject({ code: "not_permitted" });
  expect(await person.review.undo(old.ref)).toMatchObject({ ref: next.ref, status: "proposed" });
  expect((await person.show(old.ref)).status).toBe("confirmed");
  expect((await coder.memories.add({ text: "Port 1.", supersedes: old.ref })).status).toBe(
    "proposed",
  );
});

it.each([
  ["confirms", (person, { ref }) => person.memories.confirm(ref)],
  ["pins", (person, { ref }) => person.memories.pin(ref)],
  ["rewords", (person, { ref }) => person.memories.edit(ref, { text: "Staging is on 8080." })],
  ["repeats", (person, { text }) => person.memories.add({ text })],
])("a trusted agent cannot replace its own memory once a person %s it", async (_, act) => {
  const { person, coder } = await trusting();
  const old = await coder.memories.add({ text: OLD });
  await act(person, old);
  expect((await coder.memories.add({ text: NEW, supersedes: old.ref })).status).toBe("proposed");
  expect((await person.show(old.ref)).status).toBe("confirmed");
});

it.each([
  ["We use npm.", "We use pnpm.", "replaces"],
  ["The package manager is npm.", "No, we use pnpm here.", "replaces"],
  ["Usamos npm.", "no, aquí usamos pnpm", "replaces"],
  ["Billing runs on Postgres 15.", "Billing runs on Postgres 16.", "replaces"],
  ["Kai likes tea.", "Kai likes jazz.", "near"],
])("after %j, %j is no repeat", async (first, second, relation) => {
  const acervo = await openWorkspace({ vectors: true });
  const old = await acervo.memories.add({ text: first });
  const { ref } = await acervo.memories.add({ text: second });
  expect((await acervo.related(ref)).items).toMatchObject([{ ref: old.ref, relation }]);
});
