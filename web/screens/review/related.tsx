import type { ReviewItem } from "../../../src/index.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { Badge, RefLink, type Tone } from "../../ui/index.js";
import { Changed } from "./changed.js";
import { messages } from "./messages.js";
import { sortOf } from "./sort-of.js";

interface Props {
  label: string;
  tone: Tone;
  other: NonNullable<ReviewItem["affects"]>;
  /** The text to mark its differences from. */
  against?: string | undefined;
}

function Other({ label, tone, other, against }: Props) {
  const words = useWords();
  const text = other.text || other.title;
  return (
    <figure className="review-box">
      <figcaption className="row between">
        <Badge tone={tone}>{label}</Badge>
        <RefLink to={other.ref}>{words.open}</RefLink>
      </figcaption>
      {!text.startsWith(other.title.replace(/…$/, "")) && <strong>{other.title}</strong>}
      <p className="prewrap">
        {against ? <Changed before={text} after={against} side="before" /> : text}
      </p>
    </figure>
  );
}

/** What an item would replace or remove, and the records that seem to repeat or contradict it. */
export function Related({ item }: { item: ReviewItem }) {
  const t = useMessages(messages);
  const { affects, mayReplace, folded, text } = item;
  const similar = item.similar.filter(({ ref }) => ref !== mayReplace?.ref && ref !== affects?.ref);
  if (!affects && !mayReplace && similar.length + folded.length === 0) return null;
  const effect =
    sortOf(item) === "removal"
      ? { label: t.wouldDelete }
      : { label: t.wouldReplace, against: text };
  return (
    <>
      <h3 className="review-label">{t.related}</h3>
      {affects && <Other tone="danger" other={affects} {...effect} />}
      {mayReplace && (
        <Other tone="warning" label={t.mayReplace} other={mayReplace} against={text} />
      )}
      {folded.map((other) => (
        <Other key={other.ref} tone="info" label={t.alsoProposed} other={other} />
      ))}
      {similar.map(({ relation, ...other }) => (
        <div key={other.ref} className="review-similar">
          <Other
            label={t.relations[relation]}
            tone={relation === "conflict" ? "warning" : "info"}
            other={other}
            against={text}
          />
        </div>
      ))}
    </>
  );
}
