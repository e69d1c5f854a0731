import type { Acervo, MemoryChanges, ReviewItem } from "../../index.js";
import { editLine, editText } from "./prompts.js";
import { readRelationship } from "./record-options.js";
import { addsTitle } from "./render/review.js";

type Brain = ReturnType<Acervo["brain"]>;

/** Asks about each in turn. Undefined if the person cancels. */
async function editRelationships({ relationships = [] }: ReviewItem) {
  const edited: unknown[] = [];
  for (const held of relationships) {
    const { source, type, target, description } = held;
    const parts = [source, type, target];
    const written = parts.some((part) => part.includes(":"))
      ? JSON.stringify(held)
      : [...parts, description ?? []].flat().join(":");
    const answer = await editLine(written, "the relationship, or empty it to drop it");
    if (answer === undefined) return undefined;
    if (answer === written) edited.push(held);
    else if (answer.trim()) edited.push(readRelationship(answer));
  }
  return edited as NonNullable<MemoryChanges["relationships"]>;
}

/** Lets a person correct a memory or a note that waits: its text, and what else agents would read. */
export async function correct(brain: Brain, item: ReviewItem): Promise<void> {
  const text = await editText(item.text);
  const base = { title: item.title, text: item.text };
  if (item.type === "note") {
    if (text !== undefined) await brain.notes.edit(item.ref, { text, base });
    return;
  }
  const title = addsTitle(item)
    ? await editLine(item.title, "the title, or empty it to drop it")
    : undefined;
  const relationships = await editRelationships(item);
  const isRelinked =
    relationships && JSON.stringify(relationships) !== JSON.stringify(item.relationships ?? []);
  const changes = {
    ...(text !== undefined && { text }),
    ...(title !== undefined && title !== item.title && { title: title.trim() || null }),
    ...(isRelinked && { relationships }),
  };
  if (Object.keys(changes).length === 0) return;
  const began = { ...base, relationships: item.relationships ?? [] };
  await brain.memories.edit(item.ref, { ...changes, base: began });
}
