import { useState } from "react";
import type { BrainInfo } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { useMe } from "../../me.js";
import { setParams } from "../../router.js";
import { Dialog, Select, TextArea, TextField, useUnsent } from "../../ui/index.js";
import { brainDraft, moveBrainDrafts } from "../../unsaved.js";
import { messages } from "./messages.js";

const owners = ["workspace", "personal"] as const;

/** Creates a brain, or changes the name and description of the one given. */
export function BrainDialog({ brain, onClose }: { brain?: BrainInfo; onClose: () => void }) {
  const t = useMessages(messages);
  const { isAdmin } = useMe();
  const [whose, setWhose] = useState<(typeof owners)[number]>(isAdmin ? "workspace" : "personal");
  const [name, setName] = useState(brain?.name ?? "");
  const [opened] = useState({ description: brain?.description ?? "" });
  const [description, setDescription, forget] = useUnsent(
    brainDraft(brain?.name ?? "", "brain-description"),
    opened.description,
  );
  async function write() {
    if (!brain)
      return api.brains.create(name.trim(), { description, personal: whose === "personal" });
    const change = description === opened.description ? undefined : { description };
    if (name.trim() !== brain.name) return api.brains.rename(brain.name, name.trim(), change);
    return change ? api.brains.edit(brain.name, change) : brain;
  }
  const save = useAction(write, {
    inlineError: true,
    onSuccess(saved) {
      forget();
      if (brain) moveBrainDrafts(brain.name, saved.name);
      onClose();
      setParams({ brain: saved.name }, { replace: brain !== undefined });
    },
  });
  const isDefault = brain?.name === "default";
  return (
    <Dialog
      title={brain ? t.details : t.newBrain}
      submitLabel={brain ? t.save : t.create}
      submitDisabled={!name.trim()}
      busy={save.isPending}
      error={save.error}
      onSubmit={() => save.mutate()}
      onCancel={forget}
      onClose={onClose}
    >
      <TextField
        label={t.name}
        value={name}
        onChange={setName}
        disabled={isDefault}
        hint={isDefault && t.defaultName}
      />
      <TextArea
        label={t.description}
        hint={t.descriptionHint}
        value={description}
        onChange={setDescription}
      />
      {!brain && isAdmin && (
        <Select
          label={t.whose}
          options={owners.map((value) => ({ value, label: t.owners[value] }))}
          value={whose}
          onChange={setWhose}
        />
      )}
      {!brain && whose === "personal" && <p className="muted small">{t.personalBody}</p>}
    </Dialog>
  );
}
