import { Pencil } from "lucide-react";
import type { ChatQuestion } from "../../../src/index.js";
import { useFormat, useMessages, useWords } from "../../i18n/index.js";
import { useMe } from "../../me.js";
import {
  Button,
  CopyButton,
  IconButton,
  Markdown,
  RefLink,
  TextArea,
  Time,
  useUnsent,
} from "../../ui/index.js";
import { onEnter } from "./composer.js";
import { messages } from "./messages.js";
import type { OpenChat } from "./use-chat.js";

interface Props {
  question: ChatQuestion;
  open: OpenChat;
}

interface EditorProps extends Props {
  text: string;
  /** Undefined ends the edit. */
  setText(text: string | undefined): void;
}

function Editor({ question, open: { edit, isReplying }, text, setText }: EditorProps) {
  const t = useMessages(messages);
  const words = useWords();
  const onClose = () => setText(undefined);
  const canSend = text.trim() !== "" && !isReplying && !edit.isPending;
  const submit = () => canSend && edit.mutate({ message: question.id, text, onSent: onClose });
  return (
    <div className="chat-editor stack">
      <TextArea
        autoFocus
        hideLabel
        label={words.edit}
        hint={t.editHint}
        rows={3}
        value={text}
        onChange={setText}
        onKeyDown={(event) => (event.key === "Escape" ? onClose() : onEnter(submit)(event))}
      />
      <div className="row">
        <Button variant="primary" busy={edit.isPending} disabled={!canSend} onClick={submit}>
          {t.send}
        </Button>
        <Button onClick={onClose}>{words.cancel}</Button>
      </div>
    </div>
  );
}

export function Question({ question, open }: Props) {
  const t = useMessages(messages);
  const words = useWords();
  const format = useFormat();
  const [edited, setEdited] = useUnsent<string | undefined>(
    `question/${open.id}/${question.id}`,
    undefined,
  );
  const author = format.author(question.author);
  const isOwn = useMe().name === author;
  const showsAuthor = !isOwn || open.chat?.workspace;
  const transcript = open.chat?.transcript;
  return (
    <li className="chat-question">
      {question.summary && (
        <details className="chat-summary">
          <summary>{t.summarized}</summary>
          <Markdown text={question.summary.text} />
          {transcript && <RefLink to={transcript}>{t.transcript}</RefLink>}
        </details>
      )}
      {edited !== undefined ? (
        <Editor question={question} open={open} text={edited} setText={setEdited} />
      ) : (
        <>
          {showsAuthor && <span className="chat-author muted small">{author}</span>}
          <p className="chat-bubble prewrap">{question.text}</p>
          <div className="chat-tools">
            <span>
              <Time at={question.at} />
            </span>
            <CopyButton text={question.text} />
            {(isOwn || !open.chat?.workspace) && (
              <IconButton
                size="small"
                icon={Pencil}
                label={words.edit}
                disabled={open.isReplying}
                onClick={() => setEdited(question.text)}
              />
            )}
          </div>
        </>
      )}
    </li>
  );
}
