import { describe, expect, it, onTestFinished, vi } from "vitest";
import { rejected } from "../agents/store/support.js";
import { openWorkspace, readFile } from "../support/workspace.js";

const found = async (acervo, query, options = {}) =>
  (await acervo.search({ query, ...options })).hits.map(({ text }) => text);

describe("a repeat", () => {
  it.each([
    ["The link runs at 100 Mb/s", "The link runs at 100 MB/s"],
    ["It draws 5 mW", "It draws 5 MW"],
    ["See https://example.com/aBc", "See https://example.com/abc"],
    ["Run ls -r there", "Run ls -R there"],
    ["The field is userId", "The field is userID"],
    ["Edit Makefile.am first", "Edit makefile.am first"],
  ])("is not %j after %j", async (first, second) => {
    const acervo = await openWorkspace();
    for (const text of [first, second]) {
      expect((await acervo.memories.add({ text })).duplicate).toBeUndefined();
      expect((await acervo.as("bot").agents.remember({ text })).duplicate).toBeUndefined();
    }
    expect((await acervo.consolidate()).items).toEqual([]);
  });

  it.each([
    ["Kai uses PostgreSQL for 30 days, from 9 am.", "KAI USES POSTGRESQL FOR 30 DAYS, FROM 9 AM"],
    ["See https://Example.com/aBc.", "see HTTPS://example.com/aBc"],
    ["Write to Ana.Ruiz@Example.com", "write to ana.ruiz@example.com"],
  ])("is %j after %j", async (first, second) => {
    const acervo = await openWorkspace();
    const { ref } = await acervo.memories.add({ text: first });
    expect(await acervo.memories.add({ text: second })).toMatchObject({ ref, duplicate: true });
  });
});

describe("an edit of a memory", () => {
  it("is a conflict if a field that it began from has changed", async () => {
    const acervo = await openWorkspace();
    const { ref, text, tags } = await acervo.memories.add({ text: "Ninety.", tags: ["a"] });
    await acervo.memories.edit(ref, { text: "Eighty.", base: { text, relationships: [] } });
    const late = acervo.memories.edit(ref, { text, tags: ["b"], base: { text } });
    await expect(late).rejects.toMatchObject({ code: "conflict" });
    await acervo.memories.edit(ref, { tags: ["c"], base: { tags } });
    await expect(acervo.memories.edit(ref, { tags: [], base: { tags } })).rejects.toThrow(
      "changed",
    );
    expect(await acervo.show(ref)).toMatchObject({ text: "Eighty.", tags: ["c"] });
  });

  it.each([{ category: "../out" }, { links: ["memory:nosuch"] }, { observed: "never ever" }])(
    "saves no field beside %j",
    async (bad) => {
      const acervo = await openWorkspace();
      const { ref, path } = await acervo.memories.add({ text: "Ninety." });
      const before = readFile(acervo.dir, path);
      await expect(
        acervo.memories.edit(ref, { text: "Eighty.", tags: ["a"], ...bad }),
      ).rejects.toThrow();
      expect(readFile(acervo.dir, path)).toBe(before);
    },
  );

  it("can drop a title, which then follows the text", async () => {
    const acervo = await openWorkspace();
    const { ref } = await acervo.memories.add({ title: "Uses MySQL", text: "It is MySQL." });
    const edited = await acervo.memories.edit(ref, { title: null, text: "It is Postgres." });
    expect(edited.title).toBe("It is Postgres.");
    expect(edited.path + readFile(acervo.dir, edited.path)).not.toMatch(/mysql/i);
  });
});

it("refuses a correction whose old memory has moved, until it follows", async () => {
  const acervo = await openWorkspace();
  await acervo.brains.create("acme");
  const old = await acervo.memories.add({ text: "The rate is ninety." });
  const { ref } = await acervo
    .as("bot")
    .memories.add({ text: "The rate is eighty.", supersedes: old.ref });
  await acervo.move(old.ref, { brain: "acme" });
  await expect(acervo.memories.confirm(ref)).rejects.toThrow('moved to the brain "acme"');
  expect(await found(acervo, "rate")).toEqual([old.text]);
  await acervo.move(ref, { brain: "acme" });
  await acervo.memories.confirm(ref);
  expect(await found(acervo, "rate", { brains: ["acme"] })).toEqual(["The rate is eighty."]);
});

describe("replacing a fact", () => {
  async function withFact() {
    const acervo = await openWorkspace({ watch: false });
    const old = await acervo.facts.add({
      type: "fact",
      text: "The rate is ninety.",
      occurred: "2025-06-01",
      entities: [{ name: "Acme", type: "ORGANIZATION" }],
    });
    const replace = (fields, by = acervo) =>
      by.facts.add({ type: "fact", text: "The rate is eighty.", supersedes: old.ref, ...fields });
    return { acervo, old, replace };
  }

  it("keeps its entities, unless others are given", async () => {
    const { acervo, old, replace } = await withFact();
    const second = await replace({});
    expect(second.entities).toEqual(old.entities);
    expect((await acervo.entities.list()).items).toMatchObject([{ name: "Acme" }]);
    await replace({ text: "The rate is seventy.", supersedes: second.ref, entities: [] });
    expect((await acervo.entities.list()).items).toEqual([]);
  });

  it("refuses an earlier date from anyone, and takes the same one", async () => {
    const { acervo, old, replace } = await withFact();
    for (const by of [acervo, acervo.as("bot")])
      await expect(replace({ occurred: "2025-02-01" }, by)).rejects.toThrow(
        "holds from 2025-06-01",
      );
    expect((await acervo.facts.list()).items).toEqual([old]);
    expect((await replace({ occurred: "2025-06-01" })).status).toBe("accepted");
  });

  it.each(["a person", "an agent"])("by %s leaves it in force until a future date", async (who) => {
    const { acervo, old, replace } = await withFact();
    const next = await replace(
      { occurred: "2090-03-01" },
      who === "an agent" ? acervo.as("bot") : acervo,
    );
    if (who === "an agent") await acervo.facts.accept(next.ref);
    const told = async () => JSON.stringify(await acervo.as("other").context({}));
    expect(await acervo.show(old.ref)).toMatchObject({
      status: "accepted",
      supersededBy: next.ref,
    });
    expect(await found(acervo, "rate")).toEqual([old.text]);
    expect(await told()).toContain("ninety");
    expect(await told()).not.toContain("eighty");
    expect(await found(acervo, "rate", { asOf: "2090-02-27" })).toEqual([old.text]);
    expect(await found(acervo, "rate", { asOf: "2090-03-02" })).toEqual([next.text]);
    await expect(replace({ text: "The rate is sixty." })).rejects.toThrow(
      "already to be superseded",
    );

    vi.useFakeTimers({ toFake: ["Date"], now: new Date("2090-03-02T12:00:00Z") });
    onTestFinished(() => vi.useRealTimers());
    expect(await found(acervo, "rate")).toEqual([next.text]);
    expect(await told()).not.toContain("ninety");
    expect((await acervo.facts.list({ status: "superseded" })).items).toMatchObject([
      { ref: old.ref },
    ]);
  });

  it.each(["reverse", "forget"])("is called off by %s before that date", async (how) => {
    const { acervo, old, replace } = await withFact();
    const { ref } = await replace({ occurred: "2090-03-01" });
    await (how === "forget" ? acervo.forget(ref) : acervo.facts.reverse(ref));
    expect(await found(acervo, "rate", { asOf: "2091-01-01" })).toEqual([old.text]);
    expect((await acervo.show(old.ref)).supersededBy).toBeUndefined();
  });

  it("corrects at once what only speaks of the future", async () => {
    const acervo = await openWorkspace();
    const launch = (text, occurred, supersedes) =>
      acervo.facts.add({ type: "promise", text, occurred, supersedes });
    const { ref } = await launch("We launch in June.", "2090-06-01");
    await launch("We launch in May.", "2090-05-01", ref);
    expect(await found(acervo, "launch")).toEqual(["We launch in May."]);
  });
});

it("an edit of a lesson that changed meanwhile is a conflict", async () => {
  const person = await openWorkspace();
  await rejected(person);
  const [{ ref, text }] = (await person.lessons.list()).items;
  await person.lessons.edit(ref, { text: "When a build fails: read its log", base: { text } });
  const late = person.lessons.edit(ref, { text: "When in doubt: ask first", base: { text } });
  await expect(late).rejects.toMatchObject({ code: "conflict" });
  expect((await person.lessons.show(ref)).text).toBe("When a build fails: read its log");
});

it("a new date for a replacement moves the handover, and cannot come before the old record", async () => {
  const acervo = await openWorkspace();
  const { memories } = acervo;
  const fees = async (asOf?) =>
    (await acervo.search({ query: "fee", asOf })).hits.map(({ text }) => text);
  const old = await memories.add({ text: "fee one", observed: "2020-06-01" });
  const { ref } = await memories.add({
    text: "fee two",
    observed: "2099-06-01",
    supersedes: old.ref,
  });
  await expect(memories.edit(ref, { observed: "2020-02-01" })).rejects.toThrow("cannot be dated");
  expect((await memories.edit(ref, { observed: "2098-06-01" })).startsAt).toMatch(/^2098/);
  expect(await fees()).toEqual(["fee one"]);
  await memories.edit(ref, { observed: "2020-07-01" });
  expect([await fees(), await fees("2020-06-15")]).toEqual([["fee two"], ["fee one"]]);
  await expect(memories.edit(ref, { observed: "2099-06-01" })).rejects.toThrow("already replaced");
  await expect(memories.edit(old.ref, { observed: "2020-08-01" })).rejects.toThrow(
    "cannot be dated",
  );
});
