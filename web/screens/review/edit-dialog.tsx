import { useState } from "react";
import type { ReviewItem } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { RecordFields } from "../../records/record-fields.js";
import { useRecordForm } from "../../records/use-record-form.js";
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
  const form = useRecordForm(item.ref, item);
  const { text } = form.values;
  const [shown] = useState({
    entities: item.entities ?? [],
    relationships: item.relationships ?? [],
  });
  const isNote = item.type === "note";
  async function write(_then: "confirm" | "wait") {
    const brain = api.brain(item.brain);
    // A yes is also to the entities and relationships as they were shown.
    const { base, ...changes } = form.asEdit();
    const edit = {
      ...changes,
      base: { entities: shown.entities, relationships: shown.relationships, ...base },
    };
    const saved = isNote
      ? await brain.notes.edit(item.ref, { text, base: form.base })
      : await brain.memories.edit(item.ref, edit);
    const { items } = await brain.review.list({ ref: item.ref });
    // A later edit, or a change to what it replaces, is yet to be read.
    return items.filter(
      ({ updated, affects }) => updated === saved.updated && affects?.text === item.affects?.text,
    );
  }
  const save = useAction(write, {
    inlineError: true,
    onSuccess(items, then) {
      form.forget();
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
      onCancel={form.forget}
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
        onChange={(text) => form.set({ text })}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
          if (key === "Enter" && (ctrlKey || metaKey) && !isEmpty)
            currentTarget.form?.requestSubmit();
        }}
      />
      {!isNote && <RecordFields form={form} type="memory" />}
    </Dialog>
  );
}
