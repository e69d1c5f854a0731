import { useCallback, useRef, useState } from "react";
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
  near?: string | undefined;
}

/** The import dialog, which dropping files on the window also opens. */
export function Importer({ open, onClose, brain, near }: Props) {
  const t = useMessages(messages);
  const [files, setFiles] = useState<Chosen[]>([]);
  const [round, setRound] = useState(0);
  const isFinished = useRef(false);
  function choose(chosen: Chosen[]) {
    if (chosen.length === 0) return toast(t.noFiles);
    // Files that are dropped on a report start the next import.
    if (isFinished.current) setRound(round + 1);
    isFinished.current = false;
    setFiles(chosen);
  }
  const onReport = useCallback(() => {
    isFinished.current = true;
  }, []);
  const isOver = useFileDrop((transfer) => droppedFiles(transfer).then(choose, toast.error));
  function close() {
    setFiles([]);
    onClose();
  }
  return (
    <>
      {isOver && <div className="import-over">{t.drop}</div>}
      {(open || files.length > 0) && (
        <ImportDialog
          key={round}
          near={near}
          onReport={onReport}
          files={files}
          onFiles={choose}
          onClose={close}
          brain={brain}
        />
      )}
    </>
  );
}
