import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { mkdir, open, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { AcervoError } from "../errors.js";
import { networkFault } from "./network-fault.js";
import { fetchByProxy } from "./proxy.js";

interface Download {
  url: string;
  path: string;
  /** With a checksum, what an earlier try left is kept. Without one, it can't be trusted. */
  sha256?: string | undefined;
  /** How long the server may stay silent. */
  patienceMs: number;
  onBytes?: (done: number, total: number) => void;
}

export const DOWNLOAD_HINT =
  "Check the connection, HTTPS_PROXY and HF_ENDPOINT, or set the model to a folder that holds its files. " +
  "ACERVO_EMBEDDINGS=off searches by keyword alone.";

/** Fetches a file, which appears at `path` only when whole. False if the server won't give it. */
export async function download(request: Download): Promise<boolean> {
  const { path, sha256 } = request;
  if (sha256 && existsSync(path) && (await sha256Of(path)) === sha256) return true;
  const partial = `${path}.part`;
  await mkdir(dirname(path), { recursive: true });
  await rm(path, { force: true });
  const kept = sha256 && existsSync(partial) ? (await stat(partial)).size : 0;
  for (const offset of new Set([kept, 0])) {
    if (!(await transfer(request, partial, offset))) return false;
    if (!sha256 || (await sha256Of(partial)) === sha256) {
      await rename(partial, path);
      return true;
    }
  }
  await rm(partial);
  throw failure(request.url, "it does not match its checksum");
}

async function transfer(request: Download, partial: string, offset: number): Promise<boolean> {
  const stop = new AbortController();
  const silence = new Error(`no answer for ${request.patienceMs / 1000} s`);

  async function heard<T>(waiting: Promise<T>): Promise<T> {
    const timer = setTimeout(() => stop.abort(silence), request.patienceMs);
    try {
      return await waiting;
    } catch (error) {
      throw failure(request.url, networkFault(error));
    } finally {
      clearTimeout(timer);
    }
  }

  try {
    const headers = { "accept-encoding": "identity", ...(offset && { range: `bytes=${offset}-` }) };
    const response = await heard(fetchByProxy(request.url, { headers, signal: stop.signal }));
    // The hub answers 401 for a repository that does not exist.
    if ([401, 403, 404].includes(response.status)) return false;
    if (offset > 0 && response.status === 416) return true;
    if (!response.ok || !response.body) throw failure(request.url, `status ${response.status}`);
    const resumed = response.status === 206;
    let done = resumed ? offset : 0;
    const total = done + Number(response.headers.get("content-length"));
    const reader = response.body.getReader();
    const file = await open(partial, resumed ? "a" : "w");
    try {
      for (let read = await heard(reader.read()); !read.done; read = await heard(reader.read())) {
        await file.appendFile(read.value);
        done += read.value.length;
        if (done < total) request.onBytes?.(done, total);
      }
    } finally {
      await file.close();
    }
    request.onBytes?.(done, done);
    return true;
  } finally {
    stop.abort();
  }
}

async function sha256Of(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

function failure(url: string, reason: string): AcervoError {
  const message = `The embedding model could not be downloaded from ${url} (${reason}).`;
  return new AcervoError("configuration", message, DOWNLOAD_HINT);
}
