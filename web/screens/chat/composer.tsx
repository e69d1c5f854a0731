import { ArrowUp, Square } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef } from "react";
import { useMessages } from "../../i18n/index.js";
import { IconButton } from "../../ui/index.js";
import { BrainChip } from "./brain-chip.js";
import { setDraft, useDraft } from "./drafts.js";
import { messages } from "./messages.js";
import type { OpenChat } from "./use-chat.js";

/** A phone has no Shift+Enter, and focus there would raise the keyboard. */
const hasKeyboard = () => !matchMedia("(pointer: coarse)").matches;

export const onEnter = (submit: () => void) => (event: KeyboardEvent) => {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  if (!hasKeyboard()) return;
  event.preventDefault();
  submit();
};

export function Composer({ open }: { open: OpenChat }) {
  const t = useMessages(messages);
  const { id, send, stop, choose, isReplying } = open;
  const text = useDraft(id);
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (hasKeyboard()) box.current?.focus();
  }, [id]);

  function submit() {
    if (text.trim() === "" || isReplying || send.isPending) return;
    send.mutate(text);
    box.current?.focus();
  }
  return (
    <div className="chat-composer">
      <textarea
        ref={box}
        rows={2}
        aria-label={t.message}
        placeholder={t.placeholder}
        value={text}
        onChange={(event) => setDraft(id, event.target.value)}
        onKeyDown={onEnter(submit)}
      />
      <div className="row">
        <BrainChip brain={open.chat?.brain} busy={choose.isPending} onChoose={choose.mutate} />
        {isReplying ? (
          <IconButton
            variant="secondary"
            icon={Square}
            label={t.stop}
            busy={stop.isPending}
            onClick={() => stop.mutate()}
          />
        ) : (
          <IconButton
            variant="primary"
            icon={ArrowUp}
            label={t.send}
            busy={send.isPending}
            disabled={text.trim() === ""}
            onClick={submit}
          />
        )}
      </div>
    </div>
  );
}
