import { useState } from "react";
import type { KnowledgeBase, Recall } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { setParams } from "../../router.js";
import { Dialog, Select, Switch, TextArea, TextField, useUnsent } from "../../ui/index.js";
import { brainDraft } from "../../unsaved.js";
import { messages } from "./messages.js";

const recalls: Recall[] = ["always", "normal", "never"];

/** The settings of `base`, or without one those of a new knowledge base. */
export function BaseDialog({ base, onClose }: { base?: KnowledgeBase; onClose(): void }) {
  const t = useMessages(messages);
  const words = useWords();
  const [name, setName] = useState("");
  const [description, setDescription, forget] = useUnsent(
    brainDraft(base?.name ?? "", "base-description"),
    base?.description ?? "",
  );
  const [recall, setRecall] = useState(base?.recall ?? "always");
  const [publishOnSave, setPublishOnSave] = useState(base?.publishOnSave ?? false);
  const settings = { description, recall, publishOnSave };
  // Only what was changed here is sent, so that a change made elsewhere meanwhile stays.
  const [opened] = useState<Record<string, unknown>>(settings);
  const changed = Object.entries(settings).filter(([key, value]) => value !== opened[key]);
  const save = useAction(
    async () => {
      if (!base) return api.kb.create(name, settings);
      return changed.length > 0 ? api.kb.edit(base.name, Object.fromEntries(changed)) : base;
    },
    {
      inlineError: true,
      onSuccess(saved) {
        forget();
        onClose();
        if (!base) setParams({ brain: saved.name, ref: undefined });
      },
    },
  );
  return (
    <Dialog
      title={base ? t.settings : t.add}
      submitLabel={base ? words.save : words.create}
      onSubmit={save.mutate}
      onCancel={forget}
      onClose={onClose}
      busy={save.isPending}
      error={save.error}
    >
      {!base && <TextField label={t.name} value={name} onChange={setName} required />}
      <TextArea
        label={t.description}
        hint={t.descriptionHint}
        rows={2}
        value={description}
        onChange={setDescription}
      />
      <Select
        label={t.recall}
        value={recall}
        onChange={setRecall}
        options={recalls.map((value) => ({ value, label: words.recall[value] }))}
      />
      <Switch
        label={t.onSave}
        hint={t.onSaveHint}
        checked={publishOnSave}
        onChange={setPublishOnSave}
      />
    </Dialog>
  );
}
