import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { alikeNames, nameBlocks } from "../../../src/core/indexing/similar-names.js";
import { team } from "../../admin/team/privacy-team.js";
import { commandLine } from "../../support/cli.js";
import { listFiles, openWorkspace, readFile, writeFile } from "../../support/workspace.js";

const pairs = (names) =>
  names.flatMap((source, at) =>
    names.slice(at + 1).map((target) => ({ source, target, type: "KNOWS" })),
  );
const about = (acervo, category, name, more = {}) =>
  acervo.memories.add({ text: `About ${name}.`, category, entities: [{ name }], ...more });
const clique = (acervo, category, names) =>
  acervo.memories.add({ text: `${names} belong together.`, category, relationships: pairs(names) });

const FRUIT = ["Apple", "Pear", "Plum", "Fig"];
const TOOLS = ["Saw", "Drill", "Lathe", "Vice"];

const plantings = {
  async merge_aliases(acervo) {
    await about(acervo, "db", "Postgres");
    return about(acervo, "db", "PostgreSQL");
  },
  async discover_community(acervo) {
    for (const [at, name] of FRUIT.entries()) await about(acervo, `f${at}`, name);
    return clique(acervo, undefined, FRUIT);
  },
  async move_entity(acervo) {
    await clique(acervo, "fruit", FRUIT);
    const relationships = FRUIT.map((target) => ({ source: "Kiwi", target, type: "LIKE" }));
    return about(acervo, "tools", "Kiwi", { relationships });
  },
  async split_folder(acervo) {
    await clique(acervo, "shed", FRUIT);
    return clique(acervo, "shed", TOOLS);
  },
  async merge_duplicates(acervo) {
    await acervo.memories.add({ text: "Kai does not work on Fridays.", tags: ["kai"] });
    const more = { tags: ["week"], pin: true, evidence: ["https://example.com/rota"] };
    return acervo.memories.add({ text: "On Fridays, Kai doesn't work.", ...more });
  },
};

async function planted(kind) {
  const acervo = await openWorkspace();
  const pivot = await plantings[kind](acervo);
  const files = filesOf(acervo);
  const { items } = await acervo.consolidate();
  expect(items.map((item) => item.kind)).toEqual([kind]);
  return { acervo, pivot, files, ref: items[0].ref, proposal: items[0] };
}

function filesOf({ dir }) {
  const paths = listFiles(dir, "brains");
  return paths
    .filter((path) => /\.(md|yaml)$/.test(path) && !path.includes("proposals"))
    .map((path) => [path, readFile(dir, join("brains", path))]);
}

async function stateOf(acervo) {
  const { items } = await acervo.memories.list();
  return {
    memories: items.map(({ decisions, updated, ...rest }) => rest),
    entities: (await acervo.entities.list()).items,
    communities: (await acervo.communities.list()).items,
  };
}

async function accept(acervo, ref) {
  const { items, failed } = await acervo.proposals.apply({ accept: [ref] });
  expect(failed).toEqual([]);
  expect(items[0].status).toBe("applied");
}

const effects = {
  async merge_aliases(acervo) {
    expect(await acervo.entities.show("Postgres")).toMatchObject({ name: "PostgreSQL" });
  },
  async discover_community(acervo) {
    const { items } = await acervo.communities.list();
    expect(items.filter(({ kind }) => kind === "discovered")).toHaveLength(1);
  },
  async move_entity(acervo, pivot) {
    expect((await acervo.show(pivot.ref)).category).toBe("fruit");
    expect((await acervo.entities.show("Kiwi")).folder).toBe("fruit");
  },
  async split_folder(acervo) {
    const { items } = await acervo.memories.list();
    expect(items.map((item) => item.category).sort()).toEqual(["shed/apple", "shed/drill"]);
  },
  async merge_duplicates(acervo, pivot) {
    const merged = await acervo.show(pivot.ref);
    expect(merged.status).toBe("superseded");
    expect(await acervo.show(merged.supersededBy)).toMatchObject({
      tags: ["kai", "week"],
      pinned: true,
      evidence: [{ ref: "https://example.com/rota" }],
    });
  },
};

describe.each(Object.keys(plantings))("%s", (kind) => {
  test("is proposed once, takes effect when accepted, and is undone for good", async () => {
    const { acervo, pivot, files, ref, proposal } = await planted(kind);
    expect(filesOf(acervo)).toEqual(files);
    expect(proposal.confidence).toBeGreaterThan(0.5);
    expect(proposal.evidence[0].state).toBe("verified");
    expect(await acervo.consolidate()).toEqual({ items: [], total: 0, waiting: 1, withdrawn: 0 });
    expect((await acervo.review.list()).items.map((item) => item.ref)).toEqual([ref]);
    const before = await stateOf(acervo);

    await accept(acervo, ref);
    await acervo.sync({ rebuild: true });
    await effects[kind](acervo, pivot);
    await expect(acervo.as("bot").proposals.undo(ref)).rejects.toMatchObject({
      code: "not_permitted",
    });
    expect((await acervo.proposals.undo(ref)).status).toBe("undone");
    expect(await stateOf(acervo)).toEqual(before);
    expect((await acervo.consolidate()).total).toBe(0);
    await expect(acervo.proposals.undo(ref)).rejects.toMatchObject({ code: "conflict" });
  });

  test("does not come back once rejected", async () => {
    const { acervo, ref } = await planted(kind);
    await acervo.review.decide({ reject: [ref] });
    expect(await acervo.consolidate()).toEqual({ items: [], total: 0, waiting: 0, withdrawn: 0 });
  });

  test("is refused once what it rests on is gone, and withdrawn by the next run", async () => {
    const { acervo, pivot, ref } = await planted(kind);
    await acervo.forget(pivot.ref);
    const files = filesOf(acervo);
    const { failed } = await acervo.review.decide({ accept: [ref] });
    expect(failed[0].error).toMatchObject({
      code: "conflict",
      message: expect.stringContaining("overtaken"),
    });
    const next = await acervo.as("bot").consolidate();
    expect(next).toMatchObject({ total: 0, waiting: 0, withdrawn: 1 });
    expect((await acervo.review.list()).items).toEqual([]);
    expect(filesOf(acervo)).toEqual(files);
  });
});

test.each([
  ["merge_aliases", (acervo) => acervo.entities.unmerge("Postgres")],
  ["move_entity", (acervo, pivot) => acervo.move(pivot.ref, { category: "else" })],
  ["split_folder", (acervo, pivot) => acervo.move(pivot.ref, { category: "else" })],
  [
    "merge_duplicates",
    async (acervo, pivot) =>
      acervo.memories.edit((await acervo.show(pivot.ref)).supersededBy, { tags: ["new"] }),
  ],
])("an undo of %s that a later change overtook is refused", async (kind, change) => {
  const { acervo, pivot, ref } = await planted(kind);
  await accept(acervo, ref);
  await change(acervo, pivot);
  const files = filesOf(acervo);
  await expect(acervo.proposals.undo(ref)).rejects.toMatchObject({ code: "conflict" });
  expect(filesOf(acervo)).toEqual(files);
  expect((await acervo.proposals.show(ref)).status).toBe("applied");
});

test("files that link to each other move together, and write over nothing", async () => {
  const acervo = await openWorkspace();
  const add = (title, text, names) =>
    acervo.memories.add({ title, text, category: "shed", relationships: pairs(names) });
  const nameOf = ({ path }) => path.split("/").at(-1);
  const first = await add("Fruit", "Nothing yet.", FRUIT);
  const tools = await add("Tools", `See [fruit](${nameOf(first)}).`, TOOLS);
  const fruit = await acervo.memories.edit(first.ref, { text: `See [tools](${nameOf(tools)}).` });
  const citing = await acervo.facts.add({ text: "Ripe.", type: "fact", evidence: [fruit.ref] });
  writeFile(
    acervo.dir,
    `brains/default/memories/shed/drill/${nameOf(tools)}`,
    "---\nid: own\n---\nMine.\n",
  );
  await acervo.sync();
  const [{ ref }] = (await acervo.consolidate()).items;

  await accept(acervo, ref);
  expect((await acervo.show(tools.ref)).text).toBe(`See [fruit](../apple/${nameOf(fruit)}).`);
  expect((await acervo.links(fruit.ref)).outgoing.map((link) => link.ref)).toEqual([tools.ref]);
  expect((await acervo.show(citing.ref)).evidence[0].state).toBe("verified");
  await acervo.proposals.undo(ref);
  for (const { ref, path, text } of [fruit, tools])
    expect(await acervo.show(ref)).toMatchObject({ path, text });
  expect((await acervo.show(citing.ref)).evidence[0].state).toBe("verified");
  expect((await acervo.show("memory:own")).text).toBe("Mine.");
});

test("an overtaken split makes way for a fresh one", async () => {
  const { acervo, pivot, ref } = await planted("split_folder");
  await acervo.forget(pivot.ref);
  await clique(acervo, "shed", TOOLS);
  const [fresh] = (await acervo.consolidate()).items;
  expect(fresh.ref).not.toBe(ref);
  await accept(acervo, fresh.ref);
});

test("a folder that was split can be split again once it has filled up", async () => {
  const { acervo, ref } = await planted("split_folder");
  await accept(acervo, ref);
  await clique(acervo, "shed", ["Oak", "Elm", "Ash", "Yew"]);
  await clique(acervo, "shed", ["Red", "Blue", "Pink", "Grey"]);
  expect((await acervo.consolidate()).items).toMatchObject([{ kind: "split_folder" }]);
});

test("a proposal that still holds waits on, even if it would not be made today", async () => {
  const { acervo, ref } = await planted("merge_aliases");
  await about(acervo, "db", "Postgres", { text: "Postgres is now the commoner name." });
  const again = await acervo.as("bot").consolidate();
  expect(again).toMatchObject({ total: 0, waiting: 1, withdrawn: 0 });
  await accept(acervo, ref);
});

test("a member consolidates where she may write, and withdraws only where she may review", async () => {
  const { ada, ana } = await team();
  await ada.brains.create("locked", { writers: [], reviewers: [] });
  await ada.brains.create("open", { writers: ["ana"], reviewers: [] });
  await plantings.merge_aliases(ada.brain("locked"));
  const pivot = await plantings.merge_aliases(ada.brain("open"));
  expect((await ana.consolidate()).items).toMatchObject([{ brain: "open" }]);
  await expect(ana.brain("locked").consolidate()).rejects.toMatchObject({ code: "not_permitted" });
  await ada.forget(pivot.ref);
  expect(await ana.consolidate()).toMatchObject({ waiting: 1, withdrawn: 0 });
  expect(await ada.consolidate()).toMatchObject({ waiting: 0, withdrawn: 1 });
});

test("records that differ in a number, a negation or a name are not duplicates", async () => {
  const acervo = await openWorkspace();
  const texts = ["Kai owes Ana 5", "Kai owes Ana -5", "Kai owes Ana 50", "Kai owes Ana $5"];
  texts.push("Ana owes Kai 5", "Kai never owes Ana 5", "Kai owes Eva 5", "Use plan A", "Use plan");
  for (const text of texts) await acervo.memories.add({ text });
  for (const title of ["Acme's database", "Globex's database"])
    await acervo.memories.add({ title, text: "Postgres" });
  expect((await acervo.consolidate()).items).toEqual([]);
});

test("an agent's removal cannot be undone", async () => {
  const acervo = await openWorkspace();
  const { ref } = await acervo.as("bot").forget((await about(acervo, "a", "Kai")).ref);
  await accept(acervo, ref);
  await expect(acervo.proposals.undo(ref)).rejects.toMatchObject({
    message: expect.stringContaining("for good"),
  });
});

test("the command line proposes, applies and undoes", async () => {
  const { acervo, ref } = await planted("merge_aliases");
  const cli = commandLine();
  const text = (...args) => cli.text(["--dir", acervo.dir, ...args]);
  expect(await text("consolidate")).toContain("1 earlier proposal still waits");
  expect(await text("proposals", "apply", "--accept", ref)).toContain("applied");
  expect(await text("proposals", "undo", ref)).toContain('Merge "Postgres" into "PostgreSQL"');
});

describe("names", () => {
  test.each([
    ["Postgres", "PostgreSQL", true],
    ["Acme", "Acme, Inc.", true],
    ["Node.js", "NodeJS", true],
    ["Kubernetes", "Kuberentes", true],
    ["AWS", "Amazon Web Services", true],
    ["Server 1", "Server 2", false],
    ["Python 3.11", "Python 31.1", false],
    ["Java", "JavaScript", false],
    ["C", "C++", false],
    ["Austria", "Australia", false],
    ["Graph", "GraphQL", false],
  ])("%s and %s are alike: %s", (a, b, alike) => {
    expect(alikeNames(a, b) > 0).toBe(alike);
    if (alike) expect(nameBlocks(a).some((key) => nameBlocks(b).includes(key))).toBe(true);
  });

  test("alike names share a block, whichever comes first", () => {
    const ending = fc.constantFrom("", "s", "es", "js", " Inc", "ql", "db", " 1", "-1", "e", "er");
    const property = fc.property(fc.stringMatching(/^[a-z ]{1,12}$/), ending, ending, (s, x, y) => {
      const [a, b] = [s + x, s + y];
      expect(alikeNames(a, b)).toBe(alikeNames(b, a));
      const shares = nameBlocks(a).some((key) => nameBlocks(b).includes(key));
      expect(shares || alikeNames(a, b) === 0).toBe(true);
    });
    fc.assert(property, { seed: 7, numRuns: 500 });
  });
});
