import { MessageCircle, MessageCircleOff, Plug } from "lucide-react";
import { Fragment, useLayoutEffect, useRef } from "react";
import { AcervoError } from "../../../src/errors.js";
import { useStatus } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { useMe } from "../../me.js";
import { Button, Callout, EmptyState, LinkButton, Loaded } from "../../ui/index.js";
import { Composer } from "./composer.js";
import { messages } from "./messages.js";
import { Question } from "./question.js";
import { Reply } from "./reply.js";
import type { OpenChat } from "./use-chat.js";
import { Versions } from "./versions.js";

const NEAR_END_PX = 60;

function Thread({ open }: { open: OpenChat }) {
  const t = useMessages(messages);
  const scroller = useRef<HTMLElement>(null);
  const isAtEnd = useRef(true);
  const last = open.messages.at(-1);
  const shown = useRef(last?.id);
  // It follows a reply as it grows, unless the reader has scrolled up.
  useLayoutEffect(() => {
    if (shown.current !== last?.id) isAtEnd.current = true;
    shown.current = last?.id;
    if (isAtEnd.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [last]);
  return (
    <section
      ref={scroller}
      className="chat-scroll"
      aria-label={t.conversation}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        isAtEnd.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
      }}
    >
      <ol className="chat-thread">
        <Versions open={open} />
        {open.messages.map((message) => (
          <Fragment key={message.id}>
            {message.role === "user" ? (
              <Question question={message} open={open} />
            ) : (
              <Reply reply={message} open={open} isLast={message === last} />
            )}
            <Versions after={message.id} open={open} />
          </Fragment>
        ))}
      </ol>
      <p className="sr-only" role="status">
        {open.isReplying ? t.thinking : t.replied}
      </p>
    </section>
  );
}

export function Conversation({ open }: { open: OpenChat }) {
  const t = useMessages(messages);
  const state = useStatus().data?.chat.state;
  const lacksModel = state !== undefined && state !== "ready";
  const { chat, query, choose } = open;
  const isEmpty = open.messages.length === 0;
  const { isAdmin } = useMe();
  const toSettings = isAdmin && (
    <LinkButton href="/settings?tab=models" variant={isEmpty ? "primary" : "secondary"}>
      {t.toSettings}
    </LinkButton>
  );

  if (query.error instanceof AcervoError && query.error.code === "not_found") {
    return <EmptyState icon={MessageCircleOff} title={t.missing} />;
  }
  if (open.id && !chat) return <Loaded query={query}>{() => null}</Loaded>;
  if (lacksModel && isEmpty) {
    return (
      <EmptyState icon={Plug} title={t.noModel} action={toSettings}>
        {isAdmin ? t.noModelBody : t.askAdmin}
      </EmptyState>
    );
  }
  return (
    <>
      {isEmpty ? (
        <div className="chat-scroll chat-start">
          <EmptyState icon={MessageCircle} title={t.start}>
            {chat?.brain ? t.startWith(chat.brain) : t.startBody}
          </EmptyState>
        </div>
      ) : (
        <Thread key={open.id} open={open} />
      )}
      <div className="chat-foot">
        {lacksModel && <Callout tone="warning" title={t.noModel} action={toSettings} />}
        {chat?.deletedBrain && (
          <Callout
            tone="warning"
            action={
              <Button size="small" onClick={() => choose.mutate(null)}>
                {t.dismiss}
              </Button>
            }
          >
            {t.brainDeleted(chat.deletedBrain)}
          </Callout>
        )}
        <Composer open={open} />
      </div>
    </>
  );
}
