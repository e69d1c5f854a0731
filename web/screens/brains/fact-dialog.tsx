import type { Item } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { RecordFields } from "../../records/record-fields.js";
import { useRecordForm } from "../../records/use-record-form.js";
import { Dialog, TextArea } from "../../ui/index.js";
import { brainDraft } from "../../unsaved.js";
import { messages } from "./messages.js";
import { useSavedText } from "./saved-text.js";

interface Props {
  brain: string;
  /** The fact that the new one replaces. */
  old?: Item;
  onClose: () => void;
}

export function FactDialog({ brain, old, onClose }: Props) {
  const t = useMessages(messages);
  const savedText = useSavedText();
  // These were about the old text.
  const fresh = {
    title: "",
    occurred: undefined,
    expires: undefined,
    confidence: undefined,
    evidence: [],
  };
  const form = useRecordForm(old?.ref ?? brainDraft(brain, "fact"), old && { ...old, ...fresh });
  const save = useAction(
    () => api.brain(brain).facts.add({ ...form.asFact(), supersedes: old?.ref }),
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
      title={old ? t.replaceFact : t.addFact}
      description={old?.title}
      submitDisabled={!form.values.text.trim()}
      busy={save.isPending}
      error={save.error}
      onSubmit={() => save.mutate()}
      onCancel={form.forget}
      onClose={onClose}
    >
      <TextArea label={t.fact} value={form.values.text} onChange={(text) => form.set({ text })} />
      <RecordFields form={form} type="fact" />
    </Dialog>
  );
}
