import { Upload } from "lucide-react";
import { limits } from "../../../src/limits.js";
import { api, useAction } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { Callout, Dialog, FilePicker, ServerText } from "../../ui/index.js";
import { useUploadLimit } from "../../upload-limit.js";
import { messages } from "./messages.js";

/** Into `agent`, or else into the one that the file names. */
export function ImportButton({ agent }: { agent?: string }) {
  const t = useMessages(messages);
  const refusalOf = useUploadLimit(limits.agentExportBytes);
  const upload = useAction(async (file: File) => {
    const refusal = refusalOf([file]);
    if (refusal) throw refusal;
    return api.uploadAgent(file, { agent });
  });
  const report = upload.data;
  return (
    <>
      <FilePicker
        picks="file"
        accept=".json,application/json"
        icon={Upload}
        busy={upload.isPending}
        onPick={([file]) => file && upload.mutate(file)}
      >
        {t.importFile}
      </FilePicker>
      {report && (
        <Dialog title={t.importFile} onClose={upload.reset}>
          <Callout tone="success">
            {t.imported(report.agent, report.imported, report.updated, report.unchanged)}
          </Callout>
          {report.warnings.map((warning) => (
            <Callout key={warning} tone="warning">
              <ServerText text={warning} />
            </Callout>
          ))}
          {report.skipped.length > 0 && (
            <Callout tone="warning" title={t.skipped(report.skipped.length)}>
              {report.skipped.map(({ path, reason }) => (
                <p key={path}>{`${path}: ${reason}`}</p>
              ))}
            </Callout>
          )}
        </Dialog>
      )}
    </>
  );
}
