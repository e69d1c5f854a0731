import { createHash } from "node:crypto";
import * as z from "zod";
import { travels } from "../../content/export/archive-layout.js";
import type { BrainFile } from "../../content/export/file-fields.js";
import { readBrainFile } from "../../core/workspace/brain-file.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { BRAIN_FILE, brainFolder } from "../../storage/layout.js";
import { decodeText } from "../../text/decode.js";

/** A brain's files, by their paths within it. */
export type BrainFiles = Map<string, Uint8Array>;

export const filesAt = (brain: string, files: BrainFiles): BrainFile[] =>
  [...files].map(([path, bytes]) => ({ path: `${brainFolder(brain)}/${path}`, bytes }));

export const filesIn = (files: BrainFile[]): BrainFiles =>
  new Map(files.map(({ path, bytes }) => [path.split("/").slice(2).join("/"), bytes]));

const PLAIN_NAME = /^[^.\\\p{Cc}][^\\\p{Cc}]*$/u;
const isPlain = (path: string) => path.split("/").every((name) => PLAIN_NAME.test(name));

const index = z.strictObject({
  version: z.literal(1),
  digest: z.string(),
  files: z
    .array(z.tuple([z.string().refine(isPlain).refine(travels), z.int().min(0)]))
    .max(limits.archiveEntries),
});

const sha256 = (content: Uint8Array | string) => createHash("sha256").update(content).digest("hex");

/** Who may write or review belongs to the place that a brain is in, and so does not count. */
export function settingsOf(files: BrainFiles) {
  const { settings, knowledge } = readBrainFile(decodeText(files.get(BRAIN_FILE) ?? Buffer.of()));
  return {
    ...knowledge,
    description: settings.description,
    recall: settings.recall,
    trusted: settings.trusted,
  };
}

/** Equal for two brains that hold the same. */
export function digestOf(files: BrainFiles): string {
  const hashes = [...files]
    .filter(([path]) => path !== BRAIN_FILE)
    .map(([path, bytes]) => `${path.normalize("NFC")}\0${sha256(bytes)}`);
  return sha256(JSON.stringify([settingsOf(files), hashes.sort()]));
}

/** One line of JSON that lists the files, then their bytes in that order. */
export function writeBundle(files: BrainFiles): Buffer {
  const odd = [...files.keys()].find((path) => !isPlain(path));
  if (odd !== undefined) {
    const message = `The name of the file ${JSON.stringify(odd)} is not one that every system allows.`;
    throw new AcervoError("invalid_input", message, "Rename it. Nothing was moved.");
  }
  const sizes = [...files].map(([path, bytes]) => [path, bytes.length]);
  const line = JSON.stringify({ version: 1, digest: digestOf(files), files: sizes });
  return Buffer.concat([Buffer.from(`${line}\n`), ...files.values()]);
}

export function readBundle(bytes: Uint8Array): BrainFiles {
  try {
    let at = bytes.indexOf(10) + 1;
    const listed = index.parse(JSON.parse(Buffer.from(bytes.subarray(0, at)).toString()));
    const files: BrainFiles = new Map();
    for (const [path, size] of listed.files) {
      files.set(path, bytes.subarray(at, at + size));
      at += size;
    }
    if (at === bytes.length && digestOf(files) === listed.digest) return files;
    throw new Error("Its content does not match its list of files.");
  } catch (cause) {
    const message = "The brain arrived damaged, or from a newer release.";
    throw new AcervoError("invalid_input", message, "Nothing was changed. Try again.", { cause });
  }
}
