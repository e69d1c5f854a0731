import type { Command } from "commander";
import type { BrainInfo, BrainInput } from "../../../index.js";
import { defineDelete, PERSONAL, withBrainOptions } from "../brain-options.js";
import type { Define } from "../cli.js";
import { defineMoves } from "../move-commands.js";
import { count } from "../render/layout.js";
import { renderBrain, renderBrains } from "../render/workspace.js";
import { oneWay, required } from "../values.js";

type Optional = string | undefined;

const after = (done: string) => (brain: BrainInfo) => `${done}\n\n${renderBrain(brain)}`;

const withSettings = (command: Command) =>
  withBrainOptions(command, "always (in every search), normal, or never (stored only)");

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
    .option("--personal", PERSONAL)
    .action(
      cli.call(
        (acervo, name: string, settings: BrainInput) => acervo.brains.create(name, settings),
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
      (acervo, name: Optional, settings: BrainInput) => acervo.brains.edit(named(name), settings),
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
  defineDelete(
    command.command("delete <name>").description("Delete a brain and its contents for good"),
    cli,
    (acervo) => acervo.brains,
    ({ name, entries, stored }: BrainInfo) =>
      `the brain "${name}" and all that it holds (${count(stored, "entry", "entries")}, ${entries} in force)`,
  );
  defineMoves(command, cli);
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
