import { useState } from "react";
import { api, useAction } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { Dialog, TextField } from "../../ui/index.js";
import { messages } from "./messages.js";

export function RejectDialog({ runRef, onClose }: { runRef: string; onClose: () => void }) {
  const t = useMessages(messages);
  const words = useWords();
  const [reason, setReason] = useState("");
  const [lesson, setLesson] = useState("");
  const reject = useAction(
    () => api.runs.reject(runRef, { reason, lesson: lesson.trim() || undefined }),
    { success: t.wasRejected, onSuccess: onClose, inlineError: true },
  );
  return (
    <Dialog
      title={t.reject}
      onClose={onClose}
      onSubmit={() => reject.mutate()}
      submitLabel={words.reject}
      submitDisabled={!reason.trim()}
      danger
      busy={reject.isPending}
      error={reject.error}
    >
      <TextField label={t.reason} value={reason} onChange={setReason} />
      <TextField
        label={t.lessonOptional}
        hint={t.lessonOptionalHelp}
        value={lesson}
        onChange={setLesson}
      />
    </Dialog>
  );
}
