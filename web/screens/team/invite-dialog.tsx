import { useState } from "react";
import type { Invitation } from "../../../src/index.js";
import { api, useAction, useApi } from "../../api.js";
import { useFormat, useMessages, useWords } from "../../i18n/index.js";
import { Button, Callout, CopyField, Dialog, Select, TextField } from "../../ui/index.js";
import { messages } from "./messages.js";

const roles = ["member", "admin"] as const;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export function LinkDialog({ invitation, onClose }: { invitation: Invitation; onClose(): void }) {
  const t = useMessages(messages);
  const words = useWords();
  const format = useFormat();
  return (
    <Dialog
      title={t.linkFor(invitation.name)}
      description={t.linkBody(format.dateTime(invitation.expires))}
      actions={<Button onClick={onClose}>{words.done}</Button>}
      onClose={onClose}
    >
      <CopyField label={t.link} text={new URL(invitation.link, location.origin).href} />
      {LOOPBACK.test(location.hostname) && <Callout tone="warning">{t.localLink}</Callout>}
    </Dialog>
  );
}

export function InviteDialog({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const words = useWords();
  const [name, setName] = useState("");
  const [chosen, setRole] = useState<(typeof roles)[number]>();
  const members = useApi(["members.list"], () => api.members.list()).data?.items;
  const pending = members?.find(
    (one) => one.status === "invited" && one.name.toLowerCase() === name.trim().toLowerCase(),
  );
  const role = chosen ?? (pending?.role === "admin" ? "admin" : "member");
  const invite = useAction(() => api.members.invite(name.trim(), { role: chosen }), {
    inlineError: true,
  });
  if (invite.data) return <LinkDialog invitation={invite.data} onClose={onClose} />;
  return (
    <Dialog
      title={t.invite}
      description={t.inviteBody}
      submitLabel={t.createLink}
      submitDisabled={!name.trim()}
      busy={invite.isPending}
      error={invite.error}
      onSubmit={() => invite.mutate()}
      onClose={onClose}
    >
      <TextField label={t.name} hint={t.nameHint} value={name} onChange={setName} />
      <Select
        label={t.role}
        hint={t.roleHints[role]}
        options={roles.map((value) => ({ value, label: words.role[value] }))}
        value={role}
        onChange={setRole}
      />
      {pending && (
        <Callout tone={pending.role === role ? "info" : "warning"}>
          {t.invitedBefore(pending.name, words.role[pending.role])}{" "}
          {pending.role !== role && t.roleChanges(words.role[role])}
        </Callout>
      )}
    </Dialog>
  );
}
