import * as z from "zod";
import { operation } from "../../core/access/operation.js";
import { indexedChunking } from "../../core/indexing/indexed-chunking.js";
import type { Chunking } from "../../text/chunks/chunking.js";
import { placeIn } from "../../text/places.js";
import { filePassages } from "./file-passages.js";
import { pathField, requireFolder } from "./folder-info.js";
import { type FileKind, kindOf, readFile } from "./read-file.js";
import { type FoundFile, type SkippedPath, walk } from "./walk.js";

/** This many files of each kind are really cut, and stand for the others by their size. */
const SAMPLE = 40;
/** Rough rates, in characters a second. */
const INDEXED_A_SECOND = 1_500_000;
const EMBEDDED_A_SECOND = 14_000;
const SECONDS_A_SCANNED_PAGE = 4;

export interface FolderScan {
  /** Absolute. */
  path: string;
  /** How many files would be indexed, their size, and their paths within the folder. */
  files: number;
  bytes: number;
  included: string[];
  kinds: Partial<Record<FileKind, number>>;
  skipped: SkippedPath[];
  /** Exact for a small folder, and otherwise estimated from a sample. */
  passages: number;
  /** Roughly how long until keyword search works, and how long the vectors take after that. */
  seconds: { keywords: number; vectors: number };
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
const sizeOf = (files: FoundFile[]) => sum(files.map(({ size }) => size));

async function estimate(root: string, files: FoundFile[], chunking: Chunking) {
  const step = Math.ceil(files.length / SAMPLE);
  const sample = files.filter((_, index) => index % step === 0);
  const refused: SkippedPath[] = [];
  const lengths: { whole: number; embedded: number; isScan: boolean }[] = [];
  for (const file of sample) {
    const read = readFile(root, file);
    const passages =
      "skipped" in read ? read : await filePassages(file, read, { chunking, isGlance: true });
    if ("skipped" in passages) refused.push({ path: file.name, reason: passages.skipped });
    else {
      for (const { lead, text } of passages) {
        const isScan = placeIn(lead).recognised ?? false;
        lengths.push({ whole: text.length, embedded: lead.length + text.length, isScan });
      }
    }
  }
  const scale = sizeOf(files) / sizeOf(sample);
  return {
    refused,
    passages: lengths.length * scale,
    keywords:
      scale *
      sum(
        lengths.map(({ whole, isScan }) =>
          isScan ? SECONDS_A_SCANNED_PAGE : whole / INDEXED_A_SECOND,
        ),
      ),
    vectors: (sum(lengths.map(({ embedded }) => embedded)) * scale) / EMBEDDED_A_SECOND,
  };
}

/** Says what adding a folder would do. It stores nothing and loads no model. */
export const scanFolder = operation({
  input: z.strictObject({ path: pathField }),
  access: { onlyPeople: "manage", to: "scan a folder" },
  async run(session, input): Promise<FolderScan> {
    const { workspace } = session;
    const path = requireFolder(session, input.path);
    const { files, skipped } = walk(path, { workspace: workspace.dir });
    const readable = files.filter((file) => {
      const read = readFile(path, file);
      if ("skipped" in read) skipped.push({ path: file.name, reason: read.skipped });
      return !("skipped" in read);
    });
    const chunking = await indexedChunking(workspace.db);
    const estimates = [];
    for (const kind of new Set(readable.map(({ name }) => kindOf(name)))) {
      const alike = readable.filter(({ name }) => kindOf(name) === kind);
      estimates.push(await estimate(path, alike, chunking));
    }
    const refused = estimates.flatMap((one) => one.refused);
    const included = readable.filter(({ name }) => !refused.some((one) => one.path === name));
    const kinds: FolderScan["kinds"] = {};
    for (const { name } of included) kinds[kindOf(name)] = (kinds[kindOf(name)] ?? 0) + 1;
    const { embeddings } = await workspace.settings();
    return {
      path,
      files: included.length,
      bytes: sizeOf(included),
      included: included.map(({ name }) => name),
      kinds,
      skipped: [...skipped, ...refused],
      passages: Math.round(sum(estimates.map((one) => one.passages))),
      seconds: {
        keywords: Math.ceil(sum(estimates.map((one) => one.keywords))),
        vectors: embeddings ? Math.ceil(sum(estimates.map((one) => one.vectors))) : 0,
      },
    };
  },
});
