import { GitFork, Link2, Lock, Pencil, Trash2, Users } from "lucide-react";
import { useState } from "react";
import type { Chat } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useMe } from "../../me.js";
import { navigate } from "../../router.js";
import { Button, CopyField, confirm, Dialog, Menu, TextField } from "../../ui/index.js";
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
      {share && <CopyField label={t.link} text={link} copyLabel={t.copyLink} />}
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

  const me = useMe();
  const isMine =
    chat.maker === undefined ? me.role === "owner" : chat.author === `person:${me.name}`;
  const toggle = useAction(() =>
    api.chats[chat.workspace ? "unshare" : "share"](chat.id, { workspace: true }),
  );

  async function askToOpen() {
    const question = { title: t.openToTeam, body: t.openBody, action: words.open };
    if (await confirm(question)) toggle.mutate();
  }
  const audience = chat.workspace
    ? { label: t.closeToTeam, icon: Lock, onSelect: () => toggle.mutate() }
    : { label: t.openToTeam, icon: Users, onSelect: askToOpen };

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
          isMine && audience,
          isMine && { label: t.share, icon: Link2, onSelect: () => setDialog("share") },
          { label: t.fork, icon: GitFork, onSelect: () => fork.mutate({}) },
          { label: t.rename, icon: Pencil, onSelect: () => setDialog("rename") },
          (isMine || me.isAdmin) && {
            label: words.delete,
            icon: Trash2,
            danger: true,
            onSelect: askToDelete,
          },
        ]}
      />
      {dialog === "rename" && <RenameDialog chat={chat} onClose={close} />}
      {dialog === "share" && <ShareDialog chat={chat} onClose={close} />}
    </>
  );
}
