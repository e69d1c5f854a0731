import { api, useAction } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { Dialog, TextField, useUnsent } from "../../ui/index.js";
import { messages } from "./messages.js";

export function RejectDialog({ runRef, onClose }: { runRef: string; onClose: () => void }) {
  const t = useMessages(messages);
  const words = useWords();
  const [typed, setTyped, forget] = useUnsent(`reject/${runRef}`, { reason: "", lesson: "" });
  const { reason, lesson } = typed;
  const reject = useAction(
    () => api.runs.reject(runRef, { reason, lesson: lesson.trim() || undefined }),
    {
      success: t.wasRejected,
      onSuccess() {
        forget();
        onClose();
      },
      inlineError: true,
    },
  );
  return (
    <Dialog
      title={t.reject}
      onClose={onClose}
      onCancel={forget}
      onSubmit={() => reject.mutate()}
      submitLabel={words.reject}
      submitDisabled={!reason.trim()}
      danger
      busy={reject.isPending}
      error={reject.error}
    >
      <TextField
        label={t.reason}
        value={reason}
        onChange={(reason) => setTyped({ ...typed, reason })}
      />
      <TextField
        label={t.lessonOptional}
        hint={t.lessonOptionalHelp}
        value={lesson}
        onChange={(lesson) => setTyped({ ...typed, lesson })}
      />
    </Dialog>
  );
}
