import { useState } from "react";
import { factKinds } from "../../../src/core/items/item.js";
import type { Item } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import {
  DeclaredFields,
  Dialog,
  Select,
  TextArea,
  TextField,
  useDeclared,
} from "../../ui/index.js";
import { messages } from "./messages.js";
import { useSavedText } from "./saved-text.js";

interface Props {
  brain: string;
  /** The fact that the new one replaces. */
  old?: Item;
  onClose: () => void;
}

export function FactDialog({ brain, old, onClose }: Props) {
  const t = useMessages(messages);
  const words = useWords();
  const savedText = useSavedText();
  const [text, setText] = useState(old?.text ?? "");
  const [type, setType] = useState(factKinds.find((kind) => kind === old?.kind) ?? "fact");
  const [date, setDate] = useState("");
  const declared = useDeclared(old);
  const inherited = old && {
    ...declared.values,
    title: declared.values.title.trim() || undefined,
    scope: old.scope,
    supersedes: old.ref,
    subject: old.subject,
    project: old.project,
    category: old.category,
    tags: old.tags,
  };
  const save = useAction(
    () => api.brain(brain).facts.add({ ...inherited, text, type, occurred: date || undefined }),
    {
      inlineError: true,
      success: savedText,
      onSuccess: onClose,
    },
  );
  return (
    <Dialog
      title={old ? t.replaceFact : t.addFact}
      description={old?.title}
      submitDisabled={!text.trim()}
      busy={save.isPending}
      error={save.error}
      onSubmit={() => save.mutate()}
      onClose={onClose}
    >
      <TextArea label={t.fact} value={text} onChange={setText} />
      <Select
        label={t.kind}
        value={type}
        onChange={setType}
        options={factKinds.map((value) => ({ value, label: words.kind(value) }))}
      />
      <TextField type="date" label={t.date} value={date} onChange={setDate} />
      {old && <DeclaredFields {...declared} />}
    </Dialog>
  );
}
