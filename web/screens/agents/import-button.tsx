import { Upload } from "lucide-react";
import { useRef } from "react";
import { api, useAction } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { Button, Callout, Dialog } from "../../ui/index.js";
import { messages } from "./messages.js";

/** Into `agent`, or else into the one that the file names. */
export function ImportButton({ agent }: { agent?: string }) {
  const t = useMessages(messages);
  const picker = useRef<HTMLInputElement>(null);
  const upload = useAction((file: File) => api.uploadAgent(file, { agent }));
  const report = upload.data;
  return (
    <>
      <Button icon={Upload} busy={upload.isPending} onClick={() => picker.current?.click()}>
        {t.importFile}
      </Button>
      <input
        ref={picker}
        hidden
        type="file"
        accept=".json,application/json"
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) upload.mutate(file);
          // Otherwise picking the same file again would be no change.
          target.value = "";
        }}
      />
      {report && (
        <Dialog title={t.importFile} onClose={upload.reset}>
          <Callout tone="success">
            {t.imported(report.agent, report.imported, report.updated, report.unchanged)}
          </Callout>
          {report.warnings.map((warning) => (
            <Callout key={warning} tone="warning">
              {warning}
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
