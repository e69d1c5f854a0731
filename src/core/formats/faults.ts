import { bothSides, conflictSides, hasConflictMarkers } from "../../text/conflict-markers.js";
import { parseMarkdown } from "../../text/yaml/front-matter.js";
import type { Dispute, Fault, ItemFile, ItemType, ParsedItem, StoredItem } from "../items/item.js";
import { transcript } from "../items/messages.js";
import { isNamedAsCopy } from "./copy-names.js";
import { isNoteDamaged, isRecordDamaged, mendFrontMatter } from "./damaged-front-matter.js";

// When it is in doubt what a file says, its item is `unsettled`: out of force, and hidden from
// agents, until a person settles it in review or mends the file.

type Reader = (file: ItemFile) => ParsedItem;

const PROBLEMS: Record<Fault["cause"], string> = {
  empty: "It is empty.",
  damaged: "Its front matter is damaged.",
  conflict: "It holds git conflict markers.",
  copy: "It is a copy of another file.",
};

const isProse = (type: ItemType) => type === "note" || type === "article";

function isDamaged(type: ItemType, text: string): boolean {
  return (isProse(type) ? isNoteDamaged : isRecordDamaged)(text, parseMarkdown(text));
}

function isInConflict({ type, path }: StoredItem, text: string): boolean {
  if (!hasConflictMarkers(text)) return false;
  // A conversation may well quote a conflict, and so may a store, which git does not hold.
  const mayQuote = type === "conversation" || !path.startsWith("brains/");
  return (
    !mayQuote || hasConflictMarkers(text.slice(0, -parseMarkdown(text).body.length || undefined))
  );
}

const isBlank = (text: string) => /^[\s\0-]*$/.test(text);

const saysNothing = ({ type, title, text, entities }: StoredItem) =>
  (type === "memory" || type === "fact") && title + text === "" && !entities?.length;

function causeOf({ item }: ParsedItem, text: string): Fault["cause"] | undefined {
  if (!isProse(item.type) && isBlank(text)) return "empty";
  if (isInConflict(item, text)) return "conflict";
  if (isDamaged(item.type, text)) return "damaged";
  if (saysNothing(item)) return "empty";
  return isNamedAsCopy(item) ? "copy" : undefined;
}

/** Our file with the text of both sides, if they differ in it. */
function together(ours: string, theirs: string): string[] {
  const [own = "", other = ""] = [ours, theirs].map((side) => parseMarkdown(side).body);
  return own === other ? [] : [ours.slice(0, ours.length - own.length) + bothSides(own, other)];
}

/** The sound files that an unsettled one may have been meant to be, in the order of its readings. */
export function mendedTexts(type: ItemType, cause: Fault["cause"], text: string): string[] {
  if (cause === "empty") return [];
  const sides = cause === "conflict" ? conflictSides(text) : [text];
  const sound = sides.map((side) => (isDamaged(type, side) ? mendFrontMatter(side) : side));
  const [ours, theirs] = sound;
  return ours !== undefined && theirs !== undefined ? [...sound, ...together(ours, theirs)] : sound;
}

const readingOf = ({ item: { status, title, text }, messages }: ParsedItem) => ({
  status,
  title,
  text: messages ? transcript(messages) : text,
});

const unsettled = (parsed: ParsedItem, fault: Fault): ParsedItem => ({
  ...parsed,
  item: { ...parsed.item, status: "unsettled", fault },
});

/** Reads a file, and takes its item out of force if the file is at fault. */
export function readWithFault(read: Reader, file: ItemFile): ParsedItem {
  const parsed = read(file);
  const cause = causeOf(parsed, file.text);
  if (!cause) return parsed;
  const mended = mendedTexts(parsed.item.type, cause, file.text).map((text) =>
    read({ ...file, text }),
  );
  // Both sides of a conflict stay in its text, so that an edit of the text drops neither unseen.
  const { item, ...rest } = mended[0] ?? parsed;
  const text =
    cause === "conflict" && hasConflictMarkers(parsed.item.text) ? parsed.item.text : item.text;
  const wording = cause === "empty" ? { title: file.name, text: "" } : { text };
  const detail = cause === "damaged" && parseMarkdown(file.text).problem;
  const problem = `${detail || PROBLEMS[cause]} It is out of force until it is mended, or settled in review.`;
  const fault = { cause, readings: mended.map(readingOf) };
  return unsettled({ ...rest, item: { ...item, ...wording }, problem }, fault);
}

/** The item of a file that declares the id of the one at `original`, in the same brain. */
export function asCopyOf(parsed: ParsedItem, original: string | undefined): ParsedItem {
  if (original === undefined) return parsed;
  const fault = parsed.item.fault ?? { cause: "copy", readings: [readingOf(parsed)] };
  return unsettled(parsed, { ...fault, original });
}

/** The item of a sound file that another contradicts. A person decides on it again. */
export function asDisputed(parsed: ParsedItem, dispute: Dispute | undefined): ParsedItem {
  if (!dispute) return parsed;
  const problem = `${dispute.path} contradicts it, so it is out of force and waits for review.`;
  return { ...parsed, item: { ...parsed.item, status: "proposed", dispute }, problem };
}
