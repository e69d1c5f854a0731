import { realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { team } from "../../calls/remote/team.js";
import { openWorkspace, repository, tempFolder, writeFile } from "../../support/workspace.js";

/** The memories in force, each with its evidence. */
async function cited(acervo) {
  const { items } = await acervo.memories.list({ status: "confirmed" });
  const shown = await Promise.all(items.map(({ ref }) => acervo.show(ref)));
  return Object.fromEntries(
    shown.map(({ text, evidence }) => [text, evidence.map(({ ref, state }) => `${ref} ${state}`)]),
  );
}

const fact = (type, text) =>
  `---\nname: a-fact\ndescription: Worth knowing\nmetadata:\n  type: ${type}\n---\n\n${text}\n`;

test.each(["CLAUDE.md", "AGENTS.md", "GEMINI.md", ".cursorrules", ".cursor/rules/style.mdc"])(
  "each instruction in %s cites its lines, and is imported once",
  async (name) => {
    const project = repository("shop");
    const acervo = await openWorkspace({ project });
    const text = "<!--\nA remark\n-->\n# Style\n- Use tabs\n  - Always\n\nBe brief\n";
    const file = writeFile(project, name, text.replaceAll("\n", "\r\n"));
    expect(await acervo.import(file)).toMatchObject({ imported: 2, brain: "shop", unit: "memory" });
    expect(await acervo.import(file)).toMatchObject({ imported: 0, unchanged: 2 });
    expect(await cited(acervo)).toEqual({
      "Style: Use tabs\n  - Always": [`file:${name}#L5-6 verified`],
      "Style: Be brief": [`file:${name}#L8 verified`],
    });
  },
);

test("what two files say is one memory that cites both, and follows its lines", async () => {
  const project = repository();
  const acervo = await openWorkspace({ project });
  await acervo.import(writeFile(project, "CLAUDE.md", "Use tabs always"));
  await acervo.import(writeFile(project, "AGENTS.md", "Use tabs always"));
  await acervo.import(writeFile(project, "AGENTS.md", "\nUse tabs\nalways"));
  expect(await cited(acervo)).toEqual({
    "Use tabs always": ["file:CLAUDE.md#L1 verified", "file:AGENTS.md#L2-3 verified"],
  });
});

test("Cursor's folder of rules keeps when each applies, and a deleted rule goes stale", async () => {
  const project = repository("shop");
  const acervo = await openWorkspace({ project: repository("blog") });
  const rules = join(project, ".cursor/rules");
  const rule = (name, globs, always, text) =>
    writeFile(
      rules,
      name,
      `---\ndescription: Releases\nglobs: ${globs}\nalwaysApply: ${always}\n---\n${text}`,
    );
  rule("all.mdc", "*.md", true, "Be brief");
  rule("web/ts.mdc", "**/*.ts,*.tsx", false, "- No any");
  const asked = rule("ship.mdc", "", false, "Tag first");
  writeFile(rules, "README.md", "About these");
  expect(await acervo.import(rules)).toMatchObject({
    imported: 3,
    brain: "shop",
    format: "Cursor rules",
    skipped: [{ path: "README.md" }],
  });
  expect(await acervo.import(asked)).toMatchObject({ imported: 0, unchanged: 1, warnings: [] });
  expect(await cited(acervo.brain("shop"))).toEqual({
    "Be brief": ["file:.cursor/rules/all.mdc#L6 verified"],
    "In `**/*.ts,*.tsx`: No any": ["file:.cursor/rules/web/ts.mdc#L6 verified"],
    "Releases: Tag first": ["file:.cursor/rules/ship.mdc#L6 verified"],
  });

  rmSync(asked);
  rmSync(join(rules, "all.mdc"));
  rule("moved.mdc", "", true, "Be brief");
  rule("web/ts.mdc", "", true, "<<<<<<< HEAD\nA\n=======\nB\n>>>>>>> theirs\n");
  expect((await acervo.import(rules)).skipped[0].reason).toContain("conflict markers");
  expect(Object.keys(await cited(acervo.brain("shop")))).toHaveLength(3);
  rmSync(join(rules, "web/ts.mdc"));
  await acervo.import(rules);
  expect(await cited(acervo.brain("shop"))).toEqual({
    "Be brief": ["file:.cursor/rules/moved.mdc#L6 verified"],
  });
});

test("Claude Code's memory goes to the caller's project, a memory for each fact", async () => {
  const acervo = await openWorkspace({ project: repository("shop") });
  const folder = join(realpathSync(tempFolder()), ".claude/projects/-home-shop/memory");
  const index = writeFile(folder, "MEMORY.md", "- [Tests](tests.md) - how to test");
  const tests = "Use a real database.\n\n**Why:** mocks hid a fault.";
  writeFile(folder, "tests.md", fact("feedback", tests));
  const freeze = writeFile(folder, "freeze.md", fact("project", "No merges in May."));
  writeFile(folder, "old.md", "# Build\n- It needs Node 20");
  expect(await acervo.import(folder)).toMatchObject({ imported: 3, brain: "shop", skipped: [] });
  expect(await acervo.import(folder)).toMatchObject({ imported: 0, unchanged: 3 });
  expect(await acervo.import(freeze)).toMatchObject({ unchanged: 1, format: "Claude Code memory" });
  await expect(acervo.import(index)).rejects.toThrow(/only the index/);
  rmSync(freeze);
  await acervo.import(folder);
  const place = `file:${folder.replaceAll("\\", "/")}`;
  expect(await cited(acervo)).toEqual({
    [tests]: [`${place}/tests.md#L8-10 verified`],
    "Build: It needs Node 20": [`${place}/old.md#L2 verified`],
  });
  const { items } = await acervo.memories.list({ kind: "preference" });
  expect(items).toMatchObject([{ text: tests, title: "Worth knowing", category: "claude-memory" }]);
});

test("a folder of notes with a MEMORY.md or a rule in it stays notes", async () => {
  const acervo = await openWorkspace();
  const folder = tempFolder();
  writeFile(folder, "MEMORY.md", "About memory");
  writeFile(folder, "plan.md", "Ship it");
  expect(await acervo.import(folder)).toMatchObject({ imported: 2, format: "files" });
  writeFile(folder, "style.mdc", "Use tabs");
  expect(await acervo.import(folder)).toMatchObject({ unchanged: 2, format: "files" });
});

test("in a remote brain, Claude Code's memory follows its folder and cites no path", async () => {
  const { server, device } = await team();
  await server.api.brains.create("acme");
  const folder = join(tempFolder(), "memory");
  writeFile(folder, "MEMORY.md", "- [A](a.md)");
  writeFile(folder, "a.md", fact("user", "Ana knows Go."));
  const gone = writeFile(folder, "b.md", fact("user", "Ana is new."));
  await device.brain("acme").import(folder);
  rmSync(gone);
  await device.brain("acme").import(folder);
  expect(await cited(server.api.brain("acme"))).toEqual({ "Ana knows Go.": [] });
});
