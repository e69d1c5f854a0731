import type { Define } from "../cli.js";
import {
  type DocumentOptions,
  documentFields,
  newDocumentFields,
  withDocumentOptions,
  withNewDocumentOptions,
} from "../document-options.js";
import {
  addListAndShow,
  addVerbs,
  defineMove,
  defineRemove,
  sourceVerbs,
} from "../item-commands.js";
import { renderChange } from "../render/items.js";
import { renderNoteTree } from "../render/note-tree.js";
import { addVersionVerbs } from "../version-commands.js";

type Optional = string | undefined;

const EXAMPLE = 'acervo notes add "Onboarding" --file onboarding.md';

export const notes: Define = (command, cli) => {
  withNewDocumentOptions(command.command("add").description("Add a note")).action(
    cli.call(
      async (acervo, first: Optional, second: Optional, options: DocumentOptions) =>
        acervo.notes.add(await newDocumentFields([first, second], options, EXAMPLE)),
      (note) => renderChange("Added", note),
    ),
  );
  addListAndShow(command, cli, "notes", "Bring yours in with `acervo import PATH`.");
  withDocumentOptions(command.command("edit <ref>").description("Change a note")).action(
    cli.call(
      (acervo, ref: string, text: Optional, options: DocumentOptions) =>
        cli.changing(acervo, ref, async () =>
          acervo.notes.edit(ref, await documentFields(text, options)),
        ),
      (note) => renderChange("Edited", note),
    ),
  );
  command
    .command("tree [category]")
    .description("Show the notes in their folders")
    .action(
      cli.call((acervo, category: Optional) => acervo.notes.tree({ category }), renderNoteTree),
    );
  addVersionVerbs(command, cli, "notes");
  addVerbs(command, cli, "notes", sourceVerbs("a note"));
  defineMove(
    command.command("move").description("Move a note, and mend the links to and from it"),
    cli,
    "notes",
  );
  defineRemove(command.command("remove").description("Remove a note for good"), cli, "notes");
};
