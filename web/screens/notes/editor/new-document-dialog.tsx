import { useState } from "react";
import { useAction } from "../../../api.js";
import { useMessages, useWords } from "../../../i18n/index.js";
import { useFirstBrain } from "../../../me.js";
import { setParams } from "../../../router.js";
import { BrainSelect, Dialog, TextField, useUnsent } from "../../../ui/index.js";
import type { Draft } from "./drafts.js";
import { callsFor, type Kind } from "./kinds.js";
import { messages } from "./messages.js";

interface Props {
  kind: Kind;
  heading: string;
  start: Partial<Draft>;
  onSaved?(): void;
  onClose(): void;
}

export function NewDocumentDialog({ kind, heading, start, onSaved, onClose }: Props) {
  const t = useMessages(messages);
  const words = useWords();
  const [title, setTitle, forget] = useUnsent(
    `new-${kind}/${start.title ?? ""}`,
    start.title ?? "",
  );
  const first = useFirstBrain("write", start.brain);
  const [chosen, setBrain] = useState(kind === "article" ? start.brain : undefined);
  const brain = chosen ?? first;
  const [category, setCategory] = useState(start.category ?? "");
  const add = useAction(
    (): Promise<{ ref: string }> =>
      callsFor(kind, brain).add({ title, category, text: start.text }),
    {
      inlineError: true,
      onSuccess({ ref }) {
        forget();
        onClose();
        setParams({ ref, view: "write" });
        onSaved?.();
      },
    },
  );
  return (
    <Dialog
      title={heading}
      submitLabel={words.create}
      onSubmit={add.mutate}
      onCancel={forget}
      onClose={onClose}
      busy={add.isPending}
      error={add.error}
    >
      <TextField label={t.title} value={title} onChange={setTitle} required />
      {kind === "note" && <BrainSelect plain needs="write" value={brain} onChange={setBrain} />}
      <TextField label={t.folder} hint={t.folderHint} value={category} onChange={setCategory} />
    </Dialog>
  );
}
