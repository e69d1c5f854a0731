import type { Command } from "commander";
import type { Acervo, BrainInfo, BrainInput, PushOptions } from "../../index.js";
import type { Cli, Define } from "../cli.js";
import { count } from "../render/layout.js";
import { renderBrain, renderBrains } from "../render/workspace.js";
import { invalid, oneWay, required } from "../values.js";

type Settings = Omit<BrainInput, "name">;
type Optional = string | undefined;

const after = (done: string) => (brain: BrainInfo) => `${done}\n\n${renderBrain(brain)}`;

function people(given: string): "everyone" | string[] {
  const word = given.trim().toLowerCase();
  if (word === "everyone") return word;
  return word === "admins" ? [] : given.split(",").flatMap((name) => name.trim() || []);
}

function withSettings(command: Command): Command {
  return command
    .option("--description <text>", "what belongs in it")
    .option("--recall <recall>", "always (in every search), normal, or never (stored only)")
    .option("--writers <names>", "who may write: everyone, admins, or members with commas", people)
    .option("--reviewers <names>", "who may review: everyone, admins, or members", people);
}

async function deleteBrain(acervo: Acervo, cli: Cli, name: string, yes: boolean): Promise<void> {
  // An agent is not asked, since the SDK refuses it whatever it would answer.
  if (!yes && acervo.agent === undefined) {
    const { entries } = await acervo.brains.show(name);
    const loss = `the brain "${name}" and its ${count(entries, "entry", "entries")} for good`;
    if (!cli.interactive) {
      throw invalid(`This would delete ${loss}, so it needs --yes.`, "Add --yes if you are sure.");
    }
    const { confirm } = await import("../prompts.js");
    if (!(await confirm(`Delete ${loss}?`))) {
      cli.output.print({}, () => "Nothing was deleted.");
      return;
    }
  }
  cli.output.print(
    await acervo.brains.delete(name),
    (brain) =>
      `Deleted the brain ${brain.name} and its ${count(brain.entries, "entry", "entries")}.`,
  );
}

const moveVerbs = [
  ["push", "Move a brain to a team server"],
  ["pull", "Move a brain from a team server to this device"],
] as const;

const linkVerbs = [
  ["link", "Let a project folder draw on a brain", "Linked."],
  ["unlink", "Undo that link", "Unlinked."],
] as const;

const trustVerbs = [
  ["trust", "Let an agent's memories take effect at once in a brain", "Trusted."],
  ["distrust", "Make an agent's memories wait for review again", "No longer trusted."],
] as const;

export const brains: Define = (command, cli) => {
  const named = (name: Optional) => required(name ?? cli.brain, "The brain's name", "default");
  withSettings(command.command("create <name>").description("Create a brain"))
    .option("--personal", "for you alone, as a member's brains always are")
    .action(
      cli.call(
        (acervo, name: string, settings: Settings) => acervo.brains.create(name, settings),
        after("Created."),
      ),
    );
  command
    .command("list")
    .description("List brains")
    .action(cli.call((acervo) => acervo.brains.list(), renderBrains));
  command
    .command("show [name]")
    .description("Show a brain")
    .action(cli.call((acervo, name: Optional) => acervo.brains.show(named(name)), renderBrain));
  withSettings(command.command("edit [name]").description("Change a brain's settings")).action(
    cli.call(
      (acervo, name: Optional, settings: Settings) => acervo.brains.edit(named(name), settings),
      after("Edited."),
    ),
  );
  command
    .command("rename <name> <new-name>")
    .description("Rename a brain")
    .action(
      cli.call(
        (acervo, name: string, to: string) => acervo.brains.rename(name, to),
        after("Renamed."),
      ),
    );
  command
    .command("delete <name>")
    .description("Delete a brain and its contents for good")
    .option("-y, --yes", "do not ask first")
    .action(
      cli.action((name: string, { yes = false }: { yes?: boolean }) =>
        cli.withWorkspace((acervo) => deleteBrain(acervo, cli, name, yes)),
      ),
    );
  for (const [verb, summary] of moveVerbs) {
    const moving = command
      .command(`${verb} <name>`)
      .description(summary)
      .argument("[remote]", "the server (default: the only one)")
      .option("--remote <name>", "the same, as an option")
      .option("--keep", "copy it, and leave the source")
      .option("--to <name>", "its name where it goes")
      .action(
        cli.call(
          (acervo, name: string, remote: Optional, options: PushOptions) =>
            acervo.brains[verb](name, {
              ...options,
              remote: oneWay("The remote", remote, options.remote),
            }),
          ({ name, files, kept }) =>
            `${kept ? "Copied" : "Moved"} ${count(files, "file")} to the brain ${name}.`,
        ),
      );
    if (verb === "push") moving.option("--personal", "keep it yours alone there, as a member's is");
  }
  for (const [verb, summary, done] of linkVerbs) {
    command
      .command(`${verb} [name]`)
      .description(summary)
      .argument("[folder]", "the project's folder (default: the current one)")
      .option("--folder <path>", "the same, as an option")
      .action(
        cli.call(
          (acervo, name: Optional, folder: Optional, options: { folder?: string }) =>
            acervo.brains[verb](named(name), {
              folder: oneWay("The folder", folder, options.folder),
            }),
          after(done),
        ),
      );
  }
  for (const [verb, summary, done] of trustVerbs) {
    command
      .command(`${verb} <agent>`)
      .description(summary)
      .argument("[brain]", "the brain (default: --brain, or the one that writes go to)")
      .action(
        cli.call(
          (acervo, agent: string, brain: Optional) =>
            acervo.brains[verb](agent, { brain: oneWay("The brain", brain, cli.brain) }),
          after(done),
        ),
      );
  }
};
