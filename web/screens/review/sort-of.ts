import type { ReviewItem } from "../../../src/index.js";

const plainSorts = ["memory", "fact", "action", "note", "conversation"] as const;

/** What is being asked of the person, which chooses the words on the buttons. */
export function sortOf({ type, kind, waitsFor }: ReviewItem) {
  if (waitsFor === "evidence") return "doubted";
  if (waitsFor === "mending") return "unsettled";
  if (kind === "same_project" && type === "proposal") return "project";
  if (type === "proposal") return kind === "remove" ? "removal" : "tidy";
  return plainSorts.find((sort) => sort === type) ?? "note";
}

/** Conversations in two brains may share a ref. */
export const keyOf = ({ brain, ref }: Pick<ReviewItem, "brain" | "ref">) => `${brain}/${ref}`;

export const isEditable = ({ type, fault }: ReviewItem) =>
  !fault && (type === "memory" || type === "note");

/** A file in doubt is kept by choosing a version of it, and never by a bare yes. */
export const takesYes = ({ fault }: ReviewItem) => !fault;

export const isUpdate = ({ type, fault, affects, mayReplace }: ReviewItem) =>
  !fault && (type === "memory" || type === "fact") && (affects ?? mayReplace) !== undefined;
