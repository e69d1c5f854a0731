import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { git, openWorkspace, readFile, tempFolder, writeFile } from "../support/workspace.js";

const texts = async (list) => (await list.list()).items.map(({ text }) => text.trim()).sort();
const doctorSays = async (acervo) => JSON.stringify((await acervo.doctor()).checks);

function commit({ dir }) {
  git(dir, "add", "-A");
  git(dir, "commit", "-m", "Work");
}

/** Lets two clones work apart, then merges the second into the first, which stays open. */
async function merged(start, work) {
  const ours = await openWorkspace();
  const made = await start(ours);
  git(ours.dir, "init");
  commit(ours);
  const dir = join(tempFolder(), "clone");
  git(ours.dir, "clone", ".", dir);
  const theirs = await openWorkspace({ dir });
  for (const [side, acervo] of Object.entries({ ours, theirs })) {
    await work(acervo, side, made);
    commit(acervo);
  }
  git(ours.dir, "fetch", dir);
  try {
    git(ours.dir, "merge", "--no-edit", "FETCH_HEAD");
  } catch (error) {
    if (!error.stdout.includes("CONFLICT")) throw error;
  }
  const conflicts = git(ours.dir, "diff", "--name-only", "--diff-filter=U").split("\n");
  return { acervo: ours, made, conflicts: conflicts.filter(Boolean) };
}

function takeTheirs({ dir }, path) {
  git(dir, "checkout", "--theirs", path);
}

describe("a git merge of two copies", () => {
  it("keeps what each added", async () => {
    const { acervo, conflicts } = await merged(
      (first) => first.memories.add({ text: "Shared." }),
      async (copy, side) => {
        await copy.memories.add({ text: `By ${side}.` });
        await copy.notes.add({ title: side, text: `Note by ${side}.` });
      },
    );
    expect(conflicts).toEqual([]);
    expect(await texts(acervo.memories)).toEqual(["By ours.", "By theirs.", "Shared."]);
    expect(await texts(acervo.notes)).toEqual(["Note by ours.", "Note by theirs."]);
    expect(await doctorSays(acervo)).toContain("Every file was read cleanly");
  });

  it("keeps both memories that the two made under one title", async () => {
    const { acervo, conflicts } = await merged(
      (first) => first.memories.add({ text: "Shared." }),
      (copy, side) => copy.memories.add({ title: "Daily", text: `By ${side}.` }),
    );
    expect(conflicts).toEqual([]);
    expect(await texts(acervo.memories)).toEqual(["By ours.", "By theirs.", "Shared."]);
  });

  it("names the note that each made under one title", async () => {
    const { acervo, conflicts } = await merged(
      (first) => first.memories.add({ text: "Shared." }),
      (copy, side) => copy.notes.add({ title: "Daily", text: `By ${side}.` }),
    );
    expect(conflicts).toEqual(["brains/default/notes/daily.md"]);
    expect(await doctorSays(acervo)).toMatch(/daily.md: [^"]*conflict markers/);
  });

  it("puts nothing in force that the two decided differently, until a person chooses", async () => {
    const { acervo, made, conflicts } = await merged(
      (first) => first.as("bot").memories.add({ text: "Deploys are on Friday." }),
      (copy, side, { ref }) => copy.memories[side === "ours" ? "reject" : "confirm"](ref),
    );
    const found = async () => (await acervo.search({ query: "deploys" })).hits;
    expect(conflicts).toEqual([made.path]);
    expect(await doctorSays(acervo)).toMatch(new RegExp(`${made.path}: [^"]*conflict markers`));
    expect(await found()).toEqual([]);
    takeTheirs(acervo, made.path);
    expect(await found()).toMatchObject([{ ref: made.ref }]);
  });

  it.each(["memories", "notes"])("names %s whose text has conflict markers", async (list) => {
    const { acervo, made, conflicts } = await merged(
      (first) => first[list].add({ title: "Rate", text: "The rate is unknown." }),
      ({ dir }, side, { path }) =>
        writeFile(dir, path, readFile(dir, path).replace("unknown", side)),
    );
    expect(conflicts).toEqual([made.path]);
    expect(await doctorSays(acervo)).toMatch(new RegExp(`${made.path}: [^"]*conflict markers`));
    takeTheirs(acervo, made.path);
    expect(await texts(acervo[list])).toEqual(["The rate is theirs."]);
    expect(await doctorSays(acervo)).toContain("Every file was read cleanly");
  });

  it("takes no example of conflict markers in a code block for a conflict", async () => {
    const acervo = await openWorkspace();
    await acervo.notes.add({ title: "Git", text: "```\n<<<<<<< a\n1\n=======\n2\n>>>>>>> b\n```" });
    expect(await doctorSays(acervo)).toContain("Every file was read cleanly");
  });

  it("hides a brain whose brain.yaml has conflict markers, and says why", async () => {
    const { acervo, conflicts } = await merged(
      (first) => first.memories.add({ text: "Shared." }),
      (copy, side) => copy.brains.edit("default", { description: side }),
    );
    expect(conflicts).toEqual(["brains/default/brain.yaml"]);
    expect(await doctorSays(acervo)).toMatch(/brain.yaml: [^"]*conflict markers/);
    expect(await texts(acervo.as("bot").memories)).toEqual([]);
    await expect(acervo.brains.edit("default", { description: "x" })).rejects.toThrow("markers");
    takeTheirs(acervo, conflicts[0]);
    expect(await texts(acervo.as("bot").memories)).toEqual(["Shared."]);
  });

  it("names the line of conflict markers in acervo.yaml, and leaves the file alone", async () => {
    const { acervo } = await merged(
      (first) => first.memories.add({ text: "Shared." }),
      (copy, side) => copy.config.set("chat.model", side),
    );
    const before = readFile(acervo.dir, "acervo.yaml");
    const message = /acervo.yaml cannot be read at line \d+: it holds git conflict markers/;
    await expect(acervo.search({ query: "shared" })).rejects.toThrow(message);
    await expect(acervo.config.set("chat.model", "x")).rejects.toThrow(message);
    expect(readFile(acervo.dir, "acervo.yaml")).toBe(before);
    takeTheirs(acervo, "acervo.yaml");
    expect((await acervo.search({ query: "shared" })).hits).toHaveLength(1);
  });
});
