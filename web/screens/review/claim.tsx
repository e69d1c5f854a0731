import type { ReviewItem } from "../../../src/index.js";
import { useFormat, useMessages, useWords } from "../../i18n/index.js";
import { Details, Markdown, RefLink, useDeclaredRows } from "../../ui/index.js";
import { Changed } from "./changed.js";
import { messages } from "./messages.js";
import { sortOf } from "./sort-of.js";

const asText = (value: unknown) =>
  typeof value === "string" ? value : JSON.stringify(value, undefined, 2);

/** All that an action would pass on, since that is what is being approved. */
function payloadRows({ type, payload }: ReviewItem, label: string): [string, string][] {
  if (type !== "action" || payload === undefined || payload === null) return [];
  if (typeof payload !== "object" || Array.isArray(payload)) return [[label, asText(payload)]];
  return Object.entries(payload).map(([name, value]) => [name, asText(value)]);
}

function Wording({ item }: { item: ReviewItem }) {
  const t = useMessages(messages);
  const { title, text, affects, type } = item;
  if (sortOf(item) === "project") {
    const { folder, like } = item.payload as Record<"folder" | "like", string>;
    return <h2>{t.sameProject(folder, like)}</h2>;
  }
  if (sortOf(item) === "removal") {
    return (
      <>
        <h2>{affects ? t.remove(affects.title) : title}</h2>
        <p className="prewrap">{text}</p>
      </>
    );
  }
  const worded = affects ? <Changed before={affects.text} after={text} side="after" /> : text;
  const titleRepeats = text.replace(/\s+/g, " ").startsWith(title.replace(/…$/, ""));
  if (type !== "note" && titleRepeats) return <h2 className="review-claim prewrap">{worded}</h2>;
  return (
    <>
      <h2>{title}</h2>
      {type === "note" && !affects ? (
        <Markdown text={text} brain={item.brain} />
      ) : (
        !title.endsWith(text) && <p className="prewrap">{worded}</p>
      )}
      {type === "conversation" && (
        <p>
          <RefLink to={item.ref}>{t.readConversation}</RefLink>
        </p>
      )}
    </>
  );
}

export function Claim({ item }: { item: ReviewItem }) {
  const t = useMessages(messages);
  const words = useWords();
  const format = useFormat();
  const { kind, confidence, target, type } = item;
  const date = item.occurred ?? item.observed;
  const payload = payloadRows(item, t.details);
  const declared = useDeclaredRows(item);
  return (
    <>
      {!item.fault && <Wording item={item} />}
      <Details
        rows={[
          [t.kind, type !== "proposal" && kind && words.kind(kind)],
          [t.date, date && format.date(date)],
          [t.fields.subject, item.subject],
          [t.fields.project, item.project?.replace(/^project:/, "")],
          [t.fields.category, item.category],
          [t.fields.tags, item.tags.join(", ")],
          ...declared,
          [t.fields.links, item.links.join(", ")],
          [t.fields.confidence, confidence !== undefined && format.percent(confidence)],
          [t.fields.provider, item.provider],
          [t.fields.account, item.account],
          [t.fields.target, type === "action" && target && <RefLink key={target} to={target} />],
        ]}
      />
      {payload.length > 0 && (
        <div className="review-box prewrap">
          <Details rows={payload} />
        </div>
      )}
    </>
  );
}
