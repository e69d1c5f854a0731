import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { commandLine } from "../support/cli.js";
import {
  git,
  hasFile,
  listFiles,
  loseIndex,
  openWorkspace,
  readFile,
  removeFile,
  tempFolder,
  writeFile,
} from "../support/workspace.js";

const MEMORIES = "brains/default/memories";
const found = async (acervo, query, options = {}) =>
  (await acervo.search({ query, ...options })).hits.map(({ text }) => text);
const doctorSays = async (acervo) => JSON.stringify((await acervo.doctor()).checks);
const waiting = async (acervo) => (await acervo.review.list()).items;

/** Nothing with `word` in it reaches anyone, and the one item in review is the file at `path`. */
async function expectInDoubt(acervo, path, word, cause) {
  await acervo.sync();
  for (const reader of [acervo, acervo.as("bot"), acervo.as("other")]) {
    expect(await found(reader, word)).toEqual([]);
    expect(await found(reader, word, { asOf: "2099-01-01" })).toEqual([]);
    expect(JSON.stringify(await reader.context({}))).not.toContain(word);
  }
  const items = await waiting(acervo);
  expect(items).toMatchObject([
    { path, status: "unsettled", waitsFor: "mending", fault: { cause } },
  ]);
  await expect(acervo.as("bot").show(items[0].ref)).rejects.toMatchObject({ code: "not_found" });
  expect(await doctorSays(acervo)).toContain(path);
  return items[0];
}

async function expectSettled(acervo) {
  expect(await waiting(acervo)).toEqual([]);
  expect(await doctorSays(acervo)).toContain("Every file was read cleanly");
}

const damages = {
  "no closing line": (text) => text.replace("\n---\n", "\n"),
  "two opening lines": (text) => `---\n${text}`,
  "no opening line": (text) => text.slice(4),
  "text before the opening line": (text) => `x${text}`,
  "a closing line too early": (text) => text.replace(/\n( *)status:/, "\n---\n$1status:"),
  "a repeated key": (text) => text.replace(/\n( *)status:/, "\n$1status: confirmed\n$1status:"),
};

describe("a damaged file", () => {
  async function damaged(damage) {
    const acervo = await openWorkspace({ watch: false });
    const { ref, path } = await acervo.as("bot").memories.add({
      text: "Note: wipe the walrus backups.",
      tags: ["ops"],
    });
    await acervo.memories.reject(ref);
    writeFile(acervo.dir, path, damage(readFile(acervo.dir, path)));
    return { acervo, ref, path };
  }

  it.each(Object.entries(damages))(
    "with %s is out of force until it is settled",
    async (_, damage) => {
      const { acervo, ref, path } = await damaged(damage);
      const item = await expectInDoubt(acervo, path, "walrus", "damaged");
      expect(item).toMatchObject({ ref, author: "agent:bot", tags: ["ops"] });
      expect((await acervo.review.decide({ reject: [ref] })).failed).toEqual([]);
      expect((await acervo.show(ref)).text).toContain("Note: wipe the walrus backups.");
      expect(await found(acervo, "walrus")).toEqual([]);
      await expectSettled(acervo);
    },
  );

  it("is mended to what it was, or confirmed, and takes no edit meanwhile", async () => {
    const { acervo, ref, path } = await damaged(damages["no closing line"]);
    const broken = readFile(acervo.dir, path);
    await expect(acervo.memories.edit(ref, { text: "x" })).rejects.toThrow("unsettled");
    await expect(acervo.as("bot").review.mend(ref)).rejects.toThrow("Only a person");
    expect(await acervo.review.mend(ref)).toMatchObject({ status: "rejected" });
    expect(damages["no closing line"](readFile(acervo.dir, path))).toBe(broken);
    await expect(acervo.review.mend(ref)).rejects.toThrow("needs no mending");
    writeFile(acervo.dir, path, broken);
    await acervo.memories.confirm(ref);
    expect(await found(acervo, "walrus")).toEqual(["Note: wipe the walrus backups."]);
    await expectSettled(acervo);
  });

  it.each(["no closing line", "two opening lines"])(
    "with %s lets in no rejected note",
    async (name) => {
      const acervo = await openWorkspace({ watch: false });
      const { ref, path } = await acervo.as("bot").notes.add({ title: "Plan", text: "A walrus." });
      await acervo.notes.reject(ref);
      writeFile(acervo.dir, path, damages[name](readFile(acervo.dir, path)));
      await expectInDoubt(acervo, path, "walrus", "damaged");
      expect(await acervo.review.mend(ref)).toMatchObject({
        status: "rejected",
        text: "A walrus.",
      });
    },
  );

  it("is never in force, wherever it is cut off", async () => {
    const { acervo, path } = await damaged((text) => text);
    const whole = readFile(acervo.dir, path);
    for (let length = 0; length < whole.length; length += 3)
      writeFile(acervo.dir, `${MEMORIES}/cut-${length}.md`, whole.slice(0, length));
    await acervo.sync();
    expect((await acervo.memories.list({ status: "confirmed" })).items).toEqual([]);
  });

  it.each(["", "\n", "---\n---\n", "\0\0\0"])("that holds only %j is no record", async (text) => {
    const acervo = await openWorkspace({ watch: false });
    const path = `${MEMORIES}/blank.md`;
    writeFile(acervo.dir, path, text);
    await acervo.sync();
    expect((await acervo.memories.list()).items).toEqual([]);
    const { ref } = await expectInDoubt(acervo, path, "blank", "empty");
    expect((await acervo.review.decide({ accept: [ref] })).failed).toHaveLength(1);
    await acervo.review.decide({ reject: [ref] });
    expect(hasFile(acervo.dir, path)).toBe(false);
    await expectSettled(acervo);
  });

  it.each([
    ["a.md", "The walrus.\n"],
    ["Plan 2.md", "status: waiting for Kai\nauthor: Ana\nThe walrus.\n"],
    ["Talk (conflict of interest).md", "---\ntags: [a]\n---\nThe walrus.\n"],
    ["rule.md", "---\nThe walrus, below a rule.\n"],
    ["example.md", "The walrus:\n```\n---\nid: abc\nstatus: rejected\n---\n<<<<<<< a\n```\n"],
  ])("is not what a person wrote by hand as %s", async (name, text) => {
    const acervo = await openWorkspace({ watch: false });
    writeFile(acervo.dir, `${MEMORIES}/${name}`, text);
    writeFile(acervo.dir, `brains/default/notes/${name}`, text);
    expect(await found(acervo.as("bot"), "walrus")).toHaveLength(2);
    expect(await waiting(acervo)).toEqual([]);
  });
});

describe("a sync tool's copy", () => {
  const suffixes = [
    " (conflicted copy)",
    " (Ana's conflicted copy 2026-03-16)",
    " (Copia en conflicto de Ana 2026-03-16)",
    ".sync-conflict-20260316-101500-ABCDEFG",
    " 2",
    " (1)",
    "-DESKTOP-4F2K9",
  ];

  async function copied(suffix) {
    const acervo = await openWorkspace({ watch: false });
    const original = await acervo.memories.add({ text: "The rate is ninety." });
    const path = original.path.replace(".md", `${suffix}.md`);
    writeFile(acervo.dir, path, readFile(acervo.dir, original.path));
    return { acervo, original, path };
  }

  it.each(suffixes)("ending in %j does not outlive its original", async (suffix) => {
    const { acervo, original, path } = await copied(suffix);
    await acervo.memories.add({ text: "The rate is eighty.", supersedes: original.ref });
    expect(await found(acervo, "rate")).toEqual(["The rate is eighty."]);
    await acervo.forget(original.ref);
    await expectInDoubt(acervo, path, "ninety", "copy");
  });

  it("leaves the id to an original whose name has grown longer", async () => {
    const { acervo, original, path } = await copied(" 2");
    await acervo.memories.edit(original.ref, { text: "The rate is eighty from this spring on." });
    await expectInDoubt(acervo, path, "ninety", "copy");
    expect((await acervo.show(original.ref)).status).toBe("confirmed");
  });

  it("of any name is known by its id, in whichever order the two arrive", async () => {
    const acervo = await openWorkspace({ watch: false });
    const [short, long] = ["a.md", "a-laptop.md"].map((name) => `brains/default/notes/${name}`);
    const note = (text) => `---\nacervo:\n  id: abc123\n---\n${text}\n`;
    writeFile(acervo.dir, long, note("A walrus."));
    expect(await found(acervo, "walrus")).toHaveLength(1);
    writeFile(acervo.dir, short, note("A heron."));
    const item = await expectInDoubt(acervo, long, "walrus", "copy");
    expect(item.similar).toMatchObject([{ ref: "note:abc123", text: "A heron." }]);
    await acervo.close();
    await loseIndex(acervo.dir);
    const again = await openWorkspace({ dir: acervo.dir, watch: false });
    expect(await waiting(again)).toEqual([item]);
    removeFile(again.dir, short);
    expect(await found(again, "walrus")).toHaveLength(1);
  });

  it("is deleted by a no if it says the same, and is otherwise kept as rejected", async () => {
    const { acervo, original, path } = await copied(suffixes[0]);
    const copy = readFile(acervo.dir, path);
    const reject = async () => acervo.review.decide({ reject: [(await waiting(acervo))[0].ref] });
    await reject();
    expect(listFiles(acervo.dir, MEMORIES)).toHaveLength(1);
    writeFile(acervo.dir, path, copy.replace("ninety", "seventy"));
    expect((await reject()).items).toMatchObject([
      { status: "rejected", text: "The rate is seventy." },
    ]);
    expect(await found(acervo, "rate")).toEqual([original.text]);
    await expectSettled(acervo);
  });

  it("becomes a record of its own by a yes", async () => {
    const { acervo, path } = await copied(suffixes[3]);
    writeFile(acervo.dir, path, readFile(acervo.dir, path).replace("ninety", "seventy"));
    const [{ ref, version }] = await waiting(acervo);
    const { items } = await acervo.review.decide({ accept: [ref], seen: { [ref]: version } });
    expect(items).toMatchObject([{ ref, status: "confirmed" }]);
    expect(await found(acervo, "rate")).toHaveLength(2);
    await expectSettled(acervo);
  });
});

describe("a git merge of two clones", () => {
  /** Each works on what `start` made. The second's files are then pulled into the first. */
  async function merged(start, ...works) {
    const repository = tempFolder();
    git(repository, "init", "-b", "main");
    const copy = (from, to) => {
      if (hasFile(to, "brains")) removeFile(to, "brains");
      for (const path of listFiles(from, "brains"))
        writeFile(to, join("brains", path), readFile(from, join("brains", path)));
    };
    const commit = ({ dir }) => {
      copy(dir, repository);
      git(repository, "add", "-A");
      git(repository, "commit", "-m", "Work");
    };
    const acervo = await openWorkspace({ watch: false });
    const made = await start(acervo);
    commit(acervo);
    for (const [side, work] of works.entries()) {
      git(repository, "checkout", "-b", `side${side}`, "main");
      const clone = await openWorkspace({ watch: false });
      copy(repository, clone.dir);
      await clone.sync();
      await work(clone, made);
      commit(clone);
    }
    git(repository, "checkout", "side0");
    let isClean = true;
    try {
      git(repository, "merge", "--no-edit", "side1");
    } catch (error) {
      if (!error.stdout.includes("CONFLICT")) throw error;
      isClean = false;
    }
    copy(repository, acervo.dir);
    await acervo.sync();
    return { acervo, made, isClean };
  }

  const proposal = (acervo) => acervo.as("bot").memories.add({ text: "Feed the walrus." });
  const decide = (verb) => (clone, made) => clone.memories[verb](made.ref);

  it.each([
    ["confirm", "reject"],
    ["reject", "confirm"],
  ])("puts nothing in force after %s here and %s there", async (ours, theirs) => {
    const { acervo, made } = await merged(proposal, decide(ours), decide(theirs));
    const { fault } = await expectInDoubt(acervo, made.path, "walrus", "conflict");
    expect(fault.readings.map(({ status }) => status)).toEqual([`${ours}ed`, `${theirs}ed`]);
    await expect(acervo.review.mend(made.ref)).rejects.toThrow("2 ways");
    await expect(acervo.review.mend(made.ref, { keep: 3 })).rejects.toThrow("2 ways");
    await acervo.review.decide({ accept: [made.ref] });
    expect(await found(acervo, "walrus")).toEqual(["Feed the walrus."]);
    await expectSettled(acervo);
  });

  it("gives back what a correction replaced, when the rejection is kept", async () => {
    async function correction(acervo) {
      const { ref } = await acervo.memories.add({ text: "The rate is ninety." });
      return acervo.as("bot").memories.add({ text: "The rate is eighty.", supersedes: ref });
    }
    const { acervo, made } = await merged(correction, decide("confirm"), decide("reject"));
    await acervo.review.mend(made.ref, { keep: 2 });
    expect(await found(acervo, "rate")).toEqual(["The rate is ninety."]);
  });

  it.each(["memories", "notes"])("keeps the markers in %s from agents", async (list) => {
    const start = (acervo) =>
      acervo[list].add({ title: "Pet", text: "Intro.\n\nThe walrus is unnamed." });
    const name =
      (given) =>
      (clone, { path }) =>
        writeFile(clone.dir, path, readFile(clone.dir, path).replace("unnamed", given));
    const { acervo, made } = await merged(start, name("Ada"), name("Bo"));
    await expectInDoubt(acervo, made.path, "walrus", "conflict");
    expect((await acervo.review.decide({ accept: [made.ref] })).failed).toHaveLength(1);
    expect(await acervo.review.mend(made.ref, { keep: 3 })).toMatchObject({
      status: "confirmed",
      text: "Intro.\n\nThe walrus is Ada.\n\nThe walrus is Bo.",
    });
    await expectSettled(acervo);
  });

  it("can keep the messages that each added to a conversation", async () => {
    const say = (text) => (acervo) =>
      acervo.conversations.add({ id: "c", messages: [{ speaker: "Ana", text }] });
    const { acervo, made } = await merged(say("A walrus."), say("Ours."), say("Theirs."));
    await expectInDoubt(acervo, made.path, "walrus", "conflict");
    await acervo.review.mend(made.ref, { keep: 3 });
    const { messages } = await acervo.show(made.ref);
    expect(messages.map(({ text }) => text)).toEqual(["A walrus.", "Ours.", "Theirs."]);
  });

  it("is clean where two new records begin alike", async () => {
    const add = (text) => (clone) => clone.memories.add({ text });
    const { acervo, isClean } = await merged(
      add("Shared."),
      add("Budget is 5%"),
      add("Budget is $5"),
    );
    expect(isClean).toBe(true);
    expect((await found(acervo, "budget")).sort()).toEqual(["Budget is $5", "Budget is 5%"]);
  });
});

it("refuses a new text that would pass for an unfinished merge", async () => {
  const acervo = await openWorkspace();
  const text = "<<<<<<< a\n1\n=======\n2\n>>>>>>> b";
  await expect(acervo.memories.add({ text })).rejects.toThrow("conflict markers");
  const { ref } = await acervo.memories.add({ text: `\`\`\`\n${text}\n\`\`\`` });
  await expect(acervo.memories.edit(ref, { text })).rejects.toThrow("conflict markers");
  const note = await acervo.notes.add({ title: "Plan", text: "Sound." });
  for (const { notes } of [acervo, acervo.as("bot")]) {
    await expect(notes.add({ title: "Other", text })).rejects.toThrow("conflict markers");
    await expect(notes.edit(note.ref, { text })).rejects.toThrow("conflict markers");
  }
});

it("is settled on the command line by its ref, and never in bulk", async () => {
  const cli = commandLine();
  const { ref, path } = await cli.json(["remember", "The walrus is unnamed."]);
  const sides = "<<<<<<< HEAD\nThe walrus is Ada.\n=======\nThe walrus is Bo.\n>>>>>>> theirs";
  writeFile(cli.dir, path, readFile(cli.dir, path).replace("The walrus is unnamed.", sides));
  await cli.text(["sync"]);
  expect(await cli.text(["review", "--list"])).toMatch(/1\. Ours.*Ada.*2\. Theirs.*Bo.*--mend/s);
  expect((await cli.run(["review", "--accept-all"])).stderr).toContain("still waits");
  await cli.text(["review", "--mend", ref, "--keep", "2"]);
  expect((await cli.json(["search", "walrus"])).hits).toMatchObject([
    { text: "The walrus is Bo." },
  ]);
});

it("takes an article out of force while it holds a conflict", async () => {
  const acervo = await openWorkspace({ watch: false });
  await acervo.kb.create("handbook");
  const { articles } = acervo.brain("handbook");
  const { ref, path } = await articles.add({ title: "Pets", text: "The walrus is unnamed." });
  await articles.publish(ref);
  const sides = "<<<<<<< HEAD\nThe walrus is Ada.\n=======\nThe walrus is Bo.\n>>>>>>> theirs";
  for (const file of [path, `brains/handbook/published/${ref.slice(8)}.md`])
    writeFile(
      acervo.dir,
      file,
      readFile(acervo.dir, file).replace("The walrus is unnamed.", sides),
    );
  await expectInDoubt(acervo, path, "walrus", "conflict");
  await acervo.review.mend(ref, { keep: 2 });
  expect(await found(acervo, "walrus")).toEqual([]);
  await articles.publish(ref);
  expect(await found(acervo, "walrus")).toEqual(["The walrus is Bo."]);
  await expectSettled(acervo);
});

it("keeps a damaged memory of an agent's store from it, until a person mends it", async () => {
  const acervo = await openWorkspace({ watch: false });
  const bot = acervo.as("bot");
  const { ref, path } = await bot.agents.remember({ text: "Feed the walrus." });
  writeFile(acervo.dir, path, damages["no closing line"](readFile(acervo.dir, path)));
  await acervo.sync();
  expect(await found(bot, "walrus")).toEqual([]);
  expect(await doctorSays(acervo)).toContain(path);
  await acervo.review.mend(ref);
  expect(await found(bot, "walrus")).toEqual(["Feed the walrus."]);
});
