import { type ReactNode, useState } from "react";
import { useApi } from "../../../api.js";
import { useMessages } from "../../../i18n/index.js";
import { setParams } from "../../../router.js";
import { Button, Callout, confirm, Loaded } from "../../../ui/index.js";
import { type Draft, setDraft, useDrafts } from "./drafts.js";
import type { Kind } from "./kinds.js";
import { messages } from "./messages.js";
import { NewDocumentDialog } from "./new-document-dialog.js";
import { failedWith, showKey } from "./use-editing.js";

/** Unsaved text whose note or article was deleted meanwhile. */
function Orphan({ kind, of, draft }: { kind: Kind; of: string; draft: Draft }) {
  const t = useMessages(messages);
  const [saving, setSaving] = useState(false);
  async function discard() {
    const question = { title: t.discardTitle, body: t.discardBody };
    if (!(await confirm({ ...question, action: t.discard, danger: true }))) return;
    setParams({ ref: undefined }, { replace: true });
    setDraft(of, undefined);
  }
  return (
    <div className="doc-scroll">
      <div className="doc-sheet stack">
        <Callout tone="warning">{t.gone}</Callout>
        <div className="row wrap">
          <Button variant="primary" onClick={() => setSaving(true)}>
            {t.saveAgain}
          </Button>
          <Button onClick={discard}>{t.discard}</Button>
        </div>
        <h2>{draft.title}</h2>
        <p className="prewrap">{draft.text}</p>
      </div>
      {saving && (
        <NewDocumentDialog
          kind={kind}
          heading={t.saveAgain}
          start={draft}
          onSaved={() => setDraft(of, undefined)}
          onClose={() => setSaving(false)}
        />
      )}
    </div>
  );
}

interface Props<T> {
  kind: Kind;
  of: string;
  read(): Promise<T>;
  children(saved: T): ReactNode;
}

export function OpenDocument<T>({ kind, of, read, children }: Props<T>) {
  const t = useMessages(messages);
  const query = useApi(showKey(kind, of), read);
  const draft = useDrafts().get(of);
  if (!failedWith(query.error, "not_found")) return <Loaded query={query}>{children}</Loaded>;
  if (draft) return <Orphan kind={kind} of={of} draft={draft} />;
  return (
    <div className="doc-sheet">
      <Callout tone="warning">{t.missing}</Callout>
    </div>
  );
}
