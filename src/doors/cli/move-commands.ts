import type { Command } from "commander";
import { AcervoError } from "../../errors.js";
import type { Acervo, MovedBrain, PushOptions } from "../../index.js";
import type { Cli } from "./cli.js";
import { count } from "./render/layout.js";
import { askAboutEvidence, askAboutSecrets, withSecretsOption } from "./transfer-questions.js";
import { oneWay } from "./values.js";

const moveVerbs = [
  ["push", "Move a brain to a team server"],
  ["pull", "Move a brain from a team server to this device"],
] as const;

type Verb = (typeof moveVerbs)[number][0];

const renderMoved = ({ name, files, kept }: MovedBrain) =>
  `${kept ? "Copied" : "Moved"} ${count(files, "file")} to the brain ${name}.`;

/** A bare name means this device first, so a pull's source is named with its remote. */
async function onServer(acervo: Acervo, name: string, remote: string | undefined) {
  if (name.includes("/")) return name;
  return `${remote ?? (await acervo.remote.list()).items[0]?.name}/${name}`;
}

/** The options with the person's answers. Undefined if they left. */
async function answered(cli: Cli, acervo: Acervo, verb: Verb, name: string, given: PushOptions) {
  const brain = acervo.brain(verb === "push" ? name : await onServer(acervo, name, given.remote));
  try {
    const asks = !given.keep && !given.breakEvidence;
    const breakEvidence = asks ? await askAboutEvidence(cli, brain) : given.breakEvidence;
    if (asks && breakEvidence === undefined) return undefined;
    const choices =
      verb === "push" ? await askAboutSecrets(cli, brain, { ...given, moves: !given.keep }) : {};
    return choices && { ...given, ...choices, breakEvidence };
  } catch (error) {
    // The move itself says that there is no such brain, or finishes one that was cut off.
    if (error instanceof AcervoError && error.code === "not_found") return given;
    throw error;
  }
}

export function defineMoves(command: Command, cli: Cli): void {
  for (const [verb, summary] of moveVerbs) {
    const moving = command
      .command(`${verb} <name>`)
      .description(summary)
      .argument("[remote]", "the server (default: the only one)")
      .option("--remote <name>", "the same, as an option")
      .option("--keep", "copy it, and leave the source")
      .option("--to <name>", "its name where it goes")
      .option("--break-evidence", "move it even if it cites, or is cited by, a brain that stays")
      .action(
        cli.action((name: string, named: string | undefined, options: PushOptions) =>
          cli.withWorkspace(async (acervo) => {
            const given = { ...options, remote: oneWay("The remote", named, options.remote) };
            const chosen = cli.interactive ? await answered(cli, acervo, verb, name, given) : given;
            if (chosen) cli.output.print(await acervo.brains[verb](name, chosen), renderMoved);
          }),
        ),
      );
    if (verb === "pull") continue;
    withSecretsOption(moving.option("--personal", "keep it yours alone there, as a member's is"));
  }
}
