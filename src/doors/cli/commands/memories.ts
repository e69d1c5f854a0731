import { memoryChanges, memoryInput } from "../../../calls/sdk/record-schemas.js";
import type { MemoryChanges } from "../../../index.js";
import { limits } from "../../../limits.js";
import type { Define } from "../cli.js";
import { addListAndShow, addVerbs, defineMove, defineRemove } from "../item-commands.js";
import { textOrStdin } from "../read-text.js";
import {
  memoryWording,
  type RecordOptions,
  recordFields,
  withRecordOptions,
} from "../record-options.js";
import { renderChange } from "../render/items.js";
import { oneWay } from "../values.js";
import { defineSearch } from "./search.js";

type EditOptions = RecordOptions & { text?: string };

export const add: Define = (command, cli) => {
  command.argument("<text>", "what to remember, or - to read stdin");
  const wording = { ...memoryWording, supersedes: "<ref> the memory that it replaces" };
  withRecordOptions(command, memoryInput.shape, wording).action(
    cli.call(
      async (acervo, given: string, options: RecordOptions) => {
        const text = await textOrStdin(given, limits.recordBytes);
        return acervo.memories.add({ ...recordFields(options), text });
      },
      (memory) => renderChange("Remembered", memory),
    ),
  );
};

const edit: Define = (command, cli) => {
  command
    .argument("<ref>")
    .argument("[text]", "the new text, or - to read stdin")
    .option("--text <text>", "the same, as an option");
  const { base: _, ...changes } = memoryChanges.shape;
  const clears = (name: string) => changes[name as keyof typeof changes].safeParse(null).success;
  withRecordOptions(command, changes, memoryWording).action(
    cli.call(
      async (acervo, ref: string, argument: string | undefined, options: EditOptions) => {
        const given = oneWay("The text", argument, options.text);
        const text = given && (await textOrStdin(given, limits.recordBytes));
        const fields = Object.entries({ ...recordFields(options), text }).map(([name, value]) => [
          name,
          value === "" && clears(name) ? null : value,
        ]);
        const changes = Object.fromEntries(fields) as MemoryChanges;
        return cli.changing(acervo, ref, () => acervo.memories.edit(ref, changes));
      },
      (memory) => renderChange("Edited", memory),
    ),
  );
};

export const memories: Define = (command, cli) => {
  add(command.command("add").description("Store a memory"), cli);
  addListAndShow(command, cli, "memories", 'Store one with `acervo remember "…"`.');
  defineSearch(command.command("search").description("Search memories alone"), cli, {
    types: ["memory"],
  });
  const editing =
    "Change a memory (an empty --title, --subject, --scope, --observed or --expires clears it)";
  edit(command.command("edit").description(editing), cli);
  addVerbs(command, cli, "memories", {
    confirm: ["Put a proposed or stale memory in force", "Confirmed"],
    reject: ["Turn down a proposed memory", "Rejected"],
    stale: ["Mark a memory as out of date", "Marked stale"],
    pin: ["Pin a memory", "Pinned"],
    unpin: ["Unpin a memory", "Unpinned"],
  });
  defineMove(command.command("move").description("Move a memory"), cli, "memories");
  defineRemove(command.command("remove").description("Remove a memory for good"), cli, "memories");
};
