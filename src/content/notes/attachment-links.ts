import { posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { folderOf } from "../../storage/layout.js";
import { rewriteLinks } from "../import/rewrite-links.js";

/** Names that differ only in case or normal form are one file on macOS and Windows. */
export const pathKey = (path: string) => path.normalize("NFC").toLowerCase();

/** Finds a file by its path as written, or else in any case. */
export class FileFinder {
  readonly #byName = new Map<string, string[]>();

  constructor(paths: string[]) {
    for (const path of paths) {
      const name = pathKey(posix.basename(path));
      this.#byName.set(name, [...(this.#byName.get(name) ?? []), path]);
    }
  }

  /** What a link in the file at `from` may mean: the file beside it, or else any of that name. */
  meant(from: string, link: string): string[] {
    if (/^(?:[a-z][a-z\d+.-]*:)?\/\//i.test(link)) return [];
    const targets = [link, percentDecode(link.replace(/[?#].*/s, ""))];
    const files = targets.flatMap((to) => this.#byName.get(pathKey(posix.basename(to))) ?? []);
    const isBeside = (file: string, to: string, key: (path: string) => string) =>
      key(file) === key(posix.join(folderOf(from), to));
    // A wikilink names a file wherever it is.
    const endsSo: typeof isBeside = (file, to, key) =>
      key(file).endsWith(key(`/${to.replace(/^(\.{0,2}\/)+/, "")}`));
    for (const matches of [isBeside, endsSo]) {
      for (const key of [String, pathKey]) {
        const found = files.filter((file) => targets.some((to) => matches(file, to, key)));
        if (found.length > 0) return [...new Set(found)];
      }
    }
    return [];
  }

  /** For each link in a text, the files that it may mean. */
  linkedIn(from: string, markdown: string): string[][] {
    const found: string[][] = [];
    rewriteLinks(markdown, ({ target }) => void found.push(this.meant(from, target)));
    return found.filter((files) => files.length > 0);
  }
}
