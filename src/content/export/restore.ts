import type { Writer } from "../../core/access/scoped-store.js";
import type { Session } from "../../core/access/session.js";
import { editBrainFile, readBrainFile } from "../../core/workspace/brain-file.js";
import { limits } from "../../limits.js";
import { BRAIN_FILE, brainFolder, isMarkdown } from "../../storage/layout.js";
import { decodeText } from "../../text/decode.js";
import { refusal, refuseOver } from "../../text/documents/refusal.js";
import { skippedFor, textOfFile } from "../import/export-pages.js";
import type { SourceFile } from "../import/importer.js";
import type { ImportReport } from "../import/note-saver.js";
import type { StoreImport } from "../import/store-import.js";
import { EXPORT_VERSION, MANIFEST, travels } from "./archive-layout.js";
import { rewriteText, withoutKeys } from "./file-fields.js";
import { type Arriving, refsToReplace, withNewRefs } from "./new-refs.js";
import { destinations } from "./restore-destinations.js";
import { type Incoming, planRestore } from "./restore-plan.js";

const BATCH_FILES = 100;
const BATCH_BYTES = 20_000_000;

function checkVersion(text: string): void {
  const version = Number(/"version"\s*:\s*(\d+)/.exec(text)?.[1]);
  if (!version) throw refusal(`The export's ${MANIFEST} is damaged.`);
  if (version <= EXPORT_VERSION) return;
  const message = `This export has version ${version}, and this release reads up to ${EXPORT_VERSION}.`;
  throw refusal(message, "Upgrade Acervo. Nothing was changed.");
}

async function readIncoming(file: SourceFile, source: string, brain = ""): Promise<Incoming> {
  const [, , ...names] = source.split("/");
  const isPlain = names.every((name) => /^[^.\\\p{Cc}][^\\\p{Cc}]*$/u.test(name));
  if (!brain || names.length === 0 || !isPlain || !travels(names.join("/")))
    throw refusal("It is no part of a brain.");
  refuseOver(Math.max(limits.attachmentBytes, limits.conversationBytes), file.size);
  const path = [brainFolder(brain), ...names].join("/");
  // A guess that is in an export is one that its maker kept.
  const content = withoutKeys({ path, bytes: await file.read() });
  return { source, path, brain, modified: file.created, ...content };
}

/** A brain's file that trusts no agent anew, since the export may be anyone's. */
async function withoutNewTrust({ workspace }: Session, file: Incoming, tally: ImportReport) {
  const own = readBrainFile(await workspace.readText(file.path)).settings.trusted;
  const theirs = readBrainFile(decodeText(file.bytes)).written.trusted;
  const strangers = theirs.filter((agent) => !own.includes(agent));
  if (strangers.length === 0) return file;
  const trusted = theirs.filter((agent) => own.includes(agent));
  const bytes = rewriteText(file.bytes, (yaml) => editBrainFile(yaml, { trusted }));
  if (readBrainFile(decodeText(bytes)).written.trusted.some((agent) => !own.includes(agent))) {
    throw refusal("It has `trusted` more than once.");
  }
  tally.warnings.push(
    `The exported brain trusted ${strangers.join(", ")}, and "${file.brain}" does not. Trust again each one that you want.`,
  );
  return { ...file, bytes };
}

async function saveBatch(session: Session, writer: Writer, files: Incoming[], tally: ImportReport) {
  const changes = [];
  for (const file of files) {
    const step = await planRestore(session, writer.store, file);
    if (step === "unchanged") tally.unchanged++;
    else if ("kept" in step) tally.skipped.push({ path: file.source, reason: step.kept });
    else {
      changes.push(
        step.outcome === "new" ? { ...step.change, modified: file.modified } : step.change,
      );
      if (isMarkdown(file.path) || file.path.endsWith(BRAIN_FILE)) tally.imported++;
      else tally.attachments++;
      tally.redacted += file.redacted;
      if (step.outcome === "updated") tally.updated++;
    }
  }
  await writer.save(changes);
}

/** Reads back what `export` wrote. It adds to the workspace, and overwrites no edit. */
export async function restore({ signal, session, files, entry, dryRun, tally }: StoreImport) {
  const { workspace } = session;
  const manifest = await textOfFile(entry, limits.conversationBytes);
  checkVersion(manifest);
  if (/"redacted":\s*\[\s*\{/.test(manifest)) {
    tally.warnings.push(`Secrets were redacted when this was exported. ${MANIFEST} says where.`);
  }
  const root = entry.path.slice(0, -MANIFEST.length);
  const sourceOf = ({ path }: SourceFile) => (path.startsWith(root) ? path.slice(root.length) : "");
  const brainOf = (file: SourceFile) => /^brains\/([^/]+)\//.exec(sourceOf(file))?.[1] ?? "";
  // Settings come first, so that a brain set to `never` is not open to agents for a moment.
  const depth = ({ path }: SourceFile) => path.split("/").length;
  const ordered = files.filter((file) => file !== entry).sort((a, b) => depth(a) - depth(b));
  const exported = new Map<string, string>();
  for (const file of ordered.filter(brainOf)) {
    const name = brainOf(file);
    const isSettings = sourceOf(file) === `${brainFolder(name)}/${BRAIN_FILE}`;
    const yaml = isSettings ? await textOfFile(file, limits.settingsBytes).catch(() => "") : "";
    if (isSettings || !exported.has(name)) exported.set(name, yaml);
  }
  const brains = await destinations(session, exported, tally.warnings);
  tally.brain = [...brains.values()].map(({ name }) => name).join(", ");
  const read = (file: SourceFile) =>
    readIncoming(file, sourceOf(file), brains.get(brainOf(file))?.name);
  async function* readable(): AsyncGenerator<Arriving> {
    for (const file of ordered.filter(({ path }) => isMarkdown(path))) {
      // One that cannot be read is reported below.
      const incoming = await read(file).catch(() => undefined);
      if (incoming) yield { ...incoming, path: incoming.source };
    }
  }
  const newRefs = await refsToReplace(session, readable());

  let batch: Incoming[] = [];
  let size = 0;
  for (const [index, file] of ordered.entries()) {
    if (signal.aborted) return;
    try {
      const incoming = await read(file);
      const isSettings = incoming.path === `${brainFolder(incoming.brain)}/${BRAIN_FILE}`;
      if (isSettings && brains.get(brainOf(file))?.keepsSettings) tally.unchanged++;
      else if (isSettings) batch.push(await withoutNewTrust(session, incoming, tally));
      else batch.push({ ...incoming, ...withNewRefs(newRefs, incoming, incoming.source) });
      size += file.size;
    } catch (error) {
      tally.skipped.push(skippedFor(file.path, error));
    }
    const [done, total] = [index + 1, ordered.length];
    if (batch.length < BATCH_FILES && size < BATCH_BYTES && done < total) continue;
    await session.store.write((writer) => saveBatch(session, writer, batch, tally), dryRun);
    workspace.progress({ task: "Importing files", done, total, unit: "items" });
    [batch, size] = [[], 0];
  }
}
