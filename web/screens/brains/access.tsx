import { useState } from "react";
import type { BrainInfo } from "../../../src/index.js";
import { api, useAction, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { may } from "../../me.js";
import { Button, Card, Checklist, Details, Dialog, Select } from "../../ui/index.js";
import { messages } from "./messages.js";

type People = BrainInfo["writers"];

const duties = ["writers", "reviewers"] as const;
type Duty = (typeof duties)[number];

function PeopleField(props: { duty: Duty; value: People; onChange(value: People): void }) {
  const { duty, value, onChange } = props;
  const t = useMessages(messages);
  const members = useApi(["members.list"], () => api.members.list()).data?.items ?? [];
  const names = members.filter(({ role }) => role === "member").map(({ name }) => name);
  return (
    <>
      <Select
        label={t.may[duty]}
        options={[
          { value: "everyone", label: t.everyone[duty] },
          { value: "some", label: t.audiences.some },
        ]}
        value={value === "everyone" ? value : "some"}
        onChange={(chosen) => onChange(chosen === "everyone" ? chosen : [])}
      />
      {value !== "everyone" && names.length + value.length > 0 && (
        <Checklist label={t.may[duty]} options={names} value={value} onChange={onChange} />
      )}
    </>
  );
}

function AccessDialog({ brain, onClose }: { brain: BrainInfo; onClose: () => void }) {
  const t = useMessages(messages);
  const [opened] = useState(brain);
  const [rights, setRights] = useState<Partial<Pick<BrainInfo, Duty>>>({});
  const changed = duties.filter((duty) => rights[duty]);
  const base = Object.fromEntries(changed.map((duty) => [duty, opened[duty]]));
  const save = useAction(() => api.brains.edit(brain.name, { ...rights, base }), {
    inlineError: true,
    onSuccess: onClose,
  });
  return (
    <Dialog
      title={t.access}
      description={t.workspaceBody}
      busy={save.isPending}
      error={save.error}
      onSubmit={() => (changed.length > 0 ? save.mutate() : onClose())}
      onClose={onClose}
    >
      {duties.map((duty) => (
        <PeopleField
          key={duty}
          duty={duty}
          value={rights[duty] ?? opened[duty]}
          onChange={(people) => setRights({ ...rights, [duty]: people })}
        />
      ))}
    </Dialog>
  );
}

export function Access({ brain }: { brain: BrainInfo }) {
  const t = useMessages(messages);
  const [editing, setEditing] = useState(false);
  const rows = duties.map((duty): [string, string] => {
    const people = brain[duty];
    const named = people === "everyone" ? t.everyone[duty] : people.join(", ");
    return [t.may[duty], named || t.audiences.admins];
  });
  return (
    <Card className="brains-card">
      <div className="row between">
        <h2>{t.access}</h2>
        {!brain.owner && !brain.remote && may(brain, "manage") && (
          <Button size="small" onClick={() => setEditing(true)}>
            {t.change}
          </Button>
        )}
      </div>
      {!brain.owner && <Details rows={rows} />}
      <p className="muted small">{brain.owner ? t.personalBody : t.workspaceBody}</p>
      {editing && <AccessDialog brain={brain} onClose={() => setEditing(false)} />}
    </Card>
  );
}
