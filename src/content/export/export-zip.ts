import { randomUUID } from "node:crypto";
import { createWriteStream, existsSync, statSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import yazl from "yazl";
import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import type { Workspace } from "../../core/workspace/workspace.js";
import { AcervoError } from "../../errors.js";
import { INDEXED_ROOTS } from "../../storage/layout.js";
import { today } from "../../text/dates/time-zone.js";
import { slugify } from "../../text/file-names.js";
import { EXPORT_VERSION, MANIFEST } from "./archive-layout.js";
import { type Outgoing, readOutgoing, surveyOutgoing } from "./outgoing.js";
import { exportOptions, redactedOf, type SecretPlace } from "./secret-choices.js";

export type ExportOptions = z.input<typeof exportOptions>;

export interface ExportReport {
  path: string;
  brains: string[];
  files: number;
  bytes: number;
  /** Where a secret was left out of the zip. The workspace still has it. */
  redacted: SecretPlace[];
}

function checkTarget(path: string, workspaceDir: string, force: boolean): void {
  const hint = "Name another file, such as backup.zip.";
  if (INDEXED_ROOTS.some((root) => path.startsWith(join(resolve(workspaceDir), root) + sep))) {
    throw new AcervoError("invalid_input", `${path} is inside what would be exported.`, hint);
  }
  if (!existsSync(path)) return;
  if (!statSync(path).isFile())
    throw new AcervoError("invalid_input", `${path} is not a file.`, hint);
  if (force) return;
  throw new AcervoError("conflict", `${path} already exists.`, { step: "rename-file" });
}

/** Each file is read when the zip is ready for it, so that only one is in memory. */
function zipOf(
  workspace: Workspace,
  { paths, times, filter }: Outgoing,
  manifest: object,
): Readable {
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as Readable;
  zip.on("error", (error) => output.destroy(error));
  zip.addBuffer(Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`), MANIFEST);
  async function read(path: string, done: number): Promise<Readable> {
    const file = await readOutgoing(workspace, path);
    if (!file) {
      const message = `${path} was moved or deleted during the export.`;
      throw new AcervoError("conflict", message, "Export again.");
    }
    workspace.progress({ task: "Exporting files", done, total: paths.length, unit: "items" });
    return Readable.from([filter.filter(file).bytes]);
  }
  for (const [index, path] of paths.entries()) {
    // A zip keeps whole seconds, and a file must not fall behind what was saved just before it.
    const mtime = new Date(Math.ceil((times.get(path) ?? Date.now()) / 1000) * 1000);
    zip.addReadStreamLazy(filter.pathFor(path), { mtime }, (give) => {
      read(path, index + 1).then(
        (stream) => give(null, stream),
        (error) => output.destroy(error),
      );
    });
  }
  zip.end();
  return output;
}

export const exportZip = operation({
  input: exportOptions.extend({
    path: z
      .string()
      .regex(/^[^\0]+$/)
      .optional(),
  }),
  access: { onlyPeople: "export", to: "export a brain or the workspace" },
  async run(session, input): Promise<ExportReport> {
    const { workspace, brain } = session;
    const outgoing = await surveyOutgoing(session, input);
    const { brains, paths, filter } = outgoing;
    if (paths.length === 0) {
      const message = `There is nothing to export in ${workspace.dir}.`;
      throw new AcervoError("not_found", message, {
        step: "option",
        subject: "--dir",
        advice: "Name the workspace.",
      });
    }
    const exported = new Date().toISOString();
    const dated = `${slugify(`acervo ${brain ?? ""}`)}-${today(session.timeZone)}.zip`;
    const path = resolve(input.path ?? dated);
    checkTarget(path, workspace.dir, input.force);
    // A server's warnings go to everyone, so a download says it only in its manifest.
    const warn = session.purpose === "transfer" ? () => {} : workspace.warn;
    const redacted = redactedOf(filter.found, input, warn);
    await mkdir(dirname(path), { recursive: true });
    const staged = join(dirname(path), `.${randomUUID()}.part`);
    try {
      const zip = zipOf(workspace, outgoing, {
        version: EXPORT_VERSION,
        exported,
        brains,
        redacted,
      });
      await pipeline(zip, createWriteStream(staged, { mode: 0o600 }));
      await rename(staged, path);
    } finally {
      await rm(staged, { force: true });
    }
    return { path, brains, files: paths.length, bytes: statSync(path).size, redacted };
  },
});
