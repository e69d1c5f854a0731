import { useEffect, useRef } from "react";
import type { Excerpt, Shown, ShownItem } from "../../src/index.js";
import { useFormat, useMessages, useWords } from "../i18n/index.js";
import { RecordDetails } from "../records/record-details.js";
import {
  Badge,
  EvidenceList,
  Highlight,
  Markdown,
  RefLink,
  Section,
  ServerText,
  StatusBadge,
  Time,
  TypeIcon,
} from "../ui/index.js";
import { messages } from "./messages.js";

type Props<T> = { shown: T; quote: string | undefined };

/** What is shown of these is Markdown made from them, whose lines are not the file's own. */
const CONVERTED =
  /\.(pdf|doc[xm]?|od[tsp]|rtf|epub|pptx|xls[xm]?|eml|msg|ipynb|png|jpe?g|webp|tiff?)$/i;

function FileLines({ shown, quote }: Props<Excerpt>) {
  const first = shown.lines?.[0] ?? 1;
  const numbers = shown.text.split("\n").map((_, index) => first + index);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: long lines must be scrollable by keyboard
    <div className="file-lines" tabIndex={0}>
      <pre aria-hidden="true">{numbers.join("\n")}</pre>
      <pre>
        <Highlight text={shown.text} quote={quote} />
      </pre>
    </div>
  );
}

function Text({ shown, quote }: Props<Shown>) {
  if (shown.type === "file" && !("status" in shown) && !CONVERTED.test(shown.path))
    return <FileLines shown={shown} quote={quote} />;
  if ("messages" in shown && shown.messages) {
    return shown.messages.map((message) => (
      <div key={message.id}>
        <div className="meta">
          <strong>{message.speaker}</strong>
          <Time at={message.at} />
        </div>
        <p className="prewrap">
          <Highlight text={message.text} quote={quote} />
        </p>
      </div>
    ));
  }
  if (shown.type === "proposal")
    return (
      <p className="prewrap">
        <ServerText text={shown.text} />
      </p>
    );
  // A quote is of the text as it is written, so it is marked there and not in the rendering.
  if (quote)
    return (
      <p className="prewrap">
        <Highlight text={shown.text} quote={quote} />
      </p>
    );
  return <Markdown text={shown.text} brain={shown.brain} from={shown.ref} />;
}

function Refs({
  title,
  refs = [],
}: {
  title: string;
  refs: { ref: string; title?: string }[] | undefined;
}) {
  if (refs.length === 0) return null;
  const distinct = new Map(refs.map((each) => [each.ref, each.title]));
  return (
    <Section title={title}>
      <ul className="stack tight">
        {[...distinct].map(([ref, name]) => (
          <li key={ref}>
            <RefLink to={ref}>{name}</RefLink>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Relations({ item }: { item: ShownItem }) {
  const t = useMessages(messages);
  const words = useWords();
  const format = useFormat();
  return (
    <>
      {item.evidence.length > 0 && (
        <Section title={words.evidence}>
          <EvidenceList evidence={item.evidence} />
        </Section>
      )}
      {item.chain && (
        <Section title={words.versions}>
          {item.chain.map(({ ref, title, status, at }) => (
            <div key={ref} className="row wrap">
              {ref === item.ref ? <span>{title}</span> : <RefLink to={ref}>{title}</RefLink>}
              <StatusBadge status={status} />
              <span className="meta">{format.date(at)}</span>
            </div>
          ))}
        </Section>
      )}
      <Refs title={words.backlinks} refs={item.backlinks} />
      <RecordDetails
        item={item}
        more={[
          [t.author, format.author(item.author)],
          [t.file, item.path],
        ]}
      />
    </>
  );
}

export function ViewedItem({ shown, quote }: Props<Shown>) {
  const t = useMessages(messages);
  const words = useWords();
  const text = useRef<HTMLDivElement>(null);
  useEffect(() => {
    text.current?.querySelector("mark")?.scrollIntoView({ block: "center" });
  }, []);
  const item = "status" in shown ? shown : undefined;
  return (
    <>
      <div className="meta">
        <span className="row tight">
          <TypeIcon type={shown.type} />
          {words.type[shown.type]}
        </span>
        {shown.brain && <span>{shown.brain}</span>}
        {"speaker" in shown && <span>{shown.speaker}</span>}
        {shown.at && <Time at={shown.at} />}
        {item && <StatusBadge status={item.status} />}
        {item?.pinned && <Badge tone="accent">{words.pinned}</Badge>}
        {item?.outside && <Badge tone="warning">{words.outside}</Badge>}
      </div>
      <div ref={text} className="stack">
        <Text shown={shown} quote={quote} />
      </div>
      {"summarizes" in shown && (
        <Refs title={t.summarizes} refs={shown.summarizes?.map((ref) => ({ ref }))} />
      )}
      {item && <Relations item={item} />}
    </>
  );
}
