import { Upload } from "lucide-react";
import { useFormat, useMessages } from "../../../i18n/index.js";
import { FilePicker } from "../../../ui/index.js";
import { type Chosen, pickedFiles } from "./dropped-files.js";
import { messages } from "./messages.js";

const NAMES_SHOWN = 4;

export function FileChoice({
  files,
  onChange,
}: {
  files: Chosen[];
  onChange(files: Chosen[]): void;
}) {
  const t = useMessages(messages);
  const format = useFormat();
  const names = [...new Set(files.map(({ path }) => path.split("/")[0]))];
  const bytes = files.reduce((sum, { file }) => sum + file.size, 0);
  const pick = (picked: File[]) => onChange(pickedFiles(picked));
  return (
    <div className="import-zone">
      <Upload />
      <strong role="status">
        {files.length > 0 ? `${t.chosen(files.length)} · ${format.bytes(bytes)}` : t.drop}
      </strong>
      <p className="muted small">
        {names.slice(0, NAMES_SHOWN).join(", ") || t.formats}
        {names.length > NAMES_SHOWN && "…"}
      </p>
      <div className="row wrap">
        <FilePicker data-autofocus picks="files" onPick={pick}>
          {t.pickFiles}
        </FilePicker>
        <FilePicker picks="folder" onPick={pick}>
          {t.pickFolder}
        </FilePicker>
      </div>
    </div>
  );
}
