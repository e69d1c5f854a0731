import { parse } from "node:path";
import type { Command } from "commander";
import { limits } from "../../limits.js";
import type { Define } from "../cli.js";
import { addListAndShow, addVerbs, defineMove, defineRemove } from "../item-commands.js";
import { readText, textOrStdin } from "../read-text.js";
import { renderChange } from "../render/items.js";
import { renderNoteTree } from "../render/note-tree.js";
import { oneWay, repeated, required } from "../values.js";

interface NoteOptions {
  title?: string;
  text?: string;
  file?: string;
  category?: string;
  tag?: string[];
}

type Optional = string | undefined;

const EXAMPLE = 'acervo notes add "Onboarding" --file onboarding.md';

function withNoteOptions(command: Command): Command {
  return command
    .argument("[text]", "its markdown, or - to read stdin")
    .option("--title <title>", "its title")
    .option("--text <text>", "its markdown, as an option")
    .option("--file <path>", "read its markdown from a file")
    .option("--tag <tag>", "a tag (repeatable)", repeated);
}

async function textOf(argument: Optional, { text, file }: NoteOptions): Promise<Optional> {
  const given = oneWay("The text", argument, text, file);
  if (given === undefined) return undefined;
  return (file === undefined ? textOrStdin : readText)(given, limits.noteBytes);
}

const add: Define = (command, cli) => {
  withNoteOptions(command.argument("[title]", "its title (default: the name of --file)"))
    .option("--category <a/b>", "the folder to keep it in")
    .action(
      cli.call(
        async (acervo, first: Optional, second: Optional, options: NoteOptions) => {
          const { file, category, tag: tags } = options;
          // Beside --title, a lone argument is the text.
          const isText = options.title !== undefined && second === undefined;
          const named = oneWay("The title", options.title, isText ? undefined : first);
          const fromFile = file && file !== "-" ? parse(file).name : undefined;
          const title = required(named ?? fromFile, "The title", EXAMPLE);
          let text = await textOf(isText ? first : second, options);
          if (text === undefined && !process.stdin.isTTY) {
            text = (await readText("-", limits.noteBytes)) || undefined;
          }
          return acervo.notes.add({
            title,
            text: required(text, "The text", EXAMPLE),
            category,
            tags,
          });
        },
        (note) => renderChange("Added", note),
      ),
    );
};

export const notes: Define = (command, cli) => {
  add(command.command("add").description("Add a note"), cli);
  addListAndShow(command, cli, "notes", "Bring yours in with `acervo import PATH`.");
  withNoteOptions(command.command("edit <ref>").description("Change a note")).action(
    cli.call(
      async (acervo, ref: string, argument: Optional, options: NoteOptions) => {
        const text = await textOf(argument, options);
        return acervo.notes.edit(ref, { title: options.title, text, tags: options.tag });
      },
      (note) => renderChange("Edited", note),
    ),
  );
  command
    .command("tree [folder]")
    .description("Show the notes in their folders")
    .action(
      cli.call((acervo, category: Optional) => acervo.notes.tree({ category }), renderNoteTree),
    );
  addVerbs(command, cli, [
    {
      name: "confirm",
      summary: "Confirm a note that an agent wrote",
      done: "Confirmed",
      run: (acervo, ref) => acervo.notes.confirm(ref),
    },
    {
      name: "reject",
      summary: "Turn down a note that an agent wrote",
      done: "Rejected",
      run: (acervo, ref) => acervo.notes.reject(ref),
    },
  ]);
  defineMove(
    command.command("move").description("Move a note, and mend the links to and from it"),
    cli,
    "notes",
  );
  defineRemove(
    command.command("remove").description("Remove a note for good"),
    cli,
    (acervo, ref, options) => acervo.notes.remove(ref, options),
  );
};
