import { cpSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { commandLine } from "../support/cli.js";
import { added, chat, transcript } from "../support/hooks.js";
import { git, openWorkspace, repository, tempFolder, writeFile } from "../support/workspace.js";

const SSH = "git@example.test:Acme/shop.git";
const HTTPS = "https://user:secret@example.test/acme/shop";

/** A repository in which an agent has left a memory with evidence, a lesson and a chat. */
async function worked(remote = SSH) {
  const project = repository("shop");
  writeFile(project, "db.md", "Billing runs on Postgres 16.\n");
  git(project, "add", ".");
  git(project, "commit", "-m", "Add");
  if (remote) git(project, "remote", "add", "origin", remote);
  const person = await openWorkspace();
  const { dir } = person;
  const agentIn = (folder) => openWorkspace({ dir, project: folder, agent: "claude-code" });
  const agent = await agentIn(project);
  const memory = await agent.memories.add({
    text: "We use Postgres.",
    evidence: ["file:db.md#L1"],
  });
  await person.review.decide({ accept: [memory.ref] });
  const run = await agent.runs.start({ title: "Fix the build" });
  await agent.runs.step(run.ref, { summary: "Build", error: "It hung" });
  await agent.lessons.add({ run: run.ref, text: "When the build hangs: clear the cache." });
  const transcript_path = transcript(project, "one", "Why is the zebra queue slow?");
  await chat(dir, project, "one", { transcript_path })("SessionEnd");
  async function knownIn(folder) {
    const there = await agentIn(folder);
    const { hits } = await there.search({ query: "Postgres" });
    return {
      evidence: hits.map((hit) => hit.evidence?.[0]?.state),
      lessons: (await there.lessons.list()).total,
      chats: (await there.history.list()).total,
    };
  }
  return { project, person, dir, agentIn, knownIn };
}

const ALL = { evidence: ["verified"], lessons: 1, chats: 1 };
const NONE = { evidence: [], lessons: 0, chats: 0 };

function cloneOf(project, remote, name = "copy", ...flags) {
  const folder = join(tempFolder(), name);
  git(project, "clone", ...flags, `file://${project}`, folder);
  if (remote) git(folder, "remote", "set-url", "origin", remote);
  return folder;
}

function moved(project, name = "renamed") {
  const folder = join(tempFolder(), name);
  renameSync(project, folder);
  return folder;
}

const questionsOf = async (person) => (await person.review.list({ type: "proposal" })).items;

describe("a project is known by its repository", () => {
  test.each([
    ["moved", SSH, moved],
    ["moved, with no remote", "", moved],
    ["cloned by https", SSH, (project) => cloneOf(project, HTTPS)],
    ["cloned from its folder", SSH, (project) => cloneOf(project)],
    [
      "moved to another disk, with no remote",
      "",
      (project) => {
        const folder = join(tempFolder(), "shop");
        cpSync(project, folder, { recursive: true });
        rmSync(project, { recursive: true });
        return folder;
      },
    ],
  ])("%s, it keeps its brain, lessons, history and evidence", async (_, remote, relocate) => {
    const { project, person, agentIn, knownIn } = await worked(remote);
    const folder = relocate(project);
    expect(await knownIn(folder)).toEqual(ALL);
    const saved = await (await agentIn(folder)).memories.add({ text: "Invoices go out monthly." });
    expect(saved.brain).toBe("shop");
    expect(await questionsOf(person)).toEqual([]);
  });

  test("a person is shown where it is now, and another repository at its old path gets nothing", async () => {
    const { project, person, knownIn, agentIn } = await worked();
    const folder = moved(project);
    await knownIn(folder);
    expect((await person.brains.show("shop")).projects).toEqual([folder]);
    expect((await person.doctor()).checks.filter(({ state }) => state !== "ok")).not.toContainEqual(
      expect.objectContaining({ detail: expect.stringContaining("is gone") }),
    );
    renameSync(repository(), project);
    expect(await knownIn(project)).toEqual(NONE);
    const saved = await (await agentIn(project)).memories.add({ text: "This is another client." });
    expect(saved.brain).toBe("shop-2");
    expect(await knownIn(folder)).toEqual(ALL);
    expect((await person.search({ query: "Postgres" })).hits[0].evidence[0].state).toBe("verified");
  });

  test.each([
    ["the first commit", (project) => cloneOf(project, "https://example.test/globex/shop")],
    ["the remote", (project) => cloneOf(project, HTTPS, "copy", "--depth=1")],
    [
      "the first commit and an upstream",
      (project) => {
        const folder = cloneOf(project, "https://example.test/globex/shop");
        git(folder, "remote", "add", "upstream", SSH);
        return folder;
      },
    ],
  ])("with only %s in common, it gets nothing until a person says so", async (_, copy) => {
    const { project, person, knownIn, agentIn } = await worked();
    const folder = copy(project);
    expect(await knownIn(folder)).toEqual(NONE);
    const own = await (await agentIn(folder)).memories.add({ text: "Invoices go out monthly." });
    const [{ ref, text }, another] = await questionsOf(person);
    expect([text.includes(folder), text.includes("secret"), another]).toEqual([
      true,
      false,
      undefined,
    ]);
    await expect((await agentIn(folder)).review.decide({ accept: [ref] })).rejects.toThrow(
      /person/,
    );

    await person.review.decide({ accept: [ref] });
    expect(await knownIn(folder)).toEqual(ALL);
    expect((await (await agentIn(project)).show(own.ref)).brain).toBe("copy");
    await person.review.undo(ref);
    expect(await knownIn(folder)).toEqual(NONE);
    await expect((await agentIn(project)).show(own.ref)).rejects.toThrow();

    await person.review.decide({ reject: [ref] });
    expect([await knownIn(folder), await questionsOf(person)]).toEqual([NONE, []]);
  });

  test("a clone that is given another origin, as a template's is, stops sharing", async () => {
    const { project, knownIn } = await worked();
    const folder = cloneOf(project, HTTPS);
    expect(await knownIn(folder)).toEqual(ALL);
    git(folder, "remote", "set-url", "origin", "https://example.test/globex/store");
    expect([await knownIn(folder), await knownIn(project)]).toEqual([NONE, ALL]);
  });

  test("the first copy of a template keeps its brain, and the next gets none of it", async () => {
    const { project, knownIn } = await worked();
    git(project, "remote", "set-url", "origin", "https://example.test/acme/own");
    expect([await knownIn(cloneOf(project, HTTPS)), await knownIn(project)]).toEqual([NONE, ALL]);
    const forks = [cloneOf(project, HTTPS), project];
    for (const folder of forks) git(folder, "remote", "rename", "origin", "upstream");
    git(project, "remote", "set-url", "upstream", HTTPS);
    expect([await knownIn(forks[0]), await knownIn(project)]).toEqual([NONE, ALL]);
  });

  test.each([0, 1])(
    "a remote that is renamed in clone %i first leaves one project",
    async (first) => {
      const { project, knownIn, person } = await worked();
      const both = [project, cloneOf(project, HTTPS)];
      await knownIn(both[1]);
      for (const folder of [both[first], both[1 - first]]) {
        git(folder, "remote", "set-url", "origin", "https://example.test/acme/store");
        for (const one of both) await knownIn(one);
        expect(await knownIn(project)).toEqual(ALL);
      }
      expect([await knownIn(both[1]), await questionsOf(person)]).toEqual([ALL, []]);
    },
  );

  test("a library inside two projects carries nothing between them, and moves with its own", async () => {
    const { project, knownIn, agentIn } = await worked();
    const [library, other] = [repository("lib"), repository("other")];
    for (const outer of [project, other]) git(outer, "clone", library, "lib");
    expect((await knownIn(join(project, "lib"))).evidence).toEqual(["verified"]);
    expect([await knownIn(join(other, "lib")), await knownIn(library)]).toEqual([NONE, NONE]);
    expect(
      (await (await agentIn(join(other, "lib"))).memories.add({ text: "Theirs." })).brain,
    ).not.toBe("shop");
    expect((await knownIn(join(moved(project), "lib"))).evidence).toEqual(["verified"]);
  });

  test("a clone inside its own repository, and seen first, is a project of its own", async () => {
    const project = repository();
    git(project, "clone", project, "copy");
    for (const [folder, verb] of [
      [project, "add"],
      [join(project, "copy"), "set-url"],
    ])
      git(folder, "remote", verb, "origin", SSH);
    const agent = await openWorkspace({ project: join(project, "copy"), agent: "codex" });
    expect((await agent.memories.add({ text: "It is a copy." })).brain).toBe("copy");
  });

  test("one that was seen before its first commit is not the next one at its path", async () => {
    const project = join(tempFolder(), "app");
    git(tempFolder(), "init", project);
    const { dir } = await openWorkspace();
    const agentIn = (folder) => openWorkspace({ dir, project: folder, agent: "codex" });
    await (await agentIn(project)).memories.add({ text: "We use Postgres." });
    git(project, "commit", "--allow-empty", "-m", "First");
    const folder = moved(project);
    renameSync(repository(), project);
    const found = async (one) =>
      (await (await agentIn(one)).search({ query: "Postgres" })).hits.length;
    expect([await found(project), await found(folder)]).toEqual([0, 1]);
  });

  test("chats below a folder that is set to never stay closed, whatever review is told", async () => {
    const { project, person, dir, knownIn } = await worked();
    const fork = cloneOf(project, "https://example.test/globex/shop");
    await person.brains.create("nda", { recall: "never" });
    await person.brains.link("nda", { folder: join(fork, "..") });
    await person.history.import(transcript(fork, "two", "The merger is secret."));
    const { failed } = await person.review.decide({ accept: [(await questionsOf(person))[0].ref] });
    expect(failed[0].error.message).toContain("never");
    expect([await knownIn(fork), await knownIn(project)]).toEqual([NONE, ALL]);
    expect((await (await openWorkspace({ dir, agent: "codex" })).history.list()).total).toBe(1);
  });

  test("accepting all that waits joins no projects", async () => {
    const { project, dir, knownIn } = await worked();
    const fork = cloneOf(project, "https://example.test/globex/shop");
    await knownIn(fork);
    const { stderr } = await commandLine().run(["review", "--accept-all", "--dir", dir]);
    expect([stderr, await knownIn(fork)]).toEqual([expect.stringContaining("still waits"), NONE]);
  });

  test("lessons and chats of a repository with no link follow it, once any status has seen it", async () => {
    const { project, person, dir, knownIn } = await worked();
    await person.brains.unlink("shop", { folder: project });
    await person.brains.unlink("default", { folder: project });
    rmSync(join(dir, ".projects"), { recursive: true });
    await (await openWorkspace({ dir })).status();
    expect(await knownIn(moved(project))).toMatchObject({ lessons: 1, chats: 1 });
  });

  test("a link that names only a path carries over, and so does one on a colleague's machine", async () => {
    const { project, dir, knownIn } = await worked();
    const forget = () => rmSync(join(dir, ".projects"), { recursive: true });
    const colleagues = cloneOf(project, HTTPS);
    forget();
    rmSync(join(dir, "repositories.jsonl"), { force: true });
    await (await openWorkspace({ dir })).brains.list();
    expect(await knownIn(moved(project))).toEqual(ALL);

    await (await openWorkspace({ dir, project: repository() })).brains.link("default");
    forget();
    expect((await knownIn(colleagues)).evidence).toEqual(["verified"]);
  });
});

test("in a monorepo, what was learned in a package is preferred there", async () => {
  const project = repository();
  for (const name of ["web", "api"]) writeFile(project, `packages/${name}/package.json`, "{}");
  mkdirSync(join(project, "packages/web/src"));
  const { dir } = await openWorkspace();
  const agentIn = (folder) =>
    openWorkspace({ dir, project: join(project, folder), agent: "codex" });
  const [root, web, api] = [
    await agentIn(""),
    await agentIn("packages/web/src"),
    await agentIn("packages/api"),
  ];
  await root.memories.add({ text: "Styles in packages/web come from Tailwind." });
  await api.memories.add({ text: "Tests run with Jest." });
  expect((await web.memories.add({ text: "Tests run with Vitest." })).package).toBe("packages/web");
  const brief = async (folder) =>
    added(await chat(dir, join(project, folder), "c", { agent: "codex" })("SessionStart"));

  expect(await brief("packages/api")).toMatch(
    /Jest[\s\S]*in packages\/web, unreviewed\) Tests run with Vitest/,
  );
  expect(await brief("packages/api")).not.toContain("Tailwind");
  expect(await brief("packages/web")).toMatch(/(?=[\s\S]*Tailwind)[\s\S]*Vitest[\s\S]*Jest/);
  expect(await brief("")).toContain("Tailwind");
  const first = async (agent) => (await agent.search({ query: "tests run" })).hits[0].text;
  expect([await first(api), await first(web)]).toEqual([
    "Tests run with Jest.",
    "Tests run with Vitest.",
  ]);
  expect((await api.search({ query: "Tailwind" })).hits).toMatchObject([
    { package: "packages/web" },
  ]);
});

test("what a client loads by itself is not injected again, until it leaves that file", async () => {
  const project = repository();
  const file = writeFile(
    project,
    "CLAUDE.md",
    "# Rules\n\n- Never push to **main**\n  on a Friday.\n",
  );
  const person = await openWorkspace({ project });
  await person.import(file);
  await person.memories.add({ text: "Push to main." });
  const told = async (agent) => {
    const send = chat(person.dir, project, "c", { agent });
    return (
      added(await send("SessionStart")) +
      added(await send("UserPromptSubmit", { prompt: "push on a Friday?" }))
    );
  };
  expect(await told("claude-code")).not.toContain("Friday");
  expect(await told("claude-code")).toContain("Push to main.");
  expect(await told("codex")).toContain("Friday");
  writeFile(project, "CLAUDE.md", "# Rules\n");
  expect(await told("claude-code")).toContain("Friday");
});
