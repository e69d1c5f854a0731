import { useState } from "react";
import { api, useAction } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { BrainSelect, Button, Dialog, Switch, toast } from "../../ui/index.js";
import { FolderPicker } from "./folder-picker.js";
import { messages } from "./messages.js";
import { ScanSummary } from "./scan-summary.js";

/** Two steps: choose a folder, then see its scan before anything is stored. */
export function AddFolder({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const words = useWords();
  const [path, setPath] = useState("~");
  const [brain, setBrain] = useState("default");
  const [auto, setAuto] = useState(true);
  const scan = useAction(() => api.folders.scan(path.trim()), { inlineError: true });
  const add = useAction((folder: string) => api.brain(brain).folders.add(folder, { auto }), {
    success: t.added,
    onError: toast.error,
  });
  const scanned = scan.data;
  function choose(next: string) {
    scan.reset();
    setPath(next);
  }
  if (!scanned) {
    return (
      <Dialog
        key="choose"
        title={t.addFolder}
        onClose={onClose}
        onSubmit={scan.mutate}
        submitLabel={t.scan}
        submitDisabled={path.trim() === ""}
        busy={scan.isPending}
        error={scan.error}
      >
        <FolderPicker path={path} onChange={choose} />
      </Dialog>
    );
  }
  // The dialog closes at once, as it would hide the progress of a long index.
  function start(folder: string) {
    add.mutate(folder);
    onClose();
  }
  return (
    <Dialog
      key="scan"
      title={t.addFolder}
      description={<span className="prewrap">{scanned.path}</span>}
      onClose={onClose}
      onSubmit={() => start(scanned.path)}
      submitLabel={t.start}
      actions={
        <Button variant="ghost" onClick={scan.reset}>
          {words.back}
        </Button>
      }
    >
      <ScanSummary scan={scanned} />
      <BrainSelect value={brain} onChange={setBrain} />
      <Switch label={t.auto} hint={t.autoHint} checked={auto} onChange={setAuto} />
    </Dialog>
  );
}
