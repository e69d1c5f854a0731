import type { OpenedEvidence } from "../../../src/index.js";
import { useMessages } from "../../i18n/index.js";
import { Badge, evidenceTones, Highlight, RefLink, Title } from "../../ui/index.js";
import { Changed } from "./changed.js";
import { messages } from "./messages.js";

function WhatChanged({ cited: { quote, nearest, excerpt, state } }: { cited: OpenedEvidence }) {
  const t = useMessages(messages);
  return (
    <>
      {quote && (
        <>
          <p className="review-label">{t.before}</p>
          <blockquote>
            {nearest ? (
              <Changed before={quote} after={nearest} side="before" />
            ) : (
              <del>{quote}</del>
            )}
          </blockquote>
        </>
      )}
      {state === "changed" && !nearest && (
        <p className="muted small">{quote ? t.quoteLost : t.editedSince}</p>
      )}
      {excerpt && (
        <>
          <p className="review-label">{t.now}</p>
          <blockquote>
            {quote && nearest ? <Changed before={quote} after={nearest} side="after" /> : excerpt}
          </blockquote>
          {nearest && nearest !== excerpt && (
            <blockquote className="review-context muted small">
              <Highlight text={excerpt} quote={nearest} />
            </blockquote>
          )}
        </>
      )}
    </>
  );
}

/** One piece of evidence: the quote in its place, or how the source differs from it now. */
export function Source({ cited }: { cited: OpenedEvidence }) {
  const t = useMessages(messages);
  const { ref, state, title = <Title of={ref} />, quote, excerpt } = cited;
  const text = excerpt ?? quote;
  const differs = state === "changed" || state === "missing";
  const opens = state !== "missing" && (state !== "external" || !ref.startsWith("msg:"));
  return (
    <figure className="review-box">
      <figcaption className="row wrap between">
        {opens ? (
          <RefLink to={ref} quote={cited.nearest ?? quote}>
            {title}
          </RefLink>
        ) : (
          title
        )}
        <Badge tone={evidenceTones[state]}>{t.states[state]}</Badge>
      </figcaption>
      {differs ? (
        <WhatChanged cited={cited} />
      ) : (
        text && (
          <blockquote>
            <Highlight text={text} quote={quote} />
          </blockquote>
        )
      )}
    </figure>
  );
}
