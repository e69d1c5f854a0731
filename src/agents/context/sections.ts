import type { Session } from "../../core/access/session.js";
import type { Explained } from "./brief/explanation.js";
import type { Cues } from "./cues.js";

/**
 * In the order of the text. Each first takes up to its `share` of the budget, so that one long section
 * does not crowd out the rest. What is left goes by weight: the section's, plus the entry's own.
 * `each` is the most tokens of one entry's text.
 */
export const sections = {
  pinned: { heading: "Pinned:", share: 0.5, weight: 0, each: 400 },
  relevant: { heading: "Relevant to this request:", share: 0.3, weight: 50, each: 220 },
  rules: { heading: "Standing rules:", share: 0, weight: 0, each: 150 },
  decisions: { heading: "Decisions:", share: 0, weight: 0, each: 150 },
  preferences: { heading: "Preferences:", share: 0, weight: 0, each: 150 },
  facts: { heading: "Facts:", share: 0, weight: 0, each: 150 },
  lessons: { heading: "Your rules, from earlier runs:", share: 0.2, weight: 0, each: 200 },
  known: { heading: "What you know about this project:", share: 0.1, weight: 0, each: 150 },
  brains: { heading: "Brains that you can search:", share: 0.1, weight: 0, each: 110 },
  suggestions: {
    heading: "Suggestions only, to be checked before use:",
    share: 0.05,
    weight: -40,
    each: 150,
  },
} as const;

export type SectionName = keyof typeof sections;

export const sectionNames = Object.keys(sections) as SectionName[];

/** The long sections, whose lines are grouped by topic and have no frame of their own. */
export const isList = (name: SectionName) =>
  ["rules", "decisions", "preferences", "facts", "known"].includes(name);

export interface Entry {
  /** Of a record or source, or `brain:NAME` for a profile. */
  ref: string;
  line: string;
  /** Its line starts with the sign for what is unreviewed. */
  isSigned?: boolean;
  topic?: string | undefined;
  weight?: number;
  /** The refs of the entries that it is never given without. */
  needs?: string[] | undefined;
  why?: Pick<Explained, "text" | "reasons" | "of">;
}

/** What a section holds besides the entries that were read in full. */
export interface Rest {
  count: number;
  /** One for each point. */
  topics: string[];
  /** Empty unless it was asked for. */
  explained: Explained[];
}

/** The entries that were read, in their order, and how many there are in all. */
export interface Offer {
  entries: Entry[];
  total: number;
  topics?: Rest["topics"] | undefined;
  explained?: Rest["explained"] | undefined;
}

export type Offers = Partial<Record<SectionName, Offer>>;

/** An entry and all that it needs, less what is `held`. Undefined if one of them is not there. */
export function withNeeds<T extends Pick<Entry, "needs">>(
  entry: T,
  byRef: Map<string, T>,
  held: Set<T>,
) {
  const all = new Set(held.has(entry) ? [] : [entry]);
  for (const { needs = [] } of all) {
    for (const ref of needs) {
      const needed = byRef.get(ref);
      if (!needed) return undefined;
      if (!held.has(needed)) all.add(needed);
    }
  }
  return [...all];
}

export interface OfferRequest {
  query?: string | undefined;
  cues?: Cues | undefined;
  limit: number;
  /** Only the statements that bear on the query or the cues. */
  forMoment?: boolean;
  explain?: boolean;
}

/** Joins what other places offer to what `local` finds on this device. */
export type Widen = (
  session: Session,
  request: OfferRequest,
  local: (session: Session, brains?: string[]) => Promise<Offers>,
) => Promise<Offers>;
