import type { Command } from "commander";
import type { Acervo } from "../../index.js";
import type { Cli } from "./cli.js";

// What brains and knowledge bases share.

export const PERSONAL = "for you alone, as a member's always are";

function people(given: string): "everyone" | string[] {
  const word = given.trim().toLowerCase();
  if (word === "everyone") return word;
  return word === "admins" ? [] : given.split(",").flatMap((name) => name.trim() || []);
}

export const withBrainOptions = (command: Command, recall: string) =>
  command
    .option("--description <text>", "what belongs in it")
    .option("--recall <recall>", recall)
    .option("--writers <names>", "who may write: everyone, admins, or members with commas", people)
    .option("--reviewers <names>", "who may review: everyone, admins, or members", people);

interface Deletable<Info> {
  show(name: string): Promise<Info>;
  delete(name: string): Promise<Info>;
}

/** `loss` words what goes, such as `the brain "acme" and its 3 entries`. */
export function defineDelete<Info extends object>(
  command: Command,
  cli: Cli,
  callsOf: (acervo: Acervo) => Deletable<Info>,
  loss: (info: Info) => string,
): void {
  command.option("-y, --yes", "do not ask first").action(
    cli.action((name: string, { yes }: { yes?: true }) =>
      cli.withWorkspace(async (acervo) => {
        const calls = callsOf(acervo);
        // An agent is not asked, since the SDK refuses it whatever it would answer.
        const asks = !yes && acervo.agent === undefined;
        if (asks && !(await cli.agrees(`delete ${loss(await calls.show(name))} for good`))) return;
        cli.output.print(await calls.delete(name), (info) => `Deleted ${loss(info)}.`);
      }),
    ),
  );
}
