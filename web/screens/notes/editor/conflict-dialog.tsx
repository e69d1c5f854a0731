import { useMessages } from "../../../i18n/index.js";
import { Button, Dialog } from "../../../ui/index.js";
import { messages } from "./messages.js";
import type { Editing } from "./use-editing.js";
import { Versions } from "./versions.js";

export function ConflictDialog({ editing }: { editing: Editing }) {
  const t = useMessages(messages);
  const { content, saved, busy } = editing;
  return (
    <Dialog
      size="wide"
      title={t.conflict}
      description={t.conflictBody}
      onClose={() => editing.setComparing(false)}
      actions={
        <div className="row wrap">
          <Button busy={busy} onClick={editing.discard}>
            {t.keepTheirs}
          </Button>
          <Button busy={busy} onClick={editing.overwrite}>
            {t.keepMine}
          </Button>
          <Button
            variant="primary"
            busy={busy}
            onClick={() => editing.saveAs(t.copyTitle(content.title))}
          >
            {t.keepBoth}
          </Button>
        </div>
      }
    >
      <Versions left={{ ...saved, label: t.theirs }} right={{ ...content, label: t.mine }} />
    </Dialog>
  );
}
