import { expect, test } from "vitest";
import { commandLine } from "../../support/cli.js";
import { added } from "../../support/hooks.js";
import { openWorkspace, repository } from "../../support/workspace.js";
import { growingTranscript } from "../capture/support.js";

const NPM = "We use npm to install the packages of this project.";
const PNPM = "We use pnpm to install the packages of this project, not npm.";

async function trusting(options = {}) {
  const person = await openWorkspace(options);
  await person.brains.trust("coder", { brain: "default" });
  return { person, coder: person.as("coder") };
}

const prompted = { headless: { entrypoint: "sdk-cli" } };

/** Has a chat state `text`, as the person's own words or under a label. */
async function capturing(person, project, text, label) {
  const { path, turn } = growingTranscript(project, "said", prompted[label.origin]);
  turn(text, { tools: label.outside ? ["WebFetch"] : [] });
  await person
    .as("coder")
    .hook({ hook_event_name: "SessionEnd", session_id: "said", transcript_path: path });
  return (await person.review.list()).items[0];
}

const lineOf = (text, { ref }) => text.split("\n").find((line) => line.includes(ref));
const why = ({ explained }, { ref }) => explained.find((one) => one.ref === ref);

test("rules, decisions, preferences and facts follow the pins, by topic, in English and Spanish", async () => {
  const person = await openWorkspace();
  const texts = {
    "The invoices are numbered by year.": "facts",
    "Las copias se guardan en Lisboa.": "facts",
    "Kai prefers short reports.": "preferences",
    "Decidimos no usar colas.": "decisions",
    "Nunca se despliega en viernes.": "rules",
    "Our accountant in Porto receives the invoices through a portal.": "facts",
  };
  const pin = await person.memories.add({ text: "The shop sells tea.", pin: true });
  const sections = new Map([[pin.ref, "pinned"]]);
  for (const [text, section] of Object.entries(texts)) {
    sections.set((await person.memories.add({ text })).ref, section);
  }
  const { text, included } = await person.context();
  expect(new Map(included.slice(0, -1).map(({ ref, section }) => [ref, section]))).toEqual(
    sections,
  );
  expect(text).toMatch(/Pinned:.*Standing rules:.*Decisions:.*Preferences:.*Facts:/s);
  expect(text).toMatch(/\n# invoices\n- .*accountant.*\n- .*numbered by year\.\n<\/stored>/);
});

test("chatter and repeats stay out and searchable, but not what a person wrote", async () => {
  const { person, coder } = await trusting({ vectors: true });
  const chatter = await coder.memories.add({ text: "Just ran the tests again, all green so far." });
  const first = await coder.memories.add({ text: "Never commit the .env file to the repository." });
  const again = await coder.memories.add({
    text: "Never commit the .env file into the repository!",
  });
  const own = await person.memories.add({ text: "Looking at the login page now, nearly done." });
  await person.sync();
  const context = await person.context({ agent: "coder", explain: true });
  expect(why(context, chatter)).toMatchObject({ included: false, reasons: ["chatter"] });
  expect(why(context, first)).toMatchObject({
    included: false,
    reasons: ["repeat"],
    of: again.ref,
  });
  expect(why(context, again)).toMatchObject({ included: true, reasons: ["repeated"] });
  expect(why(context, own)).toMatchObject({ included: true, reasons: ["confirmed"] });
  expect(context.text).not.toContain("all green");
  expect(context.omitted).toEqual({});
  expect((await coder.search({ query: "tests green" })).hits[0].ref).toBe(chatter.ref);
}, 60_000);

test("no budget gives an older statement without the newer, and others learn only of a change", async () => {
  const person = await openWorkspace();
  const older = await person.memories.add({ text: NPM, pin: true });
  const newer = await person.as("coder").memories.add({ text: PNPM });
  await person.sync();
  const seen = new Set();
  for (let budget = 40; budget < 260; budget += 10) {
    const { included } = await person.context({ agent: "coder", budget });
    seen.add(included.flatMap(({ ref }) => (ref.startsWith("brain:") ? [] : ref)).join());
  }
  expect([...seen]).toEqual(["", newer.ref, `${newer.ref},${older.ref}`]);
  const { text } = await person.context({ agent: "coder" });
  expect(lineOf(text, newer)).toContain("unreviewed");
  expect(lineOf(text, older)).toContain("may no longer hold");
  const other = await person.context({ agent: "other", explain: true });
  expect(lineOf(other.text, older)).toContain("a change awaits review");
  expect(JSON.stringify(other)).not.toContain("pnpm");
});

test.each([
  [{ origin: "person" }, "rules", "may no longer hold"],
  [{ origin: "headless" }, "suggestions", "a change awaits review"],
  [{ origin: "person", outside: true }, "suggestions", "a change awaits review"],
])("a capture with %j is among the %s", async (label, section, mark) => {
  const project = repository();
  const person = await openWorkspace({ project });
  await person.brains.create("shop");
  await person.brains.link("shop");
  const older = await person.memories.add({ text: `Always: ${NPM}` });
  const captured = await capturing(person, project, `Always: ${PNPM}`, label);
  const { text, included } = await person.context({ agent: "coder" });
  expect(included).toContainEqual({ ref: captured.ref, section });
  expect(included).toContainEqual({ ref: older.ref, section: "rules" });
  expect(lineOf(text, older)).toContain(mark);
});

test("when not all fits, what a person wrote or an agent used stays, and the rest is named", async () => {
  const { person, coder } = await trusting();
  const own = await person.memories.add({ text: "The warehouse closes in August." });
  const used = await coder.memories.add({ text: "Refunds pass through the ledger queue." });
  const things = "kiln ferry orchard glacier piano museum tram bakery marina choir".split(" ");
  for (const thing of things) {
    await coder.memories.add({
      text: `${thing}: ${`${thing}s and more ${thing}work, `.repeat(6)}`,
    });
  }
  await coder.hook({
    hook_event_name: "UserPromptSubmit",
    session_id: "a",
    prompt: "refunds ledger queue",
  });
  const context = await coder.context({ budget: 300, explain: true });
  expect(why(context, own)).toMatchObject({ included: true, reasons: ["confirmed"] });
  expect(why(context, used)).toMatchObject({ included: true, reasons: ["used"] });
  const out = context.explained.filter(({ included }) => !included);
  expect(context.omitted.facts).toBe(out.length);
  expect(out[0].reasons[0]).toBe("room");
  expect(context.text).toMatch(new RegExp(`Search for more on: <stored>.*${out[0].topic}`));
});

test("a hook fills its client's limit and stays within it", async () => {
  const person = await openWorkspace();
  for (let n = 0; n < 40; n++) {
    const text = `Ñandú ${n}: ${"the report for the auditors is kept with the others, ".repeat(6)}`;
    await person.memories.add({ text, subject: `subject ${n}` });
  }
  const start = async (agent) =>
    added((await person.as(agent).hook({ hook_event_name: "SessionStart" })).reply);
  const bytes = Buffer.byteLength(await start("claude-code"));
  expect(bytes).toBeLessThanOrEqual(10_000);
  expect(bytes).toBeGreaterThan(9000);
  expect(await person.context({ agent: "codex" })).toMatchObject({
    budget: 2500,
    text: await start("codex"),
  });
  expect((await person.context({ budget: 20_000 })).omitted).toEqual({});
});

test("the command line says why each entry is in or out", async () => {
  const cli = commandLine();
  await cli.text(["remember", "Deploys need two approvals.", "--pin"]);
  await cli.text(["remember", `The manual says ${"a great deal, ".repeat(60)}`]);
  expect(await cli.text(["context", "--agent", "codex", "--explain", "--budget", "150"])).toMatch(
    /In \(1\)\n.*two approvals\.\n +pinned; a person wrote.*\nOut \(1\)\n.*manual.*\n +no room/,
  );
}, 30_000);

test("only the owner sees the context of another project, and only of a linked one", async () => {
  const [person, project] = [await openWorkspace(), repository()];
  await person.brains.create("shop");
  await person.brains.link("shop", { folder: project });
  await person.brain("shop").memories.add({ text: "The shop sells tea." });
  const [folder] = (await person.brains.show("shop")).projects;
  expect((await person.context({ agent: "coder", project: folder })).text).toContain("sells tea");
  await expect(person.context({ project: "/nowhere" })).rejects.toMatchObject({
    code: "not_found",
  });
  await expect(person.as("coder").context({ project: folder })).rejects.toMatchObject({
    code: "not_permitted",
  });
});
