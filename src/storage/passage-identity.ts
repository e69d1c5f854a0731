import { WINDOW, windowStarts } from "../text/chunks/windows.js";
import { digest } from "../text/digest.js";
import { withoutMarks } from "../text/places.js";
import type { NewPassage } from "./passage-index.js";

/** After this long, what a process reserved to embed is free again, in case the process has ended. */
export const CLAIM_MS = 120_000;

/** Covers all but where the passage stands, which can change without indexing it again. */
export const digestOf = ({ text, at, lead, reach, searchable, message }: NewPassage) =>
  digest(`${at}\0${message?.id}\0${reach}\0${lead}\0${text}\0${searchable}`);

type Embedded = Pick<NewPassage, "lead" | "text" | "reach">;

/**
 * What the model is given for a passage, or for its window that begins at `start`. A vector is kept
 * under the digest of this.
 */
export function embeddedText({ lead: marked, text, reach }: Embedded, start: number | null = null) {
  const lead = withoutMarks(marked);
  if (start === null) return (lead + text).slice(0, reach);
  return lead.slice(0, lead.indexOf("\n") + 1 || undefined) + text.slice(start, start + WINDOW);
}

/**
 * What lies past a passage's reach is embedded in windows. Each is a row among the passages, with
 * no text or terms: its item is 0, its position is its passage's id, and its reach is its start.
 */
export const windowsOf = (passage: Embedded) =>
  windowStarts(passage.text, passage.reach - passage.lead.length).map((start) => ({
    start,
    content: digest(embeddedText(passage, start)),
  }));
