import { CornerLeftUp } from "lucide-react";
import type { Message } from "../../../src/index.js";
import { useMessages } from "../../i18n/index.js";
import { useParam } from "../../router.js";
import { Button, Highlight, Markdown, Time } from "../../ui/index.js";
import { messages } from "./messages.js";

export function Turn({
  message,
  isMarked,
  onOriginals,
}: {
  message: Message;
  isMarked: boolean;
  onOriginals(id: string): void;
}) {
  const t = useMessages(messages);
  const [query] = useParam("q");
  const { id, speaker, at, text, summarizes = [] } = message;
  // A search matches the text as it was written, so it is marked there and not in the rendering.
  const isVerbatim = speaker === "user" || (isMarked && query !== undefined);
  return (
    <li
      className="history-turn"
      data-speaker={speaker}
      data-marked={isMarked || undefined}
      tabIndex={-1}
    >
      <div className="meta">
        <strong>{t.speaker(speaker)}</strong>
        <Time at={at} />
      </div>
      {isVerbatim ? (
        <p className="prewrap">
          <Highlight text={text} words={query} />
        </p>
      ) : (
        <Markdown text={text} />
      )}
      {summarizes.length > 0 && (
        <div className="row wrap between">
          <span className="muted small">{t.summaryHelp}</span>
          <Button size="small" icon={CornerLeftUp} onClick={() => onOriginals(id)}>
            {t.originals(summarizes.length)}
          </Button>
        </div>
      )}
    </li>
  );
}
