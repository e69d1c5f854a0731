import { posix } from "node:path";
import { titleSlug } from "../../text/secrets/mask.js";
import type { StoredItem } from "../items/item.js";
import { idForPath, idOf } from "../items/refs.js";

/** What sync tools add to the name of a file or folder that two devices changed. */
const CONFLICT_MARKS = new RegExp(
  [
    // Dropbox in several languages, Nextcloud, Seafile and Obsidian Sync
    String.raw` ?\((?=[^()/]*(?:confli|konflikt))(?=[^()/]*(?:c[oó]p[yi]|kopi|\d{4}-\d\d-\d\d))[^()/]*\)`,
    // Google Drive, pCloud, and Dropbox where two names differ in case
    String.raw` ?(?:\[conflict(?:ed)?(?: \d+)?\]|\((?:conflicted|case conflict)(?: \d+)?\))`,
    // Syncthing and ownCloud
    String.raw`(?:\.sync-|_)conflict-\d{8}-\d{6}(?:-\w+)?`,
    // Synology Drive, and git's merge tools
    String.raw`_[^/_]+_\w{3}-\d\d-\d{6}-\d{4}_\w*conflict|_(?:backup|base|local|remote)_\d{3,}(?=\.md$)`,
  ].join("|"),
  "giu",
);

/** What iCloud, Google Drive, OneDrive and file managers add. A person may well write the same. */
const PLAIN_SUFFIX = /^(?: \d+| ?\(\d+\)|(?: -)? [Cc]op(?:y|ia|ie)(?: \(?\d+\)?)?|-.*[A-Z].*)$/;

/** A path in the workspace without the marks of a conflict. */
export const withoutConflictMarks = (path: string) => path.replace(CONFLICT_MARKS, "");

/** Whether a file's or folder's name is `own` with the suffix of a copy. */
export const isCopyName = (name: string, own: string) =>
  name.startsWith(own) &&
  (withoutConflictMarks(name) === own || PLAIN_SUFFIX.test(name.slice(own.length)));

/** Whether its name alone shows a file to be a copy, even once the original is gone. */
export function isNamedAsCopy({ type, ref, path, title }: StoredItem): boolean {
  if (withoutConflictMarks(path) !== path) return true;
  const { name } = posix.parse(path);
  const id = idOf(ref);
  if (type === "note" || type === "article" || !/[ (A-Z]/.test(name)) return false;
  // The suffix tells only where it follows a name that Acervo gave.
  const follows = (own: string) => isCopyName(name, own);
  const slug = titleSlug(title);
  return type !== "conversation" && id !== idForPath(path) && [slug, `${slug}-${id}`].some(follows);
}
