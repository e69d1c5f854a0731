import { useEffect, useState } from "react";
import { api, useBaseNames } from "../../../api.js";
import { useMessages } from "../../../i18n/index.js";
import { useBrainsWith, useMe } from "../../../me.js";
import { Callout, Dialog, Select, TextField, toast } from "../../../ui/index.js";
import { useUploadLimit } from "../../../upload-limit.js";
import type { Chosen } from "./dropped-files.js";
import { isExport } from "./dropped-files.js";
import { FileChoice } from "./file-choice.js";
import { ImportOutcome, ImportProgress } from "./import-report.js";
import { messages } from "./messages.js";
import { useImport } from "./use-import.js";

const NEW_BRAIN = "";
const ENCODINGS = [
  "windows-1252",
  "utf-8",
  "windows-1250",
  "windows-1251",
  "windows-1253",
  "windows-1254",
  "windows-1255",
  "windows-1256",
  "iso-8859-2",
  "koi8-r",
  "shift_jis",
  "gbk",
  "big5",
  "euc-kr",
];

interface Props {
  files: Chosen[];
  onFiles(files: Chosen[]): void;
  onClose(): void;
  /** Where the files go. Without it, the dialog asks. */
  brain?: string | undefined;
  /** The one to offer first. */
  near?: string | undefined;
  onReport(): void;
}

export function ImportDialog({ files, onFiles, onClose, onReport, near, brain: fixed }: Props) {
  const t = useMessages(messages);
  const bases = useBaseNames();
  const brains = useBrainsWith("review").filter((one) => !bases.includes(one));
  const first = [near, "default", ...brains].find((one) => one && brains.includes(one));
  const { hasAccount } = useMe();
  const [chosen, setBrain] = useState(fixed);
  const brain = chosen ?? first ?? NEW_BRAIN;
  const [name, setName] = useState("");
  const [folder, setFolder] = useState("");
  const [encoding, setEncoding] = useState("");
  const [restores, setRestores] = useState(false);
  useEffect(() => {
    isExport(files).then((is) => setRestores(is && fixed === undefined), toast.error);
  }, [files, fixed]);
  const work = useImport(/^(Importing|Reading|Recognising)/, async (choices) => {
    if (restores) return api.upload(files, choices);
    const made = brain === NEW_BRAIN ? (await api.brains.create(name)).name : undefined;
    const options = { into: folder.trim() || undefined, encoding: encoding || undefined };
    try {
      const report = await api.upload(files, { ...choices, ...options, brain: made ?? brain });
      // An answer to the report's questions goes to the same brain.
      setBrain(made ?? brain);
      return report;
    } catch (error) {
      if (made && (await api.brains.show(made)).stored === 0) await api.brains.delete(made);
      else setBrain(made ?? brain);
      throw error;
    }
  });
  const hasReport = work.report !== undefined;
  useEffect(() => {
    if (hasReport) onReport();
  }, [hasReport, onReport]);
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
        {restores && <Callout>{t.restores}</Callout>}
        {fixed === undefined && !restores && (
          <Select
            label={t.brain}
            hint={t.brainHint}
            value={brain}
            onChange={setBrain}
            options={options}
          />
        )}
        {brain === NEW_BRAIN && !restores && (
          <TextField label={t.name} value={name} onChange={setName} required />
        )}
        {!restores && (
          <>
            <TextField label={t.folder} value={folder} onChange={setFolder} />
            <details className="record-more">
              <summary>{t.more}</summary>
              <Select
                label={t.encoding}
                value={encoding}
                onChange={setEncoding}
                options={["", ...ENCODINGS].map((value) => ({ value, label: value || t.guessed }))}
              />
            </details>
          </>
        )}
      </fieldset>
      {work.isPending && <ImportProgress label={progress ? t.working : t.sending} work={work} />}
    </Dialog>
  );
}
