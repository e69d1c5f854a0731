import { FolderInput } from "lucide-react";
import { useState } from "react";
import type { Item } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useMay } from "../../me.js";
import { setParams } from "../../router.js";
import { Button, Callout } from "../../ui/index.js";
import { DocumentEditor } from "./editor/document-editor.js";
import { useEditing } from "./editor/use-editing.js";
import { messages } from "./messages.js";
import { MoveDialog } from "./move-dialog.js";

export function NoteEditor({ of, note }: { of: string; note: Item }) {
  const t = useMessages(messages);
  const mayReview = useMay(note.brain, "review");
  const words = useWords();
  const editing = useEditing("note", of, note);
  const [moving, setMoving] = useState(false);
  const accept = useAction(() => api.notes.confirm(of), {
    onSuccess: ({ ref }) => setParams({ ref }, { replace: true }),
  });
  const reject = useAction(() => api.notes.reject(of), {
    onSuccess: () => setParams({ ref: undefined }),
  });
  const move = { label: t.move, icon: FolderInput, onSelect: () => setMoving(true) };
  return (
    <DocumentEditor
      kind="note"
      of={of}
      editing={editing}
      isProposed={note.status === "proposed"}
      menu={[move]}
    >
      {mayReview && note.status === "proposed" && (
        <Callout
          action={
            <div className="row">
              <Button size="small" busy={reject.isPending} onClick={() => reject.mutate()}>
                {words.reject}
              </Button>
              <Button
                size="small"
                busy={accept.isPending}
                onClick={async () => (await editing.save()) && accept.mutate()}
              >
                {words.confirm}
              </Button>
            </div>
          }
        >
          {t.proposedBody}
        </Callout>
      )}
      {moving && <MoveDialog note={note} onClose={() => setMoving(false)} />}
    </DocumentEditor>
  );
}
