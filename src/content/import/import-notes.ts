import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Session } from "../../core/access/session.js";
import type { StoredItem } from "../../core/items/item.js";
import { requireItem } from "../../core/items/lookup.js";
import { importDestination } from "../../core/workspace/destination.js";
import { AcervoError } from "../../errors.js";
import { safeName } from "../../text/file-names.js";
import { noteFolder, redactName } from "../notes/note-names.js";
import { type Conversion, convertPath } from "./convert-path.js";
import { REPLACEABLE } from "./earlier-notes.js";
import { importOptions } from "./import-options.js";
import type { ImportReport } from "./import-report.js";
import type { ConvertedNote, Skipped } from "./importer.js";
import { importedExtensions } from "./importers.js";
import { NoteSaver } from "./note-saver.js";
import { stoppable, untilStopped } from "./stopping.js";
import { importStore, type Unit } from "./store-importers.js";

export type { ImportOptions } from "./import-options.js";

const REASONS_SHOWN = 5;

const pathField = z
  .string()
  .min(1)
  .refine((path) => !path.includes("\0"));

function nothingRead(path: string, skipped: Skipped[]): AcervoError {
  const reasons = skipped.slice(0, REASONS_SHOWN).map((file) => `${file.path}: ${file.reason}`);
  const more = skipped.length - reasons.length;
  if (more > 0) reasons.push(`${more} more were skipped.`);
  return new AcervoError(
    "invalid_input",
    `Nothing in ${path} could be imported. ${reasons.join(" ") || "It holds no visible files."}`,
    `Give a file of one of these kinds, or a folder or zip of them: ${importedExtensions.join(", ")}.`,
  );
}

export const namedFolder = (session: Session, into: string | undefined) =>
  into === undefined ? undefined : noteFolder(session, into, "folder to import into").folder;

/** Where the notes of the folder or site called `tree` go. A replacement stays where it is. */
export function placement(tree: string, named: string | undefined, versionOf?: StoredItem) {
  const into = versionOf?.category ?? named ?? (tree && safeName(redactName(tree).text));
  return { into, tree, isPlaced: !!named, versionOf };
}

export async function requireReplaceable(session: Session, ref: string): Promise<StoredItem> {
  const item = await requireItem(session, ref, ["note", "article"]);
  if (REPLACEABLE.includes(item.status)) return item;
  const hint = "Confirm it first, or import the file as a note of its own.";
  throw new AcervoError("conflict", `${item.ref} is ${item.status}, so no file replaces it.`, hint);
}

/** A replacement is one note, which is known only once all has been read. */
export async function onlyNoteOf({ notes }: Conversion): Promise<(ConvertedNote | Skipped)[]> {
  const results: (ConvertedNote | Skipped)[] = [];
  for await (const result of notes) {
    results.push(result);
    if (results.filter((one) => !("reason" in one)).length < 2) continue;
    const hint = "Give the one file that replaces it. Nothing was changed.";
    throw new AcervoError("invalid_input", "That holds more than one document.", hint);
  }
  return results;
}

export const importNotes = operation({
  input: importOptions.extend({ path: pathField }),
  access: { onlyPeople: "import", to: "import files" },
  run: (session, { path, into, origin, encoding, versionOf: ref, ...choices }) =>
    stoppable(session, async (signal): Promise<ImportReport & { format: string; unit?: Unit }> => {
      const { workspace } = session;
      const named = namedFolder(session, into);
      const versionOf = ref === undefined ? undefined : await requireReplaceable(session, ref);
      const conversion = await convertPath(session, path, { origin, encoding, signal });
      const { format, name, total, files } = conversion;
      const store =
        !versionOf &&
        (await importStore(session, { ...choices, name, files, origin, into: named, signal }));
      if (store) return store;
      // Refused before anything is read or the workspace is created.
      await importDestination(session);
      const place = placement(name, named, versionOf);
      const saver = new NoteSaver(session, { ...choices, ...place, type: "note" });
      const progress = (done: number) => {
        if (total > 0) workspace.progress({ task: "Importing files", done, total, unit: "items" });
      };

      let done = 0;
      progress(done);
      const notes = versionOf ? await onlyNoteOf(conversion) : conversion.notes;
      for await (const result of untilStopped(notes, signal)) {
        if ("reason" in result) saver.skip(result);
        else await saver.add(result);
        // One file may hold many notes.
        if (++done < total) progress(done);
      }
      await saver.flush();
      progress(total);
      if (saver.read === 0 && !signal.aborted) throw nothingRead(path, saver.report.skipped);
      return { ...saver.report, format };
    }),
});
