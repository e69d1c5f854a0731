import type { Session } from "../../core/access/session.js";

/**
 * In the order of their claim on the budget. Each first takes up to its `share` of it, so that one
 * long section does not crowd out the rest. `each` is the most tokens of one entry's text.
 */
export const sections = {
  pinned: { heading: "Pinned:", noun: "pinned", share: 0.5, each: 400 },
  relevant: { heading: "Relevant to this request:", noun: "relevant", share: 0.3, each: 220 },
  lessons: { heading: "Your rules, from earlier runs:", noun: "lessons", share: 0.2, each: 200 },
  known: { heading: "What you know about this project:", noun: "known", share: 0.15, each: 150 },
  newest: { heading: "Newest in this project:", noun: "newest", share: 0.15, each: 150 },
  brains: { heading: "Brains that you can search:", noun: "brains", share: 0.2, each: 110 },
  suggestions: {
    heading: "Suggestions only, to be checked before use:",
    noun: "suggestions",
    share: 0.05,
    each: 150,
  },
} as const;

export type SectionName = keyof typeof sections;

export const sectionNames = Object.keys(sections) as SectionName[];

export interface Entry {
  /** Of a record or source, or `brain:NAME` for a profile. */
  ref: string;
  line: string;
}

/** The entries that were read, best first, and how many there are in all. */
export interface Offer {
  entries: Entry[];
  total: number;
}

export type Offers = Partial<Record<SectionName, Offer>>;

export interface OfferRequest {
  query: string | undefined;
  limit: number;
  forPrompt?: boolean;
}

/** Joins what other places offer to what `local` finds on this device. */
export type Widen = (
  session: Session,
  request: OfferRequest,
  local: (session: Session, brains?: string[]) => Promise<Offers>,
) => Promise<Offers>;
