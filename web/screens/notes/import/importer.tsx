import { useState } from "react";
import { useMessages } from "../../../i18n/index.js";
import { toast } from "../../../ui/index.js";
import { type Chosen, droppedFiles } from "./dropped-files.js";
import { ImportDialog } from "./import-dialog.js";
import { messages } from "./messages.js";
import { useFileDrop } from "./use-file-drop.js";

interface Props {
  open: boolean;
  onClose(): void;
  brain?: string;
}

/** The import dialog, which dropping files on the window also opens. */
export function Importer({ open, onClose, brain }: Props) {
  const t = useMessages(messages);
  const [files, setFiles] = useState<Chosen[]>([]);
  const choose = (chosen: Chosen[]) => (chosen.length > 0 ? setFiles(chosen) : toast(t.noFiles));
  const isOver = useFileDrop((transfer) => droppedFiles(transfer).then(choose, toast.error));
  function close() {
    setFiles([]);
    onClose();
  }
  return (
    <>
      {isOver && <div className="import-over">{t.drop}</div>}
      {(open || files.length > 0) && (
        <ImportDialog files={files} onFiles={choose} onClose={close} brain={brain} />
      )}
    </>
  );
}
