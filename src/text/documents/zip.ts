import { isUtf8 } from "node:buffer";
import { createReadStream, statSync } from "node:fs";
import { crc32 } from "node:zlib";
import yauzl, { type Entry, type Options, type ZipFile } from "yauzl";
import { systemCode } from "../../errors.js";
import { limits } from "../../limits.js";
import { detailOf, refusal, refuseOver } from "./refusal.js";

export interface ZipEntry {
  /** As the archive has it, so not to be trusted as a path. */
  name: string;
  size: number;
  modified: number;
  isLink: boolean;
  read(): Promise<Buffer>;
  /** For what is too large to hold. Damage may come to light only after the last chunk. */
  chunks(): AsyncGenerator<Buffer>;
}

/** Holds no descriptor between reads, so there is nothing to close. */
class PathReader extends yauzl.RandomAccessReader {
  readonly #path: string;

  constructor(path: string) {
    super();
    this.#path = path;
  }

  override _readStreamForRange(start: number, end: number) {
    return createReadStream(this.#path, { start, end: end - 1 });
  }
}

// Names are decoded here, because yauzl gives up on a whole archive over one bad name.
const OPTIONS: Options = { autoClose: false, decodeStrings: false, lazyEntries: true };

async function openZip(source: string | Uint8Array): Promise<ZipFile> {
  if (typeof source !== "string") {
    const bytes = Buffer.from(source.buffer, source.byteOffset, source.length);
    return yauzl.fromBufferPromise(bytes, OPTIONS);
  }
  return yauzl.fromRandomAccessReaderPromise(
    new PathReader(source),
    statSync(source).size,
    OPTIONS,
  );
}

/** macOS writes names in UTF-8 without saying so. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): string {
  if (isUtf8(fileNameRaw)) return fileNameRaw.toString().replaceAll("\\", "/");
  return yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
}

async function* chunksOf(zip: ZipFile, entry: Entry, maxBytes: number): AsyncGenerator<Buffer> {
  if (entry.isEncrypted()) throw refusal("It is protected by a password.", "Unpack it first.");
  if (![0, 8].includes(entry.compressionMethod)) {
    throw refusal("It is compressed by a method other than Deflate.", "Unpack it first.");
  }
  refuseOver(maxBytes, entry.uncompressedSize);
  try {
    let checksum = 0;
    // yauzl ends the stream with an error as soon as it passes the size that was declared.
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error("its checksum is wrong");
  } catch (error) {
    throw refusal(`It is damaged (${detailOf(error)}).`);
  }
}

async function readEntry(zip: ZipFile, entry: Entry): Promise<Buffer> {
  let bytes: Buffer | undefined;
  let filled = 0;
  for await (const chunk of chunksOf(zip, entry, limits.nestedArchiveBytes)) {
    // Allocated at the first chunk, once the declared size has been checked against the limit.
    bytes ??= Buffer.alloc(entry.uncompressedSize);
    filled += chunk.copy(bytes, filled);
  }
  return bytes ?? Buffer.alloc(0);
}

function damaged(error: unknown): never {
  if (/^E[A-Z]+$/.test(systemCode(error) ?? "")) throw error;
  throw refusal(`It is damaged, or is not a zip archive (${detailOf(error)}).`);
}

async function listFiles(zip: ZipFile): Promise<ZipEntry[]> {
  const files: ZipEntry[] = [];
  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry);
    if (name.endsWith("/")) continue;
    files.push({
      name,
      size: entry.uncompressedSize,
      modified: entry.getLastModDate().getTime(),
      isLink: entry.externalFileAttributes >>> 28 === 0xa,
      read: () => readEntry(zip, entry),
      chunks: () => chunksOf(zip, entry, limits.archiveBytes),
    });
  }
  return files;
}

/**
 * Lists the files in a zip, given its path or its bytes. Nothing is expanded until it is read.
 * `counted` files of the archives around it count towards its limit.
 */
export async function readZip(source: string | Uint8Array, counted = 0): Promise<ZipEntry[]> {
  const zip = await openZip(source).catch(damaged);
  if (counted + zip.entryCount > limits.archiveEntries) {
    const verb = counted > 0 ? "brings the archive to" : "holds";
    const reason = `It ${verb} more than ${limits.archiveEntries.toLocaleString("en")} files.`;
    throw refusal(reason, "Unpack it, and import the folder.");
  }
  return listFiles(zip).catch(damaged);
}

export const expandedSize = (entries: ZipEntry[]) =>
  entries.reduce((sum, { size }) => sum + size, 0);
