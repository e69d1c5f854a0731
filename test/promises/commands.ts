import { Command } from "commander";
import { commandTable } from "../../src/doors/cli/command-table.js";

/** Every command of the table, with its arguments and options but nothing to run. */
export function definedCommands() {
  const cli = { call: () => () => {}, action: () => () => {} };
  const defined = Object.values(commandTable)
    .flat()
    .map(async ([name, , load]) => {
      const command = new Command(name);
      (await load())(command, cli);
      return command;
    });
  return Promise.all(defined);
}
