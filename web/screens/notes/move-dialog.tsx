import { useState } from "react";
import type { Item } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { BrainSelect, Dialog, TextField } from "../../ui/index.js";
import { messages as editorMessages } from "./editor/messages.js";
import { messages } from "./messages.js";

export function MoveDialog({ note, onClose }: { note: Item; onClose(): void }) {
  const t = useMessages(messages);
  const { folder, folderHint } = useMessages(editorMessages);
  const [brain, setBrain] = useState(note.brain);
  const [category, setCategory] = useState(note.category);
  const move = useAction(() => api.notes.move(note.ref, { brain, category }), {
    inlineError: true,
    onSuccess: onClose,
  });
  return (
    <Dialog
      title={t.moveTitle}
      submitLabel={t.move}
      onSubmit={move.mutate}
      onClose={onClose}
      busy={move.isPending}
      error={move.error}
    >
      <BrainSelect plain needs="review" value={brain} onChange={setBrain} />
      <TextField label={folder} hint={folderHint} value={category} onChange={setCategory} />
    </Dialog>
  );
}
