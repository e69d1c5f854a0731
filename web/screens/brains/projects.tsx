import { X } from "lucide-react";
import { useState } from "react";
import type { BrainInfo } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { Button, Dialog, IconButton } from "../../ui/index.js";
import { FolderPicker } from "../indexes/folder-picker.js";
import { messages } from "./messages.js";

function LinkDialog({ brain, onClose }: { brain: string; onClose(): void }) {
  const t = useMessages(messages);
  const [folder, setFolder] = useState("");
  const link = useAction(() => api.brains.link(brain, { folder }), {
    inlineError: true,
    onSuccess: onClose,
  });
  return (
    <Dialog
      title={t.linkProject}
      description={t.linkHelp}
      submitLabel={t.link}
      submitDisabled={!folder.trim()}
      busy={link.isPending}
      error={link.error}
      onSubmit={() => link.mutate()}
      onClose={onClose}
    >
      <FolderPicker path={folder} onChange={setFolder} />
    </Dialog>
  );
}

/** The project folders that draw on a brain. */
export function Projects({ brain: { name, projects } }: { brain: BrainInfo }) {
  const t = useMessages(messages);
  const [isLinking, setLinking] = useState(false);
  const unlink = useAction((folder: string) => api.brains.unlink(name, { folder }));
  return (
    <div className="stack tight small">
      {projects.length > 0 && <span className="muted">{t.projects}</span>}
      {projects.map((folder) => (
        <div key={folder} className="row between">
          {folder}
          <IconButton
            icon={X}
            size="small"
            label={t.unlink(folder)}
            onClick={() => unlink.mutate(folder)}
          />
        </div>
      ))}
      <div>
        <Button size="small" onClick={() => setLinking(true)}>
          {t.linkProject}
        </Button>
      </div>
      {isLinking && <LinkDialog brain={name} onClose={() => setLinking(false)} />}
    </div>
  );
}
