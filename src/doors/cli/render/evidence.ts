import type { Evidence, EvidenceState } from "../../../index.js";
import { clip, joined, oneLine } from "./layout.js";
import { style } from "./style.js";

const QUOTE_LENGTH = 160;

const stateStyles: Record<EvidenceState, (text: string) => string> = {
  verified: style.green,
  changed: style.yellow,
  missing: style.red,
  external: style.dim,
};

export function renderEvidence({ ref, state, quote }: Evidence): string {
  const quoted = quote && `“${clip(oneLine(quote), QUOTE_LENGTH)}”`;
  return joined(oneLine(ref), stateStyles[state](state), quoted);
}

interface Flagged {
  pinned?: boolean;
  expired?: boolean;
  changeAwaitsReview?: boolean;
  unreviewed?: boolean;
  noEvidence?: boolean;
  evidence?: Evidence[];
}

/** What a reader should know before trusting it. */
export function flags(flagged: Flagged): string {
  const { pinned, expired, unreviewed, changeAwaitsReview, noEvidence, evidence = [] } = flagged;
  const has = (state: EvidenceState) => evidence.some((cited) => cited.state === state);
  return joined(
    pinned && "[pinned]",
    unreviewed && style.yellow("[unreviewed]"),
    expired && style.yellow("[expired]"),
    changeAwaitsReview && style.yellow("[a change awaits review]"),
    noEvidence && style.yellow("[no evidence]"),
    has("changed") && style.yellow("[evidence changed]"),
    has("missing") && style.red("[evidence missing]"),
  );
}
