import type { Item } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { Dialog, TextArea, useUnsent } from "../../ui/index.js";
import { MemoryDialog } from "../brains/memory-dialog.js";
import { messages } from "./messages.js";

function LessonDialog({ entry, onClose }: { entry: Item; onClose: () => void }) {
  const t = useMessages(messages);
  const words = useWords();
  const [typed, setTyped, forget] = useUnsent(entry.ref, {
    text: entry.text,
    base: { text: entry.text },
  });
  const save = useAction(() => api.lessons.edit(entry.ref, typed), {
    success: words.saved,
    inlineError: true,
    onSuccess() {
      forget();
      onClose();
    },
  });
  return (
    <Dialog
      title={t.editLesson}
      onClose={onClose}
      onCancel={forget}
      onSubmit={() => save.mutate()}
      submitDisabled={!typed.text.trim()}
      busy={save.isPending}
      error={save.error}
    >
      <TextArea
        label={t.text}
        hint={t.lessonForm}
        value={typed.text}
        onChange={(text) => setTyped({ ...typed, text })}
      />
    </Dialog>
  );
}

export function EditDialog({ entry, onClose }: { entry: Item; onClose: () => void }) {
  const t = useMessages(messages);
  if (entry.type === "lesson") return <LessonDialog entry={entry} onClose={onClose} />;
  return <MemoryDialog memory={entry} label={t.text} onClose={onClose} />;
}
