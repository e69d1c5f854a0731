import { useState } from "react";
import { api, useAction, useBrains } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useMe } from "../../me.js";
import { Button, Checklist, CopyField, Dialog, Select, Switch, TextField } from "../../ui/index.js";
import { messages } from "./messages.js";

const holders = ["agent", "person", "user", "allUsers"] as const;
const lifetimes = [7, 30, 90, 365];

function MadeDialog({ token, onClose }: { token: string; onClose: () => void }) {
  const t = useMessages(messages);
  const words = useWords();
  const done = <Button onClick={onClose}>{words.done}</Button>;
  return (
    <Dialog title={t.copyToken} description={t.tokenBody} actions={done} onClose={onClose}>
      <CopyField label={t.token} text={token} />
    </Dialog>
  );
}

export function TokenDialog({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const words = useWords();
  const here = useBrains().data?.items.filter((brain) => !brain.remote) ?? [];
  const [holder, setHolder] = useState<(typeof holders)[number]>("agent");
  const [agent, setAgent] = useState("");
  const [userId, setUserId] = useState("");
  const offered = holders.slice(0, useMe().isOwner ? undefined : 2);
  const isForUsers = holder === "user" || holder === "allUsers";
  const [label, setLabel] = useState("");
  const [brains, setBrains] = useState<string[]>();
  const [readOnly, setReadOnly] = useState(false);
  const [expires, setExpires] = useState("90d");
  const input = {
    agent: holder === "agent" ? agent.trim() : undefined,
    label: label.trim() || undefined,
    expires: expires || undefined,
    userId: holder === "user" ? userId : undefined,
    allUsers: holder === "allUsers" || undefined,
    brains: isForUsers ? undefined : brains,
    readOnly,
  };
  const create = useAction(() => api.tokens.create(input), { inlineError: true });
  if (create.data) return <MadeDialog token={create.data.token} onClose={onClose} />;
  return (
    <Dialog
      title={t.newToken}
      submitLabel={words.create}
      submitDisabled={input.agent === "" || input.userId === "" || input.brains?.length === 0}
      busy={create.isPending}
      error={create.error}
      onSubmit={() => create.mutate()}
      onClose={onClose}
    >
      <Select
        label={t.holder}
        hint={t.holderHints[holder]}
        options={offered.map((value) => ({ value, label: t.holders[value] }))}
        value={holder}
        onChange={setHolder}
      />
      {holder === "agent" && <TextField label={t.agent} value={agent} onChange={setAgent} />}
      {holder === "user" && <TextField label={t.userId} value={userId} onChange={setUserId} />}
      <TextField label={t.label} hint={t.labelHint} value={label} onChange={setLabel} />
      <Select
        label={t.expiry}
        options={[
          ...lifetimes.map((days) => ({ value: `${days}d`, label: t.days(days) })),
          { value: "", label: t.never },
        ]}
        value={expires}
        onChange={setExpires}
      />
      <Switch label={t.readOnly} checked={readOnly} onChange={setReadOnly} />
      {!isForUsers && (
        <Switch
          label={t.someBrains}
          checked={brains !== undefined}
          onChange={(on) => setBrains(on ? [] : undefined)}
        />
      )}
      {input.brains && (
        <Checklist
          label={t.brains}
          options={here.map(({ name }) => name)}
          value={input.brains}
          onChange={setBrains}
        />
      )}
    </Dialog>
  );
}
