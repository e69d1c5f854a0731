import { expect, test } from "vitest";
import { commandLine } from "../../support/cli.js";
import {
  openWorkspace,
  readFile,
  removeFile,
  repository,
  writeFile,
} from "../../support/workspace.js";

const refsIn = ({ included }, name) =>
  included.filter(({ section }) => section === name).map(({ ref }) => ref);

test("pins come first, and what does not fit is counted", async () => {
  const acervo = await openWorkspace();
  const pin = await acervo.memories.add({ text: "Never deploy on Fridays.", pin: true });
  for (let n = 0; n < 30; n++) await acervo.memories.add({ text: `Service ${n} has an owner.` });
  const context = await acervo.context({ budget: 300 });
  expect(context.tokens).toBeLessThanOrEqual(300);
  expect(context.included[0]).toEqual({ ref: pin.ref, section: "pinned" });
  expect(refsIn(context, "facts").length + context.omitted.facts).toBe(30);
  expect(context.text).toContain(`${context.omitted.facts} facts`);
  expect(context.text).toContain("Service 29");
  expect(await acervo.context({ budget: 5 })).toMatchObject({ text: "", omitted: { pinned: 1 } });
});

test("changed evidence is marked", async () => {
  const project = repository();
  writeFile(project, "db.yml", "image: postgres:16\n");
  const acervo = await openWorkspace({ project });
  await acervo.memories.add({ text: "Billing runs on Postgres 16.", evidence: ["file:db.yml"] });
  expect((await acervo.context()).text).not.toContain("evidence");
  writeFile(project, "db.yml", "image: postgres:17\n");
  expect((await acervo.context()).text).toMatch(/evidence changed\) Billing/);
});

test("another brain gets a profile, which forgets what is deleted by hand", async () => {
  const acervo = await openWorkspace();
  await acervo.brains.create("acme", { description: "Work for Acme" });
  await acervo.brains.create("diary", { recall: "never" });
  await acervo.brain("diary").memories.add({ text: "A private thought", pin: true });
  const acme = acervo.brain("acme");
  const kept = await acme.memories.add({ text: "They pay late.", tags: ["money", "lawsuit"] });
  const note = await acme.notes.add({ title: "Zanzibar plan", text: "Go.", category: "trips" });
  const { text } = await acervo.context();
  expect(text).toContain(
    "- acme (2 entries) <stored>Work for Acme Categories: trips. Tags: lawsuit; money. Titles: Zanzibar plan.</stored>",
  );
  expect(text).not.toMatch(/pay late|diary|private/);

  removeFile(acervo.dir, note.path);
  writeFile(acervo.dir, kept.path, readFile(acervo.dir, kept.path).replace("lawsuit", "money"));
  expect((await acervo.context()).text).not.toMatch(/Zanzibar|trips|lawsuit/);
  expect((await acervo.brains.show("acme")).summary).toBe("Tags: money.");
});

test("a query adds what is relevant by meaning, and nothing else", async () => {
  const acervo = await openWorkspace({ vectors: true });
  const billing = await acervo.memories.add({ text: "Billing stores its data in Postgres 16." });
  await acervo.memories.add({ text: "Kai prefers to meet on Fridays." });
  const relevant = async (query) => refsIn(await acervo.context({ query }), "relevant");
  expect(await relevant("Which database does billing use?")).toEqual([billing.ref]);
  expect(await relevant("How tall do giraffes grow?")).toEqual([]);
}, 60_000);

test("a person may see an agent's context, and another agent may not", async () => {
  const cli = commandLine();
  await cli.text(["remember", "The queue is Redis.", "--as", "codex"]);
  expect((await cli.json(["context", "--agent", "codex"])).text).toContain("Redis");
  expect((await cli.json(["context"])).text).not.toContain("Redis");
  expect(await cli.failure(["context", "--agent", "codex", "--as", "x"])).toMatchObject({
    exit: 5,
  });
  expect(await cli.failure(["context", "--budget", "0"])).toMatchObject({ exit: 2 });
}, 30_000);
