import { useState } from "react";
import type { Item } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { Dialog, TextArea } from "../../ui/index.js";
import { messages } from "./messages.js";

export function EditDialog({ entry, onClose }: { entry: Item; onClose: () => void }) {
  const t = useMessages(messages);
  const words = useWords();
  const [text, setText] = useState(entry.text);
  const [base] = useState({ text: entry.text });
  const isLesson = entry.type === "lesson";
  const save = useAction(
    async () =>
      void (await (isLesson ? api.lessons : api.memories).edit(entry.ref, { text, base })),
    { success: words.saved, onSuccess: onClose, inlineError: true },
  );
  return (
    <Dialog
      title={isLesson ? t.editLesson : t.editMemory}
      onClose={onClose}
      onSubmit={() => save.mutate()}
      submitDisabled={!text.trim()}
      busy={save.isPending}
      error={save.error}
    >
      <TextArea label={t.text} hint={isLesson && t.lessonForm} value={text} onChange={setText} />
    </Dialog>
  );
}
