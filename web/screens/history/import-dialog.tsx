import { Laptop, Upload } from "lucide-react";
import type { HistoryReport } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { Button, Callout, Card, Dialog, FilePicker, ServerText } from "../../ui/index.js";
import { useUploadLimit } from "../../upload-limit.js";
import { messages } from "./messages.js";

function Report({ report }: { report: HistoryReport }) {
  const t = useMessages(messages);
  const { imported, updated, unchanged, redacted, skipped, warnings } = report;
  return (
    <>
      {imported + updated + unchanged === 0 ? (
        <Callout>{t.noneFound}</Callout>
      ) : (
        <Callout tone="success">
          {t.report(imported, updated, unchanged)} {redacted > 0 && t.redacted(redacted)}
        </Callout>
      )}
      {warnings.length > 0 && (
        <Callout tone="warning">
          <p className="prewrap">
            <ServerText text={warnings.join("\n")} />
          </p>
        </Callout>
      )}
      {skipped.length > 0 && (
        <details className="small">
          <summary>{t.skipped(skipped.length)}</summary>
          <p className="prewrap muted">
            <ServerText text={skipped.map(({ path, reason }) => `${path}: ${reason}`).join("\n")} />
          </p>
        </details>
      )}
    </>
  );
}

export function ImportDialog({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const refusalOf = useUploadLimit();
  async function importFrom(source: File[] | "machine") {
    if (source === "machine") return api.history.import();
    const refusal = refusalOf(source);
    if (refusal) throw refusal;
    return api.uploadHistory(source);
  }
  const read = useAction(importFrom, { inlineError: true });
  const busy = read.isPending;
  return (
    <Dialog title={t.import} onClose={onClose} error={read.error}>
      <Card className="history-source">
        <Button icon={Laptop} busy={busy} onClick={() => read.mutate("machine")}>
          {t.find}
        </Button>
        <p className="muted small">{t.findHelp}</p>
      </Card>
      <Card className="history-source">
        <FilePicker
          picks="files"
          accept=".zip,.json,.jsonl,.zst,.db"
          icon={Upload}
          busy={busy}
          onPick={(files) => files.length > 0 && read.mutate(files)}
        >
          {t.upload}
        </FilePicker>
        <p className="muted small">{t.uploadHelp}</p>
      </Card>
      <div role="status" className="stack">
        {busy && <p className="muted">{t.reading}</p>}
        {read.data && <Report report={read.data} />}
      </div>
    </Dialog>
  );
}
