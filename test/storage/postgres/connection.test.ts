import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { commandLine } from "../../support/cli.js";
import { databaseEnv } from "../../support/database.js";

test("a client that is connected to a database writes there, or nowhere", async () => {
  const cli = commandLine();
  const { command } = await cli.json(["connect", "codex"]);
  const remember = (env) =>
    spawnSync(command[0], ["remember", "Billing runs on Postgres."], {
      cwd: cli.cwd,
      env: { HOME: cli.home, ...env },
      encoding: "utf8",
    });
  expect(remember({})).toMatchObject({ status: 3, stderr: expect.stringContaining("is not set") });
  expect(remember(databaseEnv(cli.dir)).status).toBe(0);
  expect((await cli.json(["review"])).items).toMatchObject([{ author: "agent:codex" }]);
  const { stdout } = await cli.run(["doctor", "--json"]);
  expect(JSON.parse(stdout).checks.find(({ name }) => name.startsWith("codex")).detail).toMatch(
    /offers \d\d? tools/,
  );
});
