import { History } from "lucide-react";
import { useState } from "react";
import { replaceCitations } from "../../../src/agents/assistant/cited-text.js";
import type { Chat } from "../../../src/index.js";
import { useFormat, useMessages } from "../../i18n/index.js";
import { Button, Markdown, Time } from "../../ui/index.js";
import { numbered } from "./lookup-row.js";
import { messages } from "./messages.js";
import { SaveCard } from "./save-card.js";
import type { OpenChat } from "./use-chat.js";

function Version({ version, open }: { version: Chat["versions"][number]; open: OpenChat }) {
  const t = useMessages(messages);
  const format = useFormat();
  const { restore, isReplying } = open;
  return (
    <div className="chat-version stack">
      {version.messages.map((message) => (
        <div key={message.id}>
          <span className="muted small">{format.author(message.author)}</span>
          {message.role === "user" ? (
            <p className="prewrap">{message.text}</p>
          ) : (
            <div className="stack">
              <Markdown text={replaceCitations(message.text, () => "")} />
              {numbered(message.saves).map(({ key, entry }) => (
                <SaveCard key={key} save={entry} />
              ))}
            </div>
          )}
        </div>
      ))}
      <div className="row wrap">
        <Button
          size="small"
          icon={History}
          disabled={isReplying}
          busy={restore.isPending && restore.variables === version.id}
          onClick={() => restore.isPending || restore.mutate(version.id)}
        >
          {t.restore}
        </Button>
        <span className="muted small">
          {t.setAsideBy(format.author(version.by))} <Time at={version.at} />
        </span>
      </div>
    </div>
  );
}

/** What once followed the message `after`, or began the chat. */
export function Versions({ after, open }: { after?: string; open: OpenChat }) {
  const t = useMessages(messages);
  const [isOpen, setOpen] = useState(false);
  const versions = open.chat?.versions.filter((version) => version.after === after) ?? [];
  if (versions.length === 0) return null;
  const saves = versions.flatMap(({ messages }) =>
    messages.flatMap((one) => (one.role === "assistant" ? one.saves : [])),
  );
  const inChat = open.messages.flatMap((one) => (one.role === "assistant" ? one.saves : []));
  // What a reply that was set aside proposed still waits in Review.
  const waiting = saves.filter(
    ({ ref, status = "proposed" }) =>
      status === "proposed" && !inChat.some((one) => one.ref === ref),
  );
  return (
    <li className="stack tight">
      <details
        className="chat-versions"
        open={isOpen}
        onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      >
        <summary className="muted small">{t.versions(versions.length)}</summary>
        {isOpen && versions.map((one) => <Version key={one.id} version={one} open={open} />)}
      </details>
      {!isOpen && numbered(waiting).map(({ key, entry }) => <SaveCard key={key} save={entry} />)}
    </li>
  );
}
