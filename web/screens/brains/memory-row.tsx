import { Archive, FolderInput, Pencil, Pin, PinOff, RotateCcw, Trash2, Undo2 } from "lucide-react";
import { useState } from "react";
import type { Item } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useUndo } from "../../records/use-undo.js";
import { href, Link } from "../../router.js";
import { Badge, confirm, IconButton, ListRow, Menu, openRef, Time } from "../../ui/index.js";
import { MemoryDialog } from "./memory-dialog.js";
import { messages } from "./messages.js";
import { MoveDialog } from "./move-dialog.js";
import { RecordMeta } from "./record-meta.js";

type Step = "pin" | "unpin" | "stale" | "confirm" | "remove";

export function MemoryRow({ memory, mayChange }: { memory: Item; mayChange: boolean }) {
  const t = useMessages(messages);
  const { ref, brain, text, status, pinned, category } = memory;
  const [dialog, setDialog] = useState<"edit" | "move">();
  const words = useWords();
  const undo = useUndo(memory);
  const close = () => setDialog(undefined);
  const step = useAction<Step>((name) => api.brain(brain).memories[name](ref));
  async function askToDelete() {
    const question = { title: t.deleteMemory, body: memory.title, action: t.delete, danger: true };
    if (await confirm(question)) step.mutate("remove");
  }
  const meta = (
    <>
      {pinned && (
        <Badge tone="accent" icon={Pin}>
          {t.pinned}
        </Badge>
      )}
      {category && (
        <Link className="link" href={href("/brains", { brain, folder: category })}>
          {category}
        </Link>
      )}
      {memory.tags.map((tag) => (
        <span key={tag}>#{tag}</span>
      ))}
      <Time at={memory.at} />
      <RecordMeta item={memory} />
    </>
  );
  const actions = (
    <>
      {(status === "confirmed" || pinned) && (
        <IconButton
          icon={pinned ? PinOff : Pin}
          label={pinned ? t.unpin : t.pin}
          busy={step.isPending}
          onClick={() => step.mutate(pinned ? "unpin" : "pin")}
        />
      )}
      <Menu
        items={[
          { label: t.edit, icon: Pencil, onSelect: () => setDialog("edit") },
          { label: t.move, icon: FolderInput, onSelect: () => setDialog("move") },
          status === "confirmed" && {
            label: t.markStale,
            icon: Archive,
            onSelect: () => step.mutate("stale"),
          },
          status === "stale" && {
            label: t.restore,
            icon: RotateCcw,
            onSelect: () => step.mutate("confirm"),
          },
          status === "rejected" && {
            label: words.undoDecision,
            icon: Undo2,
            onSelect: () => undo.mutate(),
          },
          { label: t.delete, icon: Trash2, danger: true, onSelect: askToDelete },
        ]}
      />
    </>
  );
  return (
    <ListRow
      title={<span className="brains-text">{text}</span>}
      meta={meta}
      actions={mayChange && actions}
      onClick={() => openRef(ref)}
    >
      {dialog === "edit" && <MemoryDialog brain={brain} memory={memory} onClose={close} />}
      {dialog === "move" && <MoveDialog memory={memory} onClose={close} />}
    </ListRow>
  );
}
