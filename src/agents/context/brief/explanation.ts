import type { SectionName } from "../sections.js";

export type Reason =
  | "pinned"
  /** It bears on the query. */
  | "relevant"
  /** A person wrote or confirmed it. */
  | "confirmed"
  /** A person said it in a chat. */
  | "said"
  /** Its point was made more than once. */
  | "repeated"
  | "used"
  /** It may replace an earlier statement. */
  | "update"
  /** The statement `of` may replace it. */
  | "earlier"
  /** It may not be the words of the person or their agent. */
  | "suggestion"
  /** It is in force, and nothing else speaks for it. */
  | "holds"
  /** It says the same as the statement `of`. */
  | "repeat"
  | "chatter"
  /** It is about another package of the monorepo. */
  | "elsewhere"
  /** It is in a file that the client loads by itself, such as CLAUDE.md. */
  | "loaded"
  /** What mattered more took the room. */
  | "room";

/** Why a statement is in a context, or is not. */
export interface Explained {
  ref: string;
  /** Its start. */
  text: string;
  section: SectionName;
  topic?: string | undefined;
  included: boolean;
  reasons: Reason[];
  of?: string | undefined;
}
