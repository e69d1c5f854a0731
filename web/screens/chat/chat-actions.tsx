import { GitFork, Link2, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Chat } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { navigate } from "../../router.js";
import { Button, CopyButton, confirm, Dialog, Menu, TextField } from "../../ui/index.js";
import { messages } from "./messages.js";
import { useFork } from "./use-fork.js";

interface DialogProps {
  chat: Chat;
  onClose: () => void;
}

function RenameDialog({ chat, onClose }: DialogProps) {
  const t = useMessages(messages);
  const [title, setTitle] = useState(chat.title);
  const rename = useAction(() => api.chats.rename(chat.id, { title }), {
    inlineError: true,
    onSuccess: onClose,
  });
  return (
    <Dialog
      size="small"
      title={t.rename}
      onClose={onClose}
      onSubmit={() => rename.mutate()}
      submitDisabled={title.trim() === ""}
      busy={rename.isPending}
      error={rename.error}
    >
      <TextField label={t.chatTitle} value={title} onChange={setTitle} />
    </Dialog>
  );
}

function ShareDialog({ chat: { id, share }, onClose }: DialogProps) {
  const t = useMessages(messages);
  const toggle = useAction(() => (share ? api.chats.unshare(id) : api.chats.share(id)));
  const link = `${location.origin}/shared/${share}`;
  const action = (
    <Button
      variant={share ? "secondary" : "primary"}
      busy={toggle.isPending}
      onClick={() => toggle.mutate()}
    >
      {share ? t.unshare : t.createLink}
    </Button>
  );
  return (
    <Dialog title={t.shareTitle} description={t.shareBody} onClose={onClose} actions={action}>
      {share && (
        <div className="row">
          <input
            readOnly
            className="input grow"
            aria-label={t.link}
            value={link}
            onFocus={(event) => event.target.select()}
          />
          <CopyButton text={link} label={t.copyLink} />
        </div>
      )}
    </Dialog>
  );
}

export function ChatActions({ chat }: { chat: Chat }) {
  const t = useMessages(messages);
  const words = useWords();
  const [dialog, setDialog] = useState<"rename" | "share">();
  const close = () => setDialog(undefined);
  const fork = useFork(chat.id);
  const remove = useAction((id: string) => api.chats.delete(id), { success: t.deleted });

  async function askToDelete() {
    const question = { title: t.deleteTitle, body: t.deleteBody, action: words.delete };
    if (!(await confirm({ ...question, danger: true }))) return;
    // Leaving first keeps the page from asking for a chat that is gone.
    navigate("/chat", { replace: true });
    remove.mutate(chat.id);
  }
  return (
    <>
      <Menu
        items={[
          { label: t.share, icon: Link2, onSelect: () => setDialog("share") },
          { label: t.fork, icon: GitFork, onSelect: () => fork.mutate({}) },
          { label: t.rename, icon: Pencil, onSelect: () => setDialog("rename") },
          { label: words.delete, icon: Trash2, danger: true, onSelect: askToDelete },
        ]}
      />
      {dialog === "rename" && <RenameDialog chat={chat} onClose={close} />}
      {dialog === "share" && <ShareDialog chat={chat} onClose={close} />}
    </>
  );
}
