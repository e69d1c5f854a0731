import { useState } from "react";
import type { ReviewItem } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { Button, DeclaredFields, Dialog, TextArea, useDeclared } from "../../ui/index.js";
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
  const declared = useDeclared(item);
  async function write(_then: "confirm" | "wait") {
    const brain = api.brain(item.brain);
    const base = { title: item.title, text: item.text };
    const saved = isNote
      ? await brain.notes.edit(item.ref, { text, base })
      : await brain.memories.edit(item.ref, {
          text,
          ...declared.changes,
          base: { ...base, entities: item.entities, relationships: item.relationships },
        });
    const { items } = await brain.review.list({ ref: item.ref });
    // A later edit, or a change to what it replaces, is yet to be read.
    return items.filter(
      ({ updated, affects }) => updated === saved.updated && affects?.text === item.affects?.text,
    );
  }
  const save = useAction(write, {
    inlineError: true,
    onSuccess(items, then) {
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
      {!isNote && <DeclaredFields {...declared} />}
    </Dialog>
  );
}
