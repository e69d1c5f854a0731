import { Upload } from "lucide-react";
import { useState } from "react";
import { limits } from "../../../src/limits.js";
import { api, useAction } from "../../api.js";
import { useFormat, useMessages } from "../../i18n/index.js";
import { Button, Callout, Dialog, FilePicker, ServerText, TextField } from "../../ui/index.js";
import { useUploadLimit } from "../../upload-limit.js";
import { messages } from "./messages.js";

/** Into `agent`, or else into the one that the file names. */
export function ImportButton({ agent }: { agent?: string }) {
  const t = useMessages(messages);
  const format = useFormat();
  const refusalOf = useUploadLimit(limits.agentExportBytes);
  const [folders, setFolders] = useState<Record<string, string>>({});
  const upload = useAction(
    async ({ file, projects }: { file: File; projects?: Record<string, string> }) => {
      const refusal = refusalOf([file]);
      if (refusal) throw refusal;
      if (projects) return api.agents.import({ content: await file.text() }, { agent, projects });
      return api.uploadAgent(file, { agent });
    },
  );
  const report = upload.data;
  const projects = Object.fromEntries(
    Object.entries(folders).filter(([path, folder]) => folder && report?.unplaced?.includes(path)),
  );
  const again = report?.unplaced && (
    <Button
      variant="primary"
      disabled={Object.keys(projects).length === 0}
      onClick={() => upload.variables && upload.mutate({ file: upload.variables.file, projects })}
    >
      {t.importAgain}
    </Button>
  );
  return (
    <>
      <FilePicker
        picks="file"
        accept=".json,application/json"
        icon={Upload}
        busy={upload.isPending}
        onPick={([file]) => file && upload.mutate({ file })}
      >
        {t.importFile}
      </FilePicker>
      {report && (
        <Dialog title={t.importFile} onClose={upload.reset} actions={again}>
          <Callout tone="success">
            {t.imported(report.agent, report.imported, report.updated, report.unchanged)}
          </Callout>
          {report.warnings.map((warning) => (
            <Callout key={warning} tone="warning">
              <ServerText text={warning} />
            </Callout>
          ))}
          {report.unplaced?.map((path) => (
            <TextField
              key={path}
              label={t.folderFor(format.fileName(path))}
              value={folders[path] ?? ""}
              onChange={(folder) => setFolders({ ...folders, [path]: folder })}
            />
          ))}
          {report.skipped.length > 0 && (
            <Callout tone="warning" title={t.skipped(report.skipped.length)}>
              {report.skipped.map(({ path, reason }) => (
                <p key={path}>
                  <ServerText text={`${path}: ${reason}`} />
                </p>
              ))}
            </Callout>
          )}
        </Dialog>
      )}
    </>
  );
}
