import { Argument, Command, CommanderError, Option } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { type AcervoError, type ErrorCode, toAcervoError } from "../../errors.js";
import { Cli, type GlobalOptions } from "./cli.js";
import { commandNames, commandTable } from "./command-table.js";
import type { Shell } from "./completion/scripts.js";
import { markDashedText } from "./dashed-text.js";
import { Output, type Streams } from "./output.js";
import { invalid, repeated } from "./values.js";

const exitCodes: Record<ErrorCode, number> = {
  unexpected: 1,
  invalid_input: 2,
  configuration: 3,
  conflict: 4,
  not_permitted: 5,
  not_found: 6,
};

const EXAMPLES = `
Examples:
  acervo remember "Kai prefers to meet on Fridays"
  acervo import ~/notes
  acervo search "when does Kai like to meet?"
  acervo review

Exit codes: 0 done, 1 unexpected failure, 2 invalid input, 3 configuration,
4 conflict, 5 not permitted, 6 not found.`;

const COMPLETION_EXAMPLES = `
Examples:
  acervo completion bash > ~/.local/share/bash-completion/completions/acervo
  acervo completion zsh > "$fpath[1]/_acervo"
  acervo completion fish > ~/.config/fish/completions/acervo.fish`;

/** Runs one command line, and returns its exit code. */
export async function run(argv: string[], streams: Streams): Promise<number> {
  const options = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
  const isHook = namesHook(options);
  const output = new Output(streams, options.includes("--json") && !isHook);
  try {
    const failure = await dispatch(argv.map(markDashedText), output);
    return failure ? exitCodes[failure] : 0;
  } catch (thrown) {
    const error = toAcervoError(thrown);
    output.fail(error);
    // A client takes 2 as an order to erase the user's prompt, and shows any other failure.
    return isHook ? 0 : exitCodes[error.code];
  }
}

/** Works on a line that does not parse too, as when an unset variable leaves `--dir hook`. */
function namesHook(words: string[]): boolean {
  const isValue = (at: number) =>
    ["--dir", "--brain", "--as", "--user-id", "--connection"].includes(words[at - 1] ?? "");
  const named = words.find((word, at) => commandNames.includes(word) && !isValue(at));
  return named === undefined ? words.includes("hook") : named === "hook";
}

async function dispatch(argv: string[], output: Output): Promise<ErrorCode | undefined> {
  let help = "";
  const collect = (text: string) => {
    help += text;
  };
  const program = createProgram().configureOutput({
    writeOut: collect,
    writeErr: collect,
    outputError: () => {},
  });
  const cli = new Cli(output, () => program.opts<GlobalOptions>());
  program.hook("preAction", async (_, command) => {
    if (cli.userId !== undefined && ["serve", "migrate", "init"].includes(command.name())) {
      throw invalid(
        `\`acervo ${command.name()}\` is for the whole workspace.`,
        "Leave out --user-id.",
      );
    }
    // Those two are told their folder, and stay silent where the client is not connected.
    if (["hook", "mcp"].includes(command.name()) || (await cli.bind(process.cwd()))) return;
    throw invalid(
      `${cli.client} is not connected in this folder.`,
      "A person can run `acervo connect` here.",
    );
  });
  addCommands(program, cli);
  addCompletion(program, cli);
  program
    .command("help [command...]")
    .description("Show the help of a command")
    .action(async (names: string[]) => {
      const [first] = names;
      // With --help, an unknown command would get the help of the whole program.
      const isUnknown = first && !program.commands.some((command) => command.name() === first);
      await dispatch(isUnknown ? [first] : [...names, "--help"], output);
    });
  try {
    await program.parseAsync(argv.length > 0 ? argv : ["--help"], { from: "user" });
    return cli.failure;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) throw usageError(error, program);
    const key = error.code === "commander.version" ? "version" : "help";
    output.print({ [key]: help.trimEnd() }, () => help.trimEnd());
    return undefined;
  }
}

function createProgram(): Command {
  return new Command("acervo")
    .description("Long-term memory for AI agents, kept as markdown that you control.")
    .option("--dir <path>", "the workspace (default: ACERVO_DIR, nearest acervo.yaml, ~/.acervo)")
    .option("--brain <name>", "the brain (repeatable on search)", repeated)
    .option("--as <agent>", "act as that agent, not as the person (or ACERVO_AGENT)")
    .option("--user-id <id>", "confine the command to one user of your application")
    .option("--json", "print one JSON value on stdout")
    .addOption(new Option("--connection <folder>").hideHelp())
    .version(manifest.version, "-V, --version", "show the version")
    .helpOption("-h, --help", "show this help")
    .helpCommand(false)
    .configureHelp({ showGlobalOptions: true })
    .addHelpText("after", EXAMPLES)
    .exitOverride();
}

/** Each command is an empty shell until it is named, and only then is its module loaded. */
function addCommands(program: Command, cli: Cli): void {
  for (const [group, entries] of Object.entries(commandTable)) {
    for (const [name, summary, load] of entries) {
      const command = program.command(name).description(summary).helpGroup(`${group}:`);
      program.hook("preSubcommand", async (_, named) => {
        if (named === command) (await load())(command, cli);
      });
    }
  }
}

function addCompletion(program: Command, cli: Cli): void {
  program
    .command("completion")
    .description("Print a script that completes commands in a shell")
    .addArgument(new Argument("<shell>", "the shell").choices(["bash", "zsh", "fish"]))
    .addHelpText("after", COMPLETION_EXAMPLES)
    .action(async (shell: Shell) => {
      for (const [name, , load] of Object.values(commandTable).flat()) {
        const command = program.commands.find((each) => each.name() === name);
        if (command) (await load())(command, cli);
      }
      const { completionScript } = await import("./completion/scripts.js");
      const script = completionScript(shell, program);
      cli.output.print({ script }, () => script);
    });
}

/** A word too many is an option without its dashes, as in `review accept`, or unquoted text. */
function adviceOnExcess({ args, options, registeredArguments }: Command): string {
  const word = registeredArguments.length === 0 ? args[0] : undefined;
  const meant = word && options.find(({ long }) => long === `--${word}`);
  return meant ? `Did you mean ${meant.long}?` : "Put quotes around text that has spaces.";
}

function usageError(error: CommanderError, program: Command): AcervoError {
  let command = program;
  const names = [program.name()];
  for (;;) {
    const { args } = command;
    const next = command.commands.find((child) => child.name() === args[0]);
    if (!next) break;
    command = next;
    names.push(next.name());
  }
  const path = names.join(" ");
  const hint = `Run \`${path} --help\` to see how to use it.`;
  if (error.code === "commander.help") {
    const verbs = command.commands.map((child) => child.name()).join(", ");
    return invalid(`\`${path}\` needs a command: ${verbs}.`, hint);
  }
  const [cause = "", suggestion = ""] = error.message.replace(/^error: /, "").split(/\n\((?=Did)/);
  const sentence = `${cause.charAt(0).toUpperCase()}${cause.slice(1).replace(/\.$/, "")}.`;
  const advice =
    error.code === "commander.excessArguments"
      ? adviceOnExcess(command)
      : suggestion.replace(/\)$/, "");
  return invalid(sentence.replaceAll("\0", ""), `${advice} ${hint}`.trim());
}
