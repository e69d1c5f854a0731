import { Upload } from "lucide-react";
import { type ChangeEvent, useRef } from "react";
import { useFormat, useMessages } from "../../../i18n/index.js";
import { Button } from "../../../ui/index.js";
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
  const filePicker = useRef<HTMLInputElement>(null);
  const folderPicker = useRef<HTMLInputElement>(null);
  const names = [...new Set(files.map(({ path }) => path.split("/")[0]))];
  const bytes = files.reduce((sum, { file }) => sum + file.size, 0);
  function pick({ target }: ChangeEvent<HTMLInputElement>) {
    onChange(pickedFiles(target.files));
    // Otherwise choosing the same file again would not count as a change.
    target.value = "";
  }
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
        <Button data-autofocus onClick={() => filePicker.current?.click()}>
          {t.pickFiles}
        </Button>
        <Button onClick={() => folderPicker.current?.click()}>{t.pickFolder}</Button>
      </div>
      <input ref={filePicker} type="file" hidden multiple onChange={pick} />
      <input ref={folderPicker} type="file" hidden {...{ webkitdirectory: "" }} onChange={pick} />
    </div>
  );
}
