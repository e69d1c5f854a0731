import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, sep } from "node:path";
import { Readable } from "node:stream";
import { Busboy } from "@fastify/busboy";
import { AcervoError, systemCode, toAcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { tooLarge } from "./failure.js";

const HINT = "Send multipart/form-data, with each file's relative path as its name.";
const invalid = (message: string) => new AcervoError("invalid_input", message, HINT);
const overSize = () => tooLarge(`${limits.uploadBytes / 1e9} GB`);
const NAME_FAULTS = ["EEXIST", "EISDIR", "ENOTDIR", "ENAMETOOLONG"];

function partsOf(name: string): string[] {
  const parts = name.split(/[\\/]/).filter((part) => part !== "" && part !== ".");
  if (parts.length > 0 && !parts.includes("..") && !name.includes("\0")) return parts;
  throw invalid(`${JSON.stringify(name.slice(0, 200))} is not a path inside the upload.`);
}

/** Each chunk waits for `ready`, so that small files do not pile up faster than they are written. */
async function* counted(body: AsyncIterable<Uint8Array>, ready: () => Promise<void>) {
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > limits.uploadBytes) throw overSize();
    await ready();
    yield chunk;
  }
}

/** Streams the files to `folder`, one at a time, and returns the parts of each one's path. */
async function saveFiles(request: Request, folder: string): Promise<string[][]> {
  const type = request.headers.get("content-type") ?? "";
  if (Number(request.headers.get("content-length")) > limits.uploadBytes) throw overSize();
  if (!request.body || !/^multipart\/form-data;.*boundary=/i.test(type)) {
    throw invalid("The request is not an upload of files.");
  }
  const parser = new Busboy({
    headers: { "content-type": type },
    preservePath: true,
    limits: { parts: limits.archiveEntries },
  });
  const saved: string[][] = [];
  const failed = new AbortController();
  const { signal } = failed;
  let current: Readable | undefined;
  signal.addEventListener("abort", () => current?.destroy());

  async function save(content: Readable, name: string): Promise<void> {
    signal.throwIfAborted();
    current = content;
    const parts = partsOf(name);
    saved.push(parts);
    const file = join(folder, ...parts);
    try {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, "", { flag: "wx" });
      for await (const chunk of content) appendFileSync(file, chunk);
    } catch (error) {
      if (!NAME_FAULTS.includes(systemCode(error) ?? "")) throw error;
      throw invalid(`The path ${parts.join("/").slice(0, 200)} is too long, or is used twice.`);
    }
  }

  let writing = Promise.resolve();
  let allButLast = writing;
  const fail = (error: unknown) => failed.abort(error);
  parser.on("file", (_field, content, name) => {
    content.on("error", fail);
    allButLast = writing;
    writing = writing.then(() => save(content, name ?? "")).catch(fail);
  });
  parser.on("partsLimit", () =>
    fail(tooLarge(`${limits.archiveEntries.toLocaleString("en")} files`)),
  );
  const source = Readable.from(counted(request.body, () => allButLast));
  await new Promise((resolve) => {
    signal.addEventListener("abort", resolve);
    source.on("error", fail).pipe(parser).on("error", fail).on("finish", resolve);
  });
  await writing;
  if (signal.aborted) {
    source.unpipe(parser).resume();
    const { reason } = signal;
    throw reason instanceof AcervoError || systemCode(reason)
      ? reason
      : invalid("The upload is damaged or was cut short.");
  }
  if (saved.length === 0) throw invalid("The upload holds no files.");
  return saved;
}

/**
 * Hands `work` the path of an upload: its one file, its one folder, or else a folder of all that
 * came, in which case `loose` is set. The copy is removed afterwards.
 */
export async function withUpload<T>(
  request: Request,
  work: (path: string, loose: boolean) => Promise<T>,
): Promise<T> {
  const staging = await mkdtemp(join(tmpdir(), "acervo-upload-"));
  const folder = join(staging, "upload");
  try {
    const [top = "", another] = new Set((await saveFiles(request, folder)).map(([top]) => top));
    const loose = another !== undefined;
    return await work(loose ? folder : join(folder, top), loose).catch((thrown: unknown) => {
      const { code, message, hint, next } = toAcervoError(thrown);
      const plain = message.replaceAll(folder + sep, "").replaceAll(folder, "the upload");
      throw new AcervoError(code, plain, next ?? hint, { cause: thrown });
    });
  } finally {
    // The asynchronous form starts on every file at once, which takes kilobytes for each.
    rmSync(staging, { recursive: true, force: true });
  }
}
