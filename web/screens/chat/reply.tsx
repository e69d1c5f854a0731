import { GitFork, Info, LoaderCircle, RefreshCw } from "lucide-react";
import { replaceCitations } from "../../../src/agents/assistant/cited-text.js";
import type { ChatReply } from "../../../src/index.js";
import { useFormat, useMessages, useWords } from "../../i18n/index.js";
import { useMe } from "../../me.js";
import { Link } from "../../router.js";
import {
  Button,
  Callout,
  CopyButton,
  IconButton,
  Markdown,
  RefLink,
  ServerText,
} from "../../ui/index.js";
import { LookupRow, numbered } from "./lookup-row.js";
import { messages, wordFor } from "./messages.js";
import { SaveCard } from "./save-card.js";
import type { OpenChat } from "./use-chat.js";
import { useFork } from "./use-fork.js";

/** Markdown in which each citation is a numbered link, and the refs in that order. */
function withFootnotes(text: string) {
  const refs: string[] = [];
  const markdown = replaceCitations(text, (ref) => {
    if (!refs.includes(ref)) refs.push(ref);
    return `\u00a0[\\[${refs.indexOf(ref) + 1}\\]](<${ref.replace(/[%<>\\]/g, encodeURIComponent)}>)`;
  });
  return { markdown, refs };
}

function Sources({ refs, open }: { refs: string[]; open: OpenChat }) {
  const t = useMessages(messages);
  const lookups = open.messages.flatMap((one) => (one.role === "assistant" ? one.lookups : []));
  const titles = new Map(lookups.flatMap(({ hits }) => hits.map((hit) => [hit.ref, hit.title])));
  return (
    <ol className="chat-sources" aria-label={t.sources}>
      {refs.map((ref, index) => (
        <li key={ref}>
          <span className="count">{index + 1}</span>
          <RefLink to={ref}>{titles.get(ref)}</RefLink>
        </li>
      ))}
    </ol>
  );
}

export function Reply({
  reply,
  open,
  isLast,
}: {
  reply: ChatReply;
  open: OpenChat;
  isLast: boolean;
}) {
  const t = useMessages(messages);
  const words = useWords();
  const format = useFormat();
  const { isAdmin } = useMe();
  const fork = useFork(open.id ?? "");
  const { markdown, refs } = withFootnotes(reply.text);
  const { usage, error, status } = reply;
  const again = { busy: open.regenerate.isPending, onClick: () => open.regenerate.mutate() };
  const retry = (
    <Button size="small" {...again}>
      {words.retry}
    </Button>
  );
  return (
    <li className="chat-reply" aria-busy={status === "replying"}>
      {numbered(reply.notices).map(({ key, entry: { code, message } }) => (
        <p key={key} className="row muted small">
          <Info />
          {wordFor(t.notices, code) ?? <ServerText text={message} />}
        </p>
      ))}
      {reply.lookups.length > 0 && (
        <div className="chat-lookups">
          {numbered(reply.lookups).map(({ key, entry }) => (
            <LookupRow key={key} lookup={entry} />
          ))}
        </div>
      )}
      {reply.text && <Markdown text={markdown} brain={reply.brain} />}
      {refs.length > 0 && status !== "replying" && <Sources refs={refs} open={open} />}
      {numbered(reply.saves).map(({ key, entry }) => (
        <SaveCard key={key} save={entry} />
      ))}
      {error && (
        <Callout tone="danger" title={reply.text ? t.brokeOff : t.failed} action={isLast && retry}>
          <ServerText text={error.message} />{" "}
          {isAdmin && (
            <Link className="link" href="/settings?tab=models">
              {t.toSettings}
            </Link>
          )}
        </Callout>
      )}
      {status === "replying" && (
        <p className="row muted small">
          <LoaderCircle className="spin" />
          {!reply.text && t.thinking}
        </p>
      )}
      {(status === "done" || status === "stopped") && (
        <div className="chat-tools">
          <CopyButton text={replaceCitations(reply.text, () => "")} />
          {isLast && <IconButton size="small" icon={RefreshCw} label={t.regenerate} {...again} />}
          <IconButton
            size="small"
            icon={GitFork}
            label={t.forkHere}
            busy={fork.isPending}
            onClick={() => fork.mutate({ message: reply.id })}
          />
          {status === "stopped" && <span>{t.stopped}</span>}
          <span>{reply.brain ?? t.noMemory}</span>
          {usage && (
            <span>{t.tokens(format.number(usage.input), format.number(usage.output))}</span>
          )}
        </div>
      )}
    </li>
  );
}
