import { useState } from "react";
import type { Item, Saved } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { useMay } from "../../me.js";
import { RecordFields } from "../../records/record-fields.js";
import { useRecordForm } from "../../records/use-record-form.js";
import { Checkbox, Dialog, TextArea } from "../../ui/index.js";
import { brainDraft } from "../../unsaved.js";
import { messages } from "./messages.js";
import { useSavedText } from "./saved-text.js";

interface Props {
  /** Where a new one goes, or where the edited one is if that is a brain. */
  brain?: string;
  /** The one to edit. Without it, a new one is added. */
  memory?: Item;
  label?: string;
  onClose: () => void;
}

export function MemoryDialog({ brain, memory, label, onClose }: Props) {
  const t = useMessages(messages);
  const form = useRecordForm(memory?.ref ?? brainDraft(brain ?? "", "memory"), memory);
  const mayPin = useMay(brain, "review");
  const savedText = useSavedText();
  const [pin, setPin] = useState(false);
  const { memories } = brain ? api.brain(brain) : api;
  const save = useAction(
    (): Promise<Saved> =>
      memory ? memories.edit(memory.ref, form.asEdit()) : memories.add({ ...form.asMemory(), pin }),
    {
      inlineError: true,
      success: savedText,
      onSuccess() {
        form.forget();
        onClose();
      },
    },
  );
  return (
    <Dialog
      title={memory ? t.editMemory : t.addMemory}
      submitDisabled={!form.values.text.trim()}
      busy={save.isPending}
      error={save.error}
      onSubmit={() => save.mutate()}
      onCancel={form.forget}
      onClose={onClose}
    >
      <TextArea
        label={label ?? t.memory}
        placeholder={t.memoryPlaceholder}
        value={form.values.text}
        onChange={(text) => form.set({ text })}
      />
      <RecordFields form={form} type="memory" />
      {!memory && mayPin && (
        <Checkbox label={t.pin} hint={t.pinHint} checked={pin} onChange={setPin} />
      )}
    </Dialog>
  );
}
