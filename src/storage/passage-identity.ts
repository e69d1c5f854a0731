import { digest } from "../text/digest.js";
import type { NewPassage } from "./passage-index.js";

/** After this long, what a process reserved to embed is free again, in case the process has ended. */
export const CLAIM_MS = 120_000;

/** Covers all but where the passage stands, which can change without indexing it again. */
export const digestOf = ({ text, at, lead, searchable, message }: NewPassage) =>
  digest(`${at}\0${message?.id}\0${lead}\0${text}\0${searchable}`);

/** What the model is given. A vector is kept under the digest of this. */
export const embeddedText = ({ lead, text, reach }: Pick<NewPassage, "lead" | "text" | "reach">) =>
  (lead + text).slice(0, reach);
