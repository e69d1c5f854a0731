import { posix } from "node:path";
import { isMarkdown } from "../../storage/layout.js";
import { safeName } from "../../text/file-names.js";
import { asDestination, relativeTarget } from "../../text/replace-links.js";
import { pathKey } from "./import-plan.js";
import type { Attachment, ConvertedNote, SourceFile } from "./importer.js";
import { rewriteLinks, type WrittenLink } from "./rewrite-links.js";

const namesOf = (file: SourceFile) => file.path.split("/");
const storedPath = (names: string[]) => names.map(safeName).join("/");

/** Keeps the links between the files of a tree working once those have become notes. */
export class TreeLinks {
  readonly #byPath = new Map<string, SourceFile>();
  /** By every ending of a path, as Obsidian resolves links. The shortest path wins. */
  readonly #byEnding = new Map<string, SourceFile>();

  constructor(files: SourceFile[]) {
    for (const file of files.toSorted((a, b) => b.path.length - a.path.length)) {
      const names = pathKey(file.path).split("/");
      this.#byPath.set(names.join("/"), file);
      for (const start of names.keys()) this.#byEnding.set(names.slice(start).join("/"), file);
    }
  }

  #find(note: ConvertedNote, { target, isWiki }: WrittenLink): SourceFile | undefined {
    const path = isWiki ? target : relativeTarget(target.replace(/^\/(?!\/)/, ""))?.path;
    if (!path) return undefined;
    const near = pathKey(posix.join(posix.dirname(note.path), path));
    return (
      this.#byPath.get(near) ??
      this.#byPath.get(posix.join(near, "index.html")) ??
      this.#byEnding.get(pathKey(path).replace(/^\//, ""))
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
      const stored = isNote ? `${storedPath(file.place)}.md` : storedPath(namesOf(file));
      if (stored === file.path && (link.isWiki || isMarkdown(note.path))) return undefined;
      if (link.isWiki) return stored.replace(/\.md$/, "");
      const fragment = /#.*/.exec(link.target)?.[0] ?? "";
      return asDestination(posix.relative(folder, `/${stored}`)) + fragment.replaceAll(" ", "%20");
    });
    const attachments = attached.map(
      (file): Attachment => ({
        link: file.path,
        name: posix.basename(file.path),
        place: namesOf(file),
        size: file.size,
        read: file.read,
      }),
    );
    return { ...note, markdown, attachments: [...(note.attachments ?? []), ...attachments] };
  }
}
