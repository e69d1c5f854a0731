import type { ReviewItem } from "../../../src/index.js";
import { useMessages } from "../../i18n/index.js";
import { RecordDetails } from "../../records/record-details.js";
import { GeneratedTitle, Markdown, RefLink, ServerText } from "../../ui/index.js";
import { Changed } from "./changed.js";
import { messages } from "./messages.js";
import { sortOf } from "./sort-of.js";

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
        <h2>{affects ? t.remove(affects.title) : <GeneratedTitle item={item} />}</h2>
        <p className="prewrap">{text}</p>
      </>
    );
  }
  if (type === "proposal") {
    return (
      <>
        <h2>
          <GeneratedTitle item={item} />
        </h2>
        <p className="prewrap">
          <ServerText text={text} />
        </p>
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
  return (
    <>
      {!item.fault && <Wording item={item} />}
      <RecordDetails item={item} />
    </>
  );
}
