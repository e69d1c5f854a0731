import type { Item } from "../../../src/index.js";
import { useFormat, useMessages, useWords } from "../../i18n/index.js";
import { href, Link } from "../../router.js";
import { Badge } from "../../ui/index.js";
import { messages } from "./messages.js";

/** Who wrote a record, and whether it needs a look. */
export function RecordMeta({ item: { author, evidence, status, brain, ref } }: { item: Item }) {
  const t = useMessages(messages);
  const words = useWords();
  const format = useFormat();
  const doubted = evidence.some(({ state }) => state === "changed" || state === "missing");
  return (
    <>
      <span>{format.author(author)}</span>
      {doubted && <Badge tone="warning">{words.evidenceChanged}</Badge>}
      {status === "proposed" && (
        <Link className="link" href={href("/review", { brain, ref })}>
          {t.review}
        </Link>
      )}
    </>
  );
}
