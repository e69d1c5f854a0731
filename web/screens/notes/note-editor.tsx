import { FolderInput } from "lucide-react";
import { useState } from "react";
import type { Item } from "../../../src/index.js";
import { useMessages } from "../../i18n/index.js";
import { useMay } from "../../me.js";
import { href } from "../../router.js";
import { Callout, LinkButton } from "../../ui/index.js";
import { DocumentEditor } from "./editor/document-editor.js";
import { useEditing } from "./editor/use-editing.js";
import { messages } from "./messages.js";
import { MoveDialog } from "./move-dialog.js";

export function NoteEditor({ of, note }: { of: string; note: Item }) {
  const t = useMessages(messages);
  const mayReview = useMay(note.brain, "review");
  const editing = useEditing("note", of, note);
  const [moving, setMoving] = useState(false);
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
            <LinkButton size="small" href={href("/review", { ref: note.ref })}>
              {t.decide}
            </LinkButton>
          }
        >
          {note.supersedes ? t.proposedEdit : t.proposedBody}
        </Callout>
      )}
      {moving && <MoveDialog note={note} onClose={() => setMoving(false)} />}
    </DocumentEditor>
  );
}
