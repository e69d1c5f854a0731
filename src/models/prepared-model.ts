import { closeSync, existsSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { AcervoError } from "../errors.js";
import type { FloatType } from "./floats.js";
import { MODEL_FILES, type ModelSource } from "./model-source.js";
import type { TokenizerRules } from "./small-tokenizer.js";

export const PARTS = ["encoder.onnx", "positions.bin", "vocabulary.bin", "words.bin"] as const;
type Part = (typeof PARTS)[number];
export const MANIFEST = "manifest.json";

/** Describes a model that has been turned into the files of PARTS. */
interface Manifest {
  id: string;
  width: number;
  /** The most tokens that the model reads, its start and end marks included. */
  window: number;
  wordType: FloatType;
  prompts: { query: string; passage: string };
  tokenizer: TokenizerRules;
  parts: Record<string, { size: number; crc: number }>;
}

/** The prepared model is absent or damaged. Preparing it again mends that. */
export class UnpreparedModel extends AcervoError {
  readonly detail: string;

  constructor(detail: string) {
    const hint = {
      step: "sync",
      advice: "A sync with a network connection fetches it again.",
    } as const;
    super("configuration", `The embedding model cannot be used: ${detail}.`, hint);
    this.detail = detail;
  }
}

export function preparedFolder(source: ModelSource): string {
  return join(source.home, "prepared");
}

export function partPath(source: ModelSource, part: Part): string {
  return join(preparedFolder(source), part);
}

export function sealManifest(manifest: Manifest): string {
  return JSON.stringify({ crc: crc32(JSON.stringify(manifest)), manifest });
}

export function measureFile(path: string): { size: number; crc: number } {
  const file = openSync(path, "r");
  try {
    const buffer = Buffer.allocUnsafe(256 * 1024);
    let size = 0;
    let crc = 0;
    for (let read = readSync(file, buffer); read > 0; read = readSync(file, buffer)) {
      size += read;
      crc = crc32(buffer.subarray(0, read), crc);
    }
    return { size, crc };
  } finally {
    closeSync(file);
  }
}

const crcs = new Map<string, { stamp: string; crc: number }>();

/** A process that asks whether the model is ready, and then loads it, reads each file once. */
function crcOf(path: string): number {
  const { ino, ctimeNs } = statSync(path, { bigint: true });
  const [stamp, known] = [`${ino} ${ctimeNs}`, crcs.get(path)];
  const crc = known?.stamp === stamp ? known.crc : measureFile(path).crc;
  crcs.set(path, { stamp, crc });
  return crc;
}

/**
 * The manifest, once the files match it. A quick check takes only the size of the word table,
 * whose rows are checked as they are read.
 */
export function checkPrepared(source: ModelSource, depth: "quick" | "full"): Manifest {
  try {
    const sealed = readFileSync(join(preparedFolder(source), MANIFEST), "utf8");
    const manifest: Manifest = JSON.parse(sealed).manifest;
    if (sealManifest(manifest) !== sealed) throw new Error(`${MANIFEST} is damaged`);
    if (manifest.id !== source.id) throw new Error("its files have changed");
    for (const part of PARTS) {
      const path = partPath(source, part);
      const expected = manifest.parts[part];
      const sizeOnly = part === "words.bin" && depth === "quick";
      const intact =
        statSync(path).size === expected?.size &&
        (sizeOnly || (depth === "quick" ? crcOf(path) : measureFile(path).crc) === expected.crc);
      if (!intact) throw new Error(`${part} is damaged`);
    }
    return manifest;
  } catch (error) {
    throw new UnpreparedModel(error instanceof Error ? error.message : String(error));
  }
}

export function preparedState(source: ModelSource): {
  state: "ready" | "not-downloaded" | "damaged";
  path: string;
  detail?: string;
} {
  if (source.isFolder) {
    // The folder is all that is needed: whatever the cache lacks is made from it, offline.
    const path = source.name;
    const lacking = MODEL_FILES.find((file) => file.required && !existsSync(join(path, file.name)));
    if (!lacking) return { state: "ready", path };
    const state = existsSync(path) ? "damaged" : "not-downloaded";
    return { state, path, detail: `${join(path, lacking.name)} does not exist.` };
  }
  const path = source.home;
  if (!existsSync(preparedFolder(source))) return { state: "not-downloaded", path };
  try {
    checkPrepared(source, "quick");
    return { state: "ready", path };
  } catch (error) {
    if (!(error instanceof UnpreparedModel)) throw error;
    return { state: "damaged", path, detail: error.message };
  }
}
