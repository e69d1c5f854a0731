import { useState } from "react";
import { api } from "../../../api.js";
import { useMessages } from "../../../i18n/index.js";
import { Dialog, FilePicker } from "../../../ui/index.js";
import { useUploadLimit } from "../../../upload-limit.js";
import { ImportOutcome } from "./import-report.js";
import { messages } from "./messages.js";
import { useImport } from "./use-import.js";

/** Replaces the text of one note or article with that of a file. */
export function ReplaceDialog({ of, onClose }: { of: string; onClose(): void }) {
  const t = useMessages(messages);
  const [files, setFiles] = useState<File[]>([]);
  const work = useImport(/^Importing/, (choices) =>
    api.upload(files, { ...choices, versionOf: of }),
  );
  const refusal = useUploadLimit()(files);
  if (work.report) return <ImportOutcome title={t.finished} work={work} onClose={onClose} />;
  return (
    <Dialog
      title={t.replaceTitle}
      description={t.replaceBody}
      submitLabel={t.replace}
      submitDisabled={files.length === 0 || refusal !== undefined}
      onSubmit={work.start}
      onClose={onClose}
      busy={work.isPending}
      error={refusal ?? work.error}
    >
      <div className="row wrap">
        <FilePicker picks="file" onPick={setFiles}>
          {t.pickFile}
        </FilePicker>
        <span role="status">{files[0]?.name}</span>
      </div>
    </Dialog>
  );
}
