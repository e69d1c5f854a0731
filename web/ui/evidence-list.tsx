import type { EvidenceState, OpenedEvidence } from "../../src/index.js";
import { useWords } from "../i18n/index.js";
import { Badge, type Tone } from "./badge.js";
import { Highlight } from "./highlight.js";
import { RefLink } from "./ref-link.js";

export const evidenceTones: Record<EvidenceState, Tone> = {
  verified: "success",
  changed: "warning",
  missing: "danger",
  external: "neutral",
};

/** Each source with its state. A quote is marked in the excerpt, or struck out if it has gone. */
export function EvidenceList({ evidence }: { evidence: OpenedEvidence[] }) {
  const words = useWords();
  if (evidence.length === 0) return <p className="muted">{words.noEvidence}</p>;
  return (
    <ul className="evidence" aria-label={words.evidence}>
      {evidence.map(({ ref, state, title, quote, excerpt }) => {
        const gone = state === "changed" || state === "missing";
        return (
          <li key={`${ref} ${quote}`}>
            <div className="row between">
              <RefLink to={ref} quote={quote}>
                {title}
              </RefLink>
              <Badge tone={evidenceTones[state]}>{words.evidenceState[state]}</Badge>
            </div>
            {quote && (gone || !excerpt) && (
              <blockquote>{gone ? <del>{quote}</del> : <mark>{quote}</mark>}</blockquote>
            )}
            {excerpt && (
              <blockquote>
                <Highlight text={excerpt} quote={quote} />
              </blockquote>
            )}
          </li>
        );
      })}
    </ul>
  );
}
