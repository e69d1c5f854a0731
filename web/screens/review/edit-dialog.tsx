import { useState } from "react";
import type { ReviewItem } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { Button, Dialog, TextArea } from "../../ui/index.js";
import { messages } from "./messages.js";

interface Props {
  item: ReviewItem;
  onSaved: (edited: ReviewItem[]) => void;
  onConfirm: (edited: ReviewItem[]) => void;
  onClose: () => void;
}

export function EditDialog({ item, onSaved, onConfirm, onClose }: Props) {
  const t = useMessages(messages);
  const [text, setText] = useState(item.text);
  const isNote = item.type === "note";
  async function write(_then: "confirm" | "wait") {
    const brain = api.brain(item.brain);
    const base = { title: item.title, text: item.text };
    if (isNote) await brain.notes.edit(item.ref, { text, base });
    else await brain.memories.edit(item.ref, { text });
    return brain.review.list({ ref: item.ref });
  }
  const save = useAction(write, {
    inlineError: true,
    onSuccess({ items }, then) {
      onSaved(items);
      onClose();
      if (then === "confirm") onConfirm(items);
    },
  });
  const isEmpty = !text.trim();
  return (
    <Dialog
      title={t.edit}
      size={isNote ? "wide" : "normal"}
      submitLabel={t.saveAndConfirm}
      submitDisabled={isEmpty}
      busy={save.isPending}
      error={save.error}
      onSubmit={() => save.mutate("confirm")}
      onClose={onClose}
      actions={
        <Button disabled={isEmpty || save.isPending} onClick={() => save.mutate("wait")}>
          {t.save}
        </Button>
      }
    >
      <TextArea
        label={t.text}
        rows={isNote ? 14 : 5}
        value={text}
        onChange={setText}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
          if (key === "Enter" && (ctrlKey || metaKey) && !isEmpty)
            currentTarget.form?.requestSubmit();
        }}
      />
    </Dialog>
  );
}
