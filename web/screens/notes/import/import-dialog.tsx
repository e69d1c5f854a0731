import { useState } from "react";
import { api } from "../../../api.js";
import { useMessages } from "../../../i18n/index.js";
import { useBrainsWith, useFirstBrain, useMe } from "../../../me.js";
import { Dialog, Select, TextField } from "../../../ui/index.js";
import { useUploadLimit } from "../../../upload-limit.js";
import type { Chosen } from "./dropped-files.js";
import { FileChoice } from "./file-choice.js";
import { ImportOutcome, ImportProgress } from "./import-report.js";
import { messages } from "./messages.js";
import { useImport } from "./use-import.js";

const NEW_BRAIN = "";

interface Props {
  files: Chosen[];
  onFiles(files: Chosen[]): void;
  onClose(): void;
  /** Where the files go. Without it, the dialog asks. */
  brain?: string | undefined;
}

export function ImportDialog({ files, onFiles, onClose, brain: fixed }: Props) {
  const t = useMessages(messages);
  const brains = useBrainsWith("review");
  const first = useFirstBrain("review");
  const { hasAccount } = useMe();
  const [chosen, setBrain] = useState(fixed);
  const brain = chosen ?? first ?? NEW_BRAIN;
  const [name, setName] = useState("");
  const [folder, setFolder] = useState("");
  const work = useImport(/^(Importing|Reading chats)/, async (choices) => {
    const target = brain === NEW_BRAIN ? (await api.brains.create(name)).name : brain;
    // If the import fails, trying again must not create the brain a second time.
    setBrain(target);
    return api.upload(files, { ...choices, brain: target, into: folder.trim() || undefined });
  });
  const refusal = useUploadLimit()(files.map(({ file }) => file));
  const { progress } = work;
  if (work.report) return <ImportOutcome title={t.finished} work={work} onClose={onClose} />;

  const offered = new Set([...brains, brain, ...(hasAccount ? [NEW_BRAIN] : [])]);
  const options = [...offered].map((value) => ({
    value,
    label: value || t.newBrain,
  }));
  return (
    <Dialog
      title={t.title}
      submitLabel={t.start}
      submitDisabled={files.length === 0 || refusal !== undefined}
      onSubmit={work.start}
      onClose={onClose}
      busy={work.isPending}
      error={refusal ?? work.error}
      cancelLabel={work.isPending ? t.leaveRunning : undefined}
    >
      <fieldset className="import-form stack" disabled={work.isPending}>
        <FileChoice files={files} onChange={onFiles} />
        {fixed === undefined && (
          <Select
            label={t.brain}
            hint={t.brainHint}
            value={brain}
            onChange={setBrain}
            options={options}
          />
        )}
        {brain === NEW_BRAIN && (
          <TextField label={t.name} value={name} onChange={setName} required />
        )}
        <TextField label={t.folder} value={folder} onChange={setFolder} />
      </fieldset>
      {work.isPending && (
        <ImportProgress label={progress ? t.working : t.sending} progress={progress} />
      )}
    </Dialog>
  );
}
