import { useState } from "react";
import type { Item, Saved } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { useMay } from "../../me.js";
import {
  Checkbox,
  DeclaredFields,
  Dialog,
  TextArea,
  TextField,
  useDeclared,
} from "../../ui/index.js";
import { messages } from "./messages.js";
import { useSavedText } from "./saved-text.js";

interface Props {
  brain: string;
  /** The one to edit. Without it, a new one is added. */
  memory?: Item;
  onClose: () => void;
}

export function MemoryDialog({ brain, memory: live, onClose }: Props) {
  // The list behind the dialog is live, and the edit builds on what the person saw.
  const [memory] = useState(live);
  const declared = useDeclared(memory);
  const t = useMessages(messages);
  const mayPin = useMay(brain, "review");
  const savedText = useSavedText();
  const [text, setText] = useState(memory?.text ?? "");
  const [category, setCategory] = useState(memory?.category ?? "");
  const [tagLine, setTagLine] = useState(memory?.tags.join(", ") ?? "");
  const [pin, setPin] = useState(false);
  function write(): Promise<Saved> {
    const tags = tagLine
      .split(",")
      .map((tag) => tag.trim())
      .filter(Boolean);
    const { memories } = api.brain(brain);
    if (!memory) return memories.add({ text, category, tags, pin });
    const isMoved = category !== memory.category;
    const isRetagged = tagLine !== memory.tags.join(", ");
    return memories.edit(memory.ref, {
      text,
      ...declared.changes,
      ...(isMoved && { category }),
      ...(isRetagged && { tags }),
      base: {
        title: memory.title,
        text: memory.text,
        ...declared.base,
        ...(isMoved && { category: memory.category }),
        ...(isRetagged && { tags: memory.tags }),
      },
    });
  }
  const save = useAction(write, {
    inlineError: true,
    success: savedText,
    onSuccess: onClose,
  });
  return (
    <Dialog
      title={memory ? t.editMemory : t.addMemory}
      submitDisabled={!text.trim()}
      busy={save.isPending}
      error={save.error}
      onSubmit={() => save.mutate()}
      onClose={onClose}
    >
      <TextArea
        label={t.memory}
        placeholder={t.memoryPlaceholder}
        value={text}
        onChange={setText}
      />
      <TextField label={t.folder} value={category} onChange={setCategory} />
      <TextField label={t.tags} hint={t.tagsHint} value={tagLine} onChange={setTagLine} />
      {memory && <DeclaredFields {...declared} />}
      {!memory && mayPin && (
        <Checkbox label={t.pin} hint={t.pinHint} checked={pin} onChange={setPin} />
      )}
    </Dialog>
  );
}
