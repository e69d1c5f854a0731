import { useState } from "react";
import type { Item } from "../../../../src/index.js";
import { useAction } from "../../../api.js";
import { useMessages } from "../../../i18n/index.js";
import { lineOf, listOf } from "../../../records/use-record-form.js";
import { Dialog, TextField } from "../../../ui/index.js";
import type { Kind } from "./kinds.js";
import { callsFor } from "./kinds.js";
import { messages } from "./messages.js";

interface Props {
  kind: Kind;
  of: string;
  saved: Pick<Item, "tags" | "text">;
  onClose(): void;
}

export function TagsDialog({ kind, of, saved, onClose }: Props) {
  const t = useMessages(messages);
  const [line, setLine] = useState(
    lineOf(saved.tags.filter((tag) => !saved.text.includes(`#${tag}`))),
  );
  const save = useAction((): Promise<unknown> => callsFor(kind).edit(of, { tags: listOf(line) }), {
    inlineError: true,
    onSuccess: onClose,
  });
  return (
    <Dialog
      size="small"
      title={t.tags}
      busy={save.isPending}
      error={save.error}
      onSubmit={() => save.mutate()}
      onClose={onClose}
    >
      <TextField label={t.tags} hint={t.tagsHint} value={line} onChange={setLine} />
    </Dialog>
  );
}
