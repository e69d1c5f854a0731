import { existsSync, lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { limits } from "../../limits.js";
import { ConfigFault, type ConfigFormat } from "./config-format.js";
import { exactText } from "./exact-text.js";
import { jsonc } from "./jsonc-format.js";
import { toml } from "./toml-format.js";

/** Where a write to `path` lands, whether or not the file is there yet. */
function destination(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  if (lstatSync(path, { throwIfNoEntry: false })) {
    throw new ConfigFault("is a link to nothing").in(path);
  }
  return dirname(path) === path ? path : join(destination(dirname(path)), basename(path));
}

export function bytesOf(path: string): Buffer | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new ConfigFault("is not a file").in(path);
  if (stats.size > limits.clientSettingsBytes) {
    throw new ConfigFault(`is larger than ${limits.clientSettingsBytes / 1e6} MB`).in(path);
  }
  return readFileSync(path);
}

/** One of a client's files, edited in memory. */
export class ClientFile {
  readonly path: string;
  readonly target: string;
  readonly original: Buffer | undefined;
  /** Undefined once the file is to be deleted, or while there is none. */
  text: string | undefined;
  readonly #originalText: string | undefined;
  readonly #encode: (text: string) => Uint8Array | undefined;

  constructor(path: string) {
    this.path = path;
    this.target = destination(path);
    this.original = bytesOf(path);
    const { text, encode } = exactText(this.original ?? Buffer.alloc(0));
    this.text = this.original && text;
    this.#encode = encode;
    this.#originalText = this.text;
  }

  get changed(): boolean {
    return this.text !== this.#originalText;
  }

  get isLink(): boolean {
    return lstatSync(this.path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
  }

  bytes(): Uint8Array | undefined {
    if (this.text === undefined) return undefined;
    const bytes = this.#encode(this.text);
    if (bytes) return bytes;
    throw new ConfigFault("is in an encoding that an edit would spoil: save it as UTF-8").in(
      this.path,
    );
  }

  read(): unknown {
    return this.#withFormat((format, text) => format.read(text));
  }

  edit(change: (format: ConfigFormat, text: string) => string): void {
    this.text = this.#withFormat(change);
    // A file that the client could not read must never be written.
    this.read();
  }

  #withFormat<T>(work: (format: ConfigFormat, text: string) => T): T {
    try {
      return work(this.path.endsWith(".toml") ? toml : jsonc, this.text ?? "");
    } catch (error) {
      const fault = error instanceof RangeError ? new ConfigFault("is nested too deeply") : error;
      throw fault instanceof ConfigFault ? fault.in(this.path) : fault;
    }
  }
}
