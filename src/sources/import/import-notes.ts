import * as z from "zod";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { safeName } from "../../text/file-names.js";
import { destinationOf } from "../../workspace/destination.js";
import { operation } from "../../workspace/operation.js";
import { noteFolder, redactName } from "../note-names.js";
import { convertPath } from "./convert-path.js";
import type { Skipped } from "./importer.js";
import { importedExtensions } from "./importers.js";
import { type ImportReport, NoteSaver } from "./note-saver.js";
import { importStore, type Unit } from "./store-importers.js";

const REASONS_SHOWN = 5;

const importOptions = z.strictObject({
  /** Reports what would happen, and changes nothing. */
  dryRun: z.boolean().default(false),
  /** A folder below notes/. Otherwise a folder's contents go under its own name. */
  into: z.string().max(limits.refLength).optional(),
  /** A lasting name for a temporary copy, by which the next import recognises its notes. */
  origin: z.string().min(1).max(limits.refLength).optional(),
});

export type ImportOptions = z.input<typeof importOptions>;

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

export const importNotes = operation({
  input: importOptions.extend({ path: pathField }),
  onlyPeople: "import files",
  access: "import",
  async run(
    session,
    { path, dryRun, into, origin },
  ): Promise<ImportReport & { format: string; unit?: Unit }> {
    const { workspace } = session;
    const named = into === undefined ? undefined : noteFolder(into, "folder to import into").folder;
    const { format, name, total, files, notes } = await convertPath(path, workspace.dir, origin);
    const store = await importStore(session, { files, into: named, dryRun });
    if (store) return store;
    const { brain } = await destinationOf(session);
    const folder = named ?? (name && safeName(redactName(name).text));
    const saver = new NoteSaver(session, { brain: brain.name, into: folder, dryRun });
    const progress = (done: number) => {
      if (total > 0) workspace.progress({ task: "Importing files", done, total, unit: "items" });
    };

    let done = 0;
    progress(done);
    for await (const result of notes) {
      if ("reason" in result) saver.skip(result);
      else await saver.add(result);
      // One file may hold many notes.
      if (++done < total) progress(done);
    }
    await saver.flush();
    progress(total);
    if (saver.read === 0) throw nothingRead(path, saver.report.skipped);
    return { ...saver.report, format };
  },
});
