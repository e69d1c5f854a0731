import { useState } from "react";
import type { Item } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { BrainSelect, Dialog, TextField } from "../../ui/index.js";
import { messages } from "./messages.js";

export function MoveDialog({ memory, onClose }: { memory: Item; onClose: () => void }) {
  const t = useMessages(messages);
  const [brain, setBrain] = useState(memory.brain);
  const [category, setCategory] = useState(memory.category);
  const move = useAction(() => api.move(memory.ref, { brain, category }), {
    inlineError: true,
    success: (moved) =>
      "duplicate" in moved
        ? t.merged(brain)
        : t.moved([brain, category].filter(Boolean).join(" / ")),
    onSuccess: onClose,
  });
  return (
    <Dialog
      size="small"
      title={t.moveMemory}
      description={memory.title}
      submitLabel={t.move}
      submitDisabled={brain === memory.brain && category === memory.category}
      busy={move.isPending}
      error={move.error}
      onSubmit={() => move.mutate()}
      onClose={onClose}
    >
      <BrainSelect needs="review" value={brain} onChange={setBrain} />
      <TextField label={t.folder} value={category} onChange={setCategory} />
    </Dialog>
  );
}
