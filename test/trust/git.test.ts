import { describe, expect, it } from "vitest";
import { join } from "../admin/team/people.js";
import { commandLine } from "../support/cli.js";
import { onPostgres } from "../support/database.js";
import { startServer } from "../support/server.js";
import { git, readFile, writeFile } from "../support/workspace.js";

function added(dir) {
  git(dir, "init");
  git(dir, "add", "--all");
  return git(dir, "ls-files");
}

describe.skipIf(onPostgres)("git add --all", () => {
  it("leaves out a member's personal brain, also after a rename", async () => {
    const server = await startServer();
    await server.api.memories.add({ text: "Shared" });
    const ana = await join(server, "Ana");
    const { name } = await ana.brains.create("diary");
    await ana.brain(name).memories.add({ text: "Private" });
    expect(added(server.dir)).not.toMatch(/diary|private/);
    await ana.brains.rename(name, "journal");
    expect(added(server.dir)).not.toMatch(/journal|private/);
    expect(added(server.dir)).toContain("brains/default/memories/shared");
  });

  it("leaves out one that an earlier release made, once any command has run", async () => {
    const cli = commandLine();
    await cli.text(["remember", "Shared"]);
    writeFile(cli.dir, "brains/.gitignore", "*.tmp");
    writeFile(cli.dir, "brains/diary@ana/memories/private.md", "Private\n");
    await cli.text(["brains", "list"]);
    expect(added(cli.dir)).not.toContain("diary");
    expect(readFile(cli.dir, "brains/.gitignore")).toMatch(/^\*\.tmp\n/);
  });

  it("has doctor say how to stop tracking one that was committed", async () => {
    const cli = commandLine();
    await cli.text(["remember", "Shared"]);
    writeFile(cli.dir, "brains/diary@ana/memories/private.md", "Private\n");
    expect(added(cli.dir)).toContain("diary");
    git(cli.dir, "commit", "-m", "All");
    const check = async () =>
      (await cli.json(["doctor"])).checks.find(({ name }) => name === "git");
    const [, pattern] = /git rm -r --cached "(.*)"/.exec((await check()).fix);
    git(cli.dir, "rm", "-r", "--cached", pattern);
    expect(added(cli.dir)).not.toContain("diary");
    expect((await check()).state).toBe("ok");
  });
});
