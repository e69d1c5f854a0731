import { posix } from "node:path";
import { isMarkdown } from "../../storage/layout.js";
import { safeName } from "../../text/file-names.js";
import { asDestination, relativeTarget } from "../../text/replace-links.js";
import { pathKey } from "../notes/attachment-links.js";
import type { Attachment, ConvertedNote, SourceFile } from "./importer.js";
import { rewriteLinks, type WrittenLink } from "./rewrite-links.js";

const namesOf = (file: SourceFile) => file.path.split("/");
const storedPath = (names: string[]) => names.map(safeName).join("/");

/** Files by their paths, and by every ending of those, as Obsidian resolves links. The last wins. */
class Paths {
  readonly #key: (path: string) => string;
  readonly #byPath = new Map<string, SourceFile>();
  readonly #byEnding = new Map<string, SourceFile>();

  constructor(key: (path: string) => string) {
    this.#key = key;
  }

  add(file: SourceFile): void {
    const names = this.#key(file.path).split("/");
    this.#byPath.set(names.join("/"), file);
    for (const start of names.keys()) this.#byEnding.set(names.slice(start).join("/"), file);
  }

  at(path: string): SourceFile | undefined {
    const key = this.#key(path);
    return this.#byPath.get(key) ?? this.#byPath.get(posix.join(key, "index.html"));
  }

  endingIn = (path: string) => this.#byEnding.get(this.#key(path).replace(/^\//, ""));
}

/** Keeps the links between the files of a tree working once those have become notes. */
export class TreeLinks {
  readonly #exact = new Paths((path) => path);
  readonly #inAnyCase = new Paths(pathKey);
  /** Where each file goes if it is attached. I.png and i.png would be one file on many disks. */
  readonly #places = new Map<SourceFile, string[]>();

  constructor(files: SourceFile[]) {
    for (const file of files.toSorted((a, b) => b.path.length - a.path.length)) {
      this.#exact.add(file);
      this.#inAnyCase.add(file);
    }
    const keyOf = (names: string[]) => pathKey(storedPath(names));
    const owners = new Map(files.toReversed().map((file) => [keyOf(namesOf(file)), file]));
    for (const file of files) {
      const { name, ext } = posix.parse(file.path);
      let place = namesOf(file);
      for (let count = 2; (owners.get(keyOf(place)) ?? file) !== file; count++) {
        place = place.with(-1, `${name} (${count})${ext}`);
      }
      owners.set(keyOf(place), file);
      this.#places.set(file, place);
    }
  }

  #placeOf = (file: SourceFile) => this.#places.get(file) ?? namesOf(file);

  #find(note: ConvertedNote, { target, isWiki }: WrittenLink): SourceFile | undefined {
    const path = isWiki ? target : relativeTarget(target.replace(/^\/(?!\/)/, ""))?.path;
    if (!path) return undefined;
    const near = posix.join(posix.dirname(note.path), path);
    return (
      this.#exact.at(near) ??
      this.#inAnyCase.at(near) ??
      this.#exact.endingIn(path) ??
      this.#inAnyCase.endingIn(path)
    );
  }

  /** The files that a note links to. */
  targetsOf(note: ConvertedNote): Set<SourceFile> {
    const targets = new Set<SourceFile>();
    const own = new Set(note.attachments?.map(({ link }) => link));
    rewriteLinks(note.markdown, (link) => {
      const file = own.has(link.target) ? undefined : this.#find(note, link);
      if (file) targets.add(file);
      return undefined;
    });
    return targets;
  }

  /** Links to `notes` follow them to their new names, and the `attached` files go along. */
  relink(note: ConvertedNote, notes: Set<SourceFile>, attached: SourceFile[]): ConvertedNote {
    const folder = `/${storedPath(note.place.slice(0, -1))}`;
    const carried = new Set(attached);
    const markdown = rewriteLinks(note.markdown, (link) => {
      const file = this.#find(note, link);
      const isNote = file !== undefined && notes.has(file);
      if (!file || !(isNote || carried.has(file))) return undefined;
      const stored = isNote ? `${storedPath(file.place)}.md` : storedPath(this.#placeOf(file));
      if (stored === file.path && (link.isWiki || isMarkdown(note.path))) return undefined;
      if (link.isWiki) return stored.replace(/\.md$/, "");
      const fragment = /#.*/.exec(link.target)?.[0] ?? "";
      return asDestination(posix.relative(folder, `/${stored}`)) + fragment.replaceAll(" ", "%20");
    });
    const attachments = attached.map(
      (file): Attachment => ({
        link: file.path,
        name: posix.basename(file.path),
        place: this.#placeOf(file),
        size: file.size,
        read: file.read,
      }),
    );
    return { ...note, markdown, attachments: [...(note.attachments ?? []), ...attachments] };
  }
}
