import { Fields, iso } from "../../core/formats/front-matter-fields.js";
import { stemOf } from "../../core/formats/note-file.js";
import { asMap, contentHash, withOwnFields } from "../../core/formats/note-text.js";
import { idOf, newId } from "../../core/items/refs.js";
import type { Change, Documents } from "../../storage/engine.js";
import { editMarkdown, parseMarkdown } from "../../text/yaml/front-matter.js";
import { pathKey } from "../notes/attachment-links.js";
import { keepVersion } from "../notes/version-files.js";
import { planAttachments } from "./attachments.js";
import {
  cameFrom,
  type Earlier,
  hasBodyOf,
  holds,
  isSameFile,
  isUpload,
  type Match,
} from "./earlier-notes.js";
import type { Choices } from "./import-options.js";
import type { SimilarFile } from "./import-report.js";
import type { Draft } from "./note-draft.js";

export interface Target extends Choices {
  documents: Documents;
  brain: string;
  /** The folder of the workspace that new notes go into. */
  folder: string;
  author: string;
  /** The paths in use, by `pathKey`. Planning a new note adds to it. */
  taken: Set<string>;
  /** The hashes of the attachments that this batch writes already, by `pathKey`. */
  attached: Map<string, string>;
  /** The notes that other files of this import have become, which nothing else may replace. */
  used: Set<string>;
  type: "note" | "article";
}

export interface Step {
  outcome: "new" | "updated" | "unchanged" | "edited" | "waiting";
  /** The note's file, and its new content. */
  path: string;
  content?: string;
  versions?: Change[];
  attachments?: { changes: Change[]; problems: string[] };
  similar?: { earlier: Earlier; outcome: SimilarFile["outcome"] };
  /** Set if the note has the values that an import would redact as guesses. */
  isOriginal?: boolean;
}

async function claimPath({ folder, taken, documents }: Target, stem: string): Promise<string> {
  for (let count = 1; ; count++) {
    const path = `${folder}/${stem}${count === 1 ? "" : ` (${count})`}.md`;
    if (taken.has(pathKey(path)) || (await documents.stamp(path))) continue;
    taken.add(pathKey(path));
    return path;
  }
}

/** What the next import knows this one by. `source` is there only if links had to be mended. */
function stampOf({ from, wanted, attachments }: Draft, markdown: string) {
  const hashes = attachments.filter((file) => file.keepsPlace).map((file) => file.hash);
  const hash = contentHash(markdown);
  return {
    from,
    hash,
    ...(hash !== wanted.hash && { source: wanted.hash }),
    ...(hashes.length > 0 && { attachments: hashes }),
  };
}

function restamped({ own }: Earlier, draft: Draft, markdown: string) {
  const { source: _, ...earlier } = asMap(own.imported);
  return { ...earlier, ...stampOf(draft, markdown) };
}

async function planNew(target: Target, draft: Draft): Promise<Step> {
  const path = await claimPath(target, draft.stem);
  const { markdown, ...attachments } = await planAttachments(target, { path, draft });
  const name = stemOf(path) === draft.name ? {} : { name: draft.name };
  const content = withOwnFields(markdown, {
    id: newId(),
    author: target.author,
    ...(target.type === "note" && { status: "confirmed" }),
    created: iso(draft.created),
    imported: { ...stampOf(draft, markdown), brain: target.brain, ...name },
  });
  return { outcome: "new", path, content, attachments };
}

/** The title that a person gave a note outlives its text, as do labels that the file lacks. */
function withNamesOf({ text, isEdited }: Earlier, markdown: string): string {
  if (!isEdited) return markdown;
  const before = new Fields(parseMarkdown(text).data);
  const { data } = parseMarkdown(markdown);
  const spelling = (key: string) => Object.keys(data).find((own) => own.toLowerCase() === key);
  const kept = ["title", "tags", "aliases"]
    .filter((key) => before.raw(key) !== undefined && (key === "title" || !spelling(key)))
    .map((key) => [spelling(key) ?? key, before.raw(key)]);
  return editMarkdown(markdown, Object.fromEntries(kept));
}

async function planUpdate(target: Target, draft: Draft, match: Match): Promise<Step> {
  const { earlier, isCertain } = match;
  const { item, stamp, text } = earlier;
  const { path } = item;
  const { markdown, ...attachments } = await planAttachments(target, { path, draft, stamp });
  // A note that still has a source of its own counts as edited, so that the source cannot undo this.
  const hasSource = !isCertain && !isUpload(stamp.text("from") ?? "upload:");
  const imported = hasSource
    ? earlier.own.imported
    : { brain: target.brain, ...restamped(earlier, draft, markdown) };
  const content = withOwnFields(withNamesOf(earlier, markdown), {
    ...earlier.own,
    id: idOf(item.ref),
    author: target.author,
    created: item.created,
    updated: iso(Date.now()),
    imported,
  });
  // Putting redacted values back removes nothing.
  const versions =
    holds(earlier, draft.safe) ||
    contentHash(withNamesOf(earlier, draft.safe.markdown)) === earlier.hash
      ? []
      : await keepVersion(target.documents, item, text, target.author);
  return { outcome: "updated", path, content, versions, attachments };
}

async function planUnchanged(target: Target, draft: Draft, match: Match): Promise<Step> {
  const { earlier, isCertain } = match;
  const { stamp, text, own } = earlier;
  const { path } = earlier.item;
  const isOriginal = holds(earlier, draft.original) || hasBodyOf(earlier, draft.original);
  const step: Step = { outcome: "unchanged", path, isOriginal };
  if (!isCertain && stamp.text("from") !== draft.from) return step;
  const { markdown: _, ...attachments } = await planAttachments(target, { path, draft, stamp });
  if (!isCertain && earlier.isEdited) return { ...step, attachments };
  const held = { ...draft, wanted: isOriginal ? draft.original : draft.safe };
  const content = withOwnFields(text, { ...own, imported: restamped(earlier, held, text) });
  return { ...step, attachments, ...(content !== text && { content }) };
}

/** For a source that has not changed since it became this note. */
function planRepeat(target: Target, draft: Draft, match: Match): Promise<Step> | Step {
  const { earlier, isCertain } = match;
  const { safe, original, wanted } = draft;
  const reads = (wording: typeof safe) => holds(earlier, wording) || hasBodyOf(earlier, wording);
  const lacksOriginals = wanted.hash !== safe.hash && !holds(earlier, original) && reads(safe);
  if (lacksOriginals) return planUpdate(target, draft, match);
  const isHeld = [safe, original].some((one) => (isCertain ? holds(earlier, one) : reads(one)));
  if (isHeld) return planUnchanged(target, draft, match);
  return { outcome: "edited", path: earlier.item.path };
}

/** What importing a note comes to, given what the workspace holds. It stores nothing. */
export async function planNote(target: Target, draft: Draft, match?: Match): Promise<Step> {
  if (!match || (!match.isCertain && target.used.has(match.earlier.item.path))) {
    return planNew(target, draft);
  }
  const { earlier, isCertain } = match;
  const isRepeat = isCertain
    ? cameFrom(earlier, draft) || holds(earlier, draft.safe) || holds(earlier, draft.original)
    : isSameFile(earlier, draft);
  if (isRepeat) return planRepeat(target, draft, match);
  if (isCertain && !earlier.isEdited) return planUpdate(target, draft, match);

  const answer = target.replace?.includes(earlier.item.ref) ? "replace" : target.onSimilar;
  const { path } = earlier.item;
  if (answer === "replace") {
    return {
      ...(await planUpdate(target, draft, match)),
      similar: { earlier, outcome: "replaced" },
    };
  }
  if (answer === "ask" || (answer === undefined && isCertain)) {
    const outcome = answer === "ask" ? "waiting" : "edited";
    return { outcome, path, similar: { earlier, outcome: "waiting" } };
  }
  return { ...(await planNew(target, draft)), similar: { earlier, outcome: "kept-both" } };
}

/** The same for a file that the caller named as the newer version of this note. */
export function planReplacement(target: Target, draft: Draft, earlier: Earlier): Promise<Step> {
  const match = { earlier, isCertain: earlier.stamp.text("from") === draft.from };
  const stored = contentHash(withNamesOf(earlier, draft.wanted.markdown));
  const isHeld = stored === earlier.hash || holds(earlier, draft.original);
  return isHeld
    ? planUnchanged(target, draft, { earlier, isCertain: false })
    : planUpdate(target, draft, match);
}
