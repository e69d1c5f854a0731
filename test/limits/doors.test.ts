import { expect, test } from "vitest";
import { limits } from "../../src/limits.js";
import { commandLine } from "../support/cli.js";
import { startServer } from "../support/server.js";
import { memoryCap } from "./capped.js";
import { commands } from "./doors/commands.js";
import { requests, slowRequests } from "./doors/requests.js";
import { limitOf, stating } from "./stating.js";

test.each(Object.keys(commands))("a command keeps to %s under a cap on memory", async (name) => {
  const { env, expectKept } = memoryCap();
  const limit = limits[limitOf(name)];
  expect(await commands[name]({ cli: commandLine(), env, limit })).toMatch(stating(name));
  // The same text can take twice the room in UTF-16.
  expectKept(2 * limit);
});

async function expectServerToKeep(cases) {
  const { env, expectKept } = memoryCap();
  const server = await startServer({ env });
  for (const [name, attempt] of Object.entries(cases)) {
    const told = await attempt({ server, limit: limits[limitOf(name)] });
    expect.soft(told, name).toMatch(stating(name));
  }
  expect(await server.stop(), server.stderr()).toBe(0);
  expectKept();
}

test("the server keeps to its limits under a cap on memory", () => expectServerToKeep(requests));

test("the server refuses to send a brain of too many files", { timeout: 300_000 }, ({ skip }) => {
  skip(process.env.ACERVO_CI_FULL !== "1", "Making the files is slow: set ACERVO_CI_FULL=1.");
  return expectServerToKeep(slowRequests);
});
