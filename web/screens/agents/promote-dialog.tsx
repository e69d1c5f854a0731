import { useState } from "react";
import type { Item } from "../../../src/index.js";
import { api, useAction, useBrains } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { Dialog, Select } from "../../ui/index.js";
import { messages } from "./messages.js";

export function PromoteDialog({ entry, onClose }: { entry: Item; onClose: () => void }) {
  const t = useMessages(messages);
  const words = useWords();
  const names = useBrains().data?.items.map(({ name }) => name) ?? [];
  // Left empty, the SDK picks the brain of the entry's project.
  const [brain, setBrain] = useState(entry.project ? "" : "default");
  const options = [...new Set([...(entry.project ? [""] : []), "default", ...names])].map(
    (value) => ({ value, label: value || t.projectBrain }),
  );
  // The dialog covers the entry, so what counts is the entry as it was when this opened.
  const [seen] = useState(entry.version ? { [entry.ref]: entry.version } : {});
  const promote = useAction(
    () => api.agents.promote(entry.ref, { brain: brain || undefined, seen }),
    {
      success: (saved) => t.promoted(saved.brain),
      onSuccess: onClose,
      inlineError: true,
    },
  );
  return (
    <Dialog
      size="small"
      title={t.promote}
      description={entry.type === "lesson" ? t.promoteLesson : t.promoteMemory}
      onClose={onClose}
      onSubmit={() => promote.mutate()}
      submitLabel={t.promoteAction}
      busy={promote.isPending}
      error={promote.error}
    >
      <Select label={words.brain} options={options} value={brain} onChange={setBrain} />
    </Dialog>
  );
}
