import { useState } from "react";
import type { SimilarFile } from "../../../../src/index.js";
import { useMessages } from "../../../i18n/index.js";
import { Button, Checkbox, Dialog, ShowMore, useReveal } from "../../../ui/index.js";
import { messages } from "./messages.js";

interface Props {
  files: SimilarFile[];
  busy: boolean;
  error: Error | null;
  /** Gets the refs to replace. Both are kept of the other files. */
  onAnswer(refs: string[]): void;
  onClose(): void;
}

/** Asks whether files replace the notes that they may be newer versions of. */
export function SimilarDialog({ files, busy, error, onAnswer, onClose }: Props) {
  const t = useMessages(messages);
  const all = files.map(({ ref }) => ref);
  const [chosen, setChosen] = useState(all);
  const shown = useReveal(files);
  const about = ({ title, place, author, edited }: SimilarFile) =>
    t.similarTo(title, place, author.replace(/^\w+:/, "")) + (edited ? ` ${t.editedHere}` : "");
  return (
    <Dialog
      title={t.similarTitle}
      description={t.similarBody}
      onClose={onClose}
      error={error}
      actions={
        <>
          <Button busy={busy} disabled={chosen.length === 0} onClick={() => onAnswer(chosen)}>
            {files.length > 1 ? t.replaceChosen(chosen.length) : t.replace}
          </Button>
          <Button variant="primary" data-autofocus busy={busy} onClick={() => onAnswer([])}>
            {t.keepBoth}
          </Button>
        </>
      }
    >
      <ul className="import-remarks">
        {shown.items.map((file) => (
          <li key={file.ref}>
            {files.length > 1 ? (
              <Checkbox
                label={file.path}
                checked={chosen.includes(file.ref)}
                onChange={(on) =>
                  setChosen(on ? [...chosen, file.ref] : chosen.filter((ref) => ref !== file.ref))
                }
              />
            ) : (
              <strong>{file.path}</strong>
            )}
            <div className="muted small">{about(file)}</div>
          </li>
        ))}
      </ul>
      <ShowMore query={shown} />
    </Dialog>
  );
}
