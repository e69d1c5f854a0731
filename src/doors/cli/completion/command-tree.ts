import type { Command } from "commander";

export interface Word {
  word: string;
  description: string;
}

/** What may be typed after the commands in `path`, such as "acervo notes". */
export interface Level {
  path: string;
  /** Its commands, or the choices of its first argument. */
  words: Word[];
  options: Word[];
  /** The options whose next word is their value, and so never a command. */
  valued: string[];
}

/** The options of the first level are global, and the others do not repeat them. */
export function levelsOf(command: Command, path = command.name()): Level[] {
  const help = command.createHelp();
  const children = help.visibleCommands(command);
  const choices = command.registeredArguments[0]?.argChoices ?? [];
  const options = help
    .visibleOptions(command)
    .filter(({ long }) => long !== "--help" || !command.parent);
  const level = {
    path,
    words: [
      ...children.map((child) => ({ word: child.name(), description: child.description() })),
      ...choices.map((word) => ({ word, description: "" })),
    ],
    options: options.flatMap(({ long, description }) => (long ? { word: long, description } : [])),
    valued: options
      .filter(({ required }) => required)
      .flatMap(({ short, long }) => [short, long].filter((flag) => flag !== undefined)),
  };
  return [level, ...children.flatMap((child) => levelsOf(child, `${path} ${child.name()}`))];
}
