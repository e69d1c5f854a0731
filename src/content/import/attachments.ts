import { createHash } from "node:crypto";
import { posix } from "node:path";
import type { Fields } from "../../core/formats/front-matter-fields.js";
import { limits } from "../../limits.js";
import type { Change, Documents } from "../../storage/engine.js";
import { folderOf, isMarkdown } from "../../storage/layout.js";
import { refuseOver } from "../../text/documents/refusal.js";
import { safeName } from "../../text/file-names.js";
import { asDestination } from "../../text/replace-links.js";
import { withoutKeys } from "../export/file-fields.js";
import { FileFinder, pathKey } from "../notes/attachment-links.js";
import { redactName } from "../notes/note-names.js";
import type { Attachment, ConvertedNote } from "./importer.js";
import { rewriteLinks } from "./rewrite-links.js";
import { unreadable } from "./source-files.js";

export interface LoadedAttachment {
  /** Below the import's folder if `keepsPlace`, and otherwise below the note's. */
  path: string;
  keepsPlace: boolean;
  bytes: Uint8Array;
  hash: string;
  /** How many keys were taken out. */
  redacted: number;
}

const hashOf = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex").slice(0, 12);
const cleanName = (name: string) => safeName(redactName(name).text);

/** The hash in the name keeps apart the many files that are called image.png. */
function pathOf({ name, place }: Attachment, hash: string): string {
  const { name: stem, ext } = posix.parse(cleanName(name));
  const path = place?.map(cleanName).join("/") ?? `attachments/${stem}-${hash}${ext}`;
  // As markdown, it would be indexed as a note that nobody checked for secrets.
  return isMarkdown(path) ? `${path}.txt` : path;
}

/** Reads a note's attachments, and points its links to where they will be. */
export async function loadAttachments(note: ConvertedNote) {
  const loaded: LoadedAttachment[] = [];
  const problems: string[] = [];
  const moved = new Map<string, string>();
  let size = 0;
  for (const attachment of note.attachments ?? []) {
    try {
      refuseOver(limits.attachmentBytes, attachment.size);
      refuseOver(limits.noteAttachmentsBytes, size + attachment.size, "brings the attachments to");
      size += attachment.size;
      const { bytes, redacted } = withoutKeys({
        path: attachment.name,
        bytes: await attachment.read(),
      });
      const hash = hashOf(bytes);
      const path = pathOf(attachment, hash);
      loaded.push({ path, keepsPlace: attachment.place !== undefined, bytes, hash, redacted });
      if (!attachment.place) moved.set(attachment.link, path);
    } catch (error) {
      problems.push(`Its attachment ${attachment.name} was left out. ${unreadable(error)}`);
    }
  }
  const markdown =
    moved.size === 0
      ? note.markdown
      : rewriteLinks(note.markdown, ({ target, isWiki }) => {
          const path = moved.get(target);
          return path && !isWiki ? asDestination(path) : path;
        });
  return { markdown, loaded, problems, size };
}

interface Destination {
  documents: Documents;
  /** The import's folder. */
  folder: string;
  /** The hashes of the attachments that this batch writes already, by `pathKey`. */
  attached: Map<string, string>;
}

interface Note {
  path: string;
  draft: { wanted: { markdown: string }; attachments: LoadedAttachment[] };
  /** What an earlier import of this note left under `imported`. */
  stamp?: Fields;
}

/** Points the links that mean the files at these paths to other paths. */
function relinked({ path, draft }: Note, moved: Map<string, string>, all: string[]): string {
  const finder = new FileFinder(all);
  return rewriteLinks(draft.wanted.markdown, ({ target, isWiki }) => {
    const to = moved.get(finder.meant(path, target)[0] ?? "");
    if (to === undefined) return undefined;
    return isWiki
      ? posix.basename(to)
      : asDestination(posix.relative(`/${folderOf(path)}`, `/${to}`));
  });
}

/**
 * Replaces a file only if it is as an earlier import of this note left it. Where another note's
 * file is in the way, this one gets a name of its own, and the markdown links to that.
 */
export async function planAttachments({ documents, folder, attached }: Destination, note: Note) {
  const changes: Change[] = [];
  const problems: string[] = [];
  const moved = new Map<string, string>();
  const all: string[] = [];
  const known = note.stamp?.list("attachments") ?? [];
  const sharesPlace = known.length === 0 || note.stamp?.text("source") !== undefined;
  async function hashAt(path: string): Promise<string | undefined> {
    const present = await documents.read(path);
    return attached.get(pathKey(path)) ?? (present && hashOf(present.bytes));
  }
  for (const { path: relative, keepsPlace, bytes, hash } of note.draft.attachments) {
    let path = `${keepsPlace ? folder : folderOf(note.path)}/${relative}`;
    let found = await hashAt(path);
    all.push(path);
    const isForeign = () => found !== undefined && found !== hash && !known.includes(found);
    if (keepsPlace && sharesPlace && isForeign()) {
      const { dir, name, ext } = posix.parse(path);
      moved.set(path, `${dir}/${name}-${hash}${ext}`);
      path = `${dir}/${name}-${hash}${ext}`;
      found = await hashAt(path);
    }
    if (isForeign()) problems.push(`Its attachment differs from ${path}, which is kept as it is.`);
    else if (found !== hash) {
      attached.set(pathKey(path), hash);
      changes.push({ kind: "write", path, content: bytes });
    }
  }
  const markdown = moved.size > 0 ? relinked(note, moved, all) : note.draft.wanted.markdown;
  return { markdown, changes, problems };
}
