import { Fields } from "../../core/formats/front-matter-fields.js";
import { declaredTags } from "../../core/formats/note-file.js";
import { ownFields } from "../../core/formats/note-key.js";
import { decodeText } from "../../text/decode.js";
import { digest } from "../../text/digest.js";
import { parseMarkdown } from "../../text/yaml/front-matter.js";
import type { OpenItem } from "../records/item-edits.js";

// A proposed edit of a note is a whole copy of it, which records the labels that it began with.

/** Inline tags belong to the text, so they are not among those that an edit keeps or sets. */
export const frontMatterTags = ({ bytes }: OpenItem) =>
  declaredTags(new Fields(parseMarkdown(decodeText(bytes)).data));

export const labelHashes = (open: OpenItem) => ({
  baseTitle: digest(open.item.title),
  baseTags: digest(frontMatterTags(open).join("\n")),
});

export function labelsBegunWith({ bytes }: OpenItem) {
  const own = new Fields(ownFields(decodeText(bytes)));
  return { baseTitle: own.text("baseTitle"), baseTags: own.text("baseTags") };
}

/** The title and tags that a proposed edit changes. The others stay as the note has them now. */
export function labelsChangedBy(proposal: OpenItem, note: OpenItem) {
  const [proposed, began, now] = [
    labelHashes(proposal),
    labelsBegunWith(proposal),
    labelHashes(note),
  ];
  const changes = (key: keyof typeof now) => ![began[key], now[key]].includes(proposed[key]);
  return {
    ...(changes("baseTitle") && { title: proposal.item.title }),
    ...(changes("baseTags") && { tags: frontMatterTags(proposal) }),
  };
}
