import { createHash } from "node:crypto";
import { AcervoError } from "../../errors.js";
import type { OnProgress } from "../../progress.js";
import type { Change, Documents, StoredDocument, Transaction } from "../../storage/engine.js";

/** No more than this is held in memory at once, besides the file that passes it. */
const BATCH = { files: 200, bytes: 16e6 };

interface Copy {
  paths: string[];
  source: Documents;
  target: Documents;
  /** The target's, which `target` must see into. */
  transaction: Transaction;
  progress: OnProgress;
}

const fingerprintOf = (document: StoredDocument | undefined) =>
  document && `${document.modified}:${createHash("sha256").update(document.bytes).digest("hex")}`;

/** Copies what the target lacks. Returns the fingerprint of each document's bytes and time. */
export async function copyDocuments({ paths, source, target, transaction, progress }: Copy) {
  const fingerprints = new Map<string, string | undefined>();
  let [copied, bytes, held] = [0, 0, 0];
  const changes: Change[] = [];
  for (const [place, path] of paths.entries()) {
    const document = await source.read(path);
    const fingerprint = fingerprintOf(document);
    fingerprints.set(path, fingerprint);
    bytes += document?.bytes.length ?? 0;
    if (document && fingerprint !== fingerprintOf(await target.read(path))) {
      changes.push({ kind: "write", path, content: document.bytes, modified: document.modified });
      held += document.bytes.length;
      copied++;
    }
    if (changes.length >= BATCH.files || held >= BATCH.bytes || place === paths.length - 1) {
      if (changes.length > 0) await transaction.apply(changes.splice(0));
      held = 0;
      progress({ task: "Copying documents", done: place + 1, total: paths.length, unit: "items" });
    }
  }
  return { fingerprints, copied, bytes };
}

/** Runs after the last write, since on some disks a later name overwrites an earlier one. */
export async function verifyCopy(target: Documents, fingerprints: Map<string, string | undefined>) {
  for (const [path, fingerprint] of fingerprints) {
    if (fingerprintOf(await target.read(path)) === fingerprint) continue;
    throw new AcervoError(
      "configuration",
      `The copy of ${path} does not read back as it was written.`,
      "Use a disk that tells upper from lower case and keeps exact times. The source is unchanged.",
    );
  }
}
