import { Bot, X } from "lucide-react";
import { type SyntheticEvent, useId, useState } from "react";
import type { BrainInfo } from "../../../src/index.js";
import { api, useAction, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { useMe } from "../../me.js";
import { Button, IconButton, List, ListRow, TextField } from "../../ui/index.js";
import { messages } from "./messages.js";

export function TrustedAgents({ brain: { name: brain, trusted } }: { brain: BrainInfo }) {
  const t = useMessages(messages);
  const suggestions = useId();
  const [agent, setAgent] = useState("");
  const enabled = useMe().isOwner;
  const known = useApi(["agents.list"], () => api.agents.list(), { enabled }).data?.items ?? [];
  const trust = useAction(() => api.brains.trust(agent.trim(), { brain }), {
    onSuccess: () => setAgent(""),
  });
  const distrust = useAction((name: string) => api.brains.distrust(name, { brain }));
  function submit(event: SyntheticEvent) {
    event.preventDefault();
    trust.mutate();
  }
  return (
    <div className="stack">
      <p className="muted">{t.trustedHint}</p>
      {trusted.length === 0 ? (
        <p>{t.noneTrusted}</p>
      ) : (
        <List label={t.tabs.trusted}>
          {trusted.map((name) => (
            <ListRow
              key={name}
              title={name}
              leading={<Bot />}
              actions={
                <IconButton
                  icon={X}
                  label={t.distrust(name)}
                  onClick={() => distrust.mutate(name)}
                />
              }
            />
          ))}
        </List>
      )}
      <form className="row brains-trust" onSubmit={submit}>
        <TextField label={t.agent} list={suggestions} value={agent} onChange={setAgent} />
        <datalist id={suggestions}>
          {known.map(({ name }) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <Button type="submit" disabled={!agent.trim()} busy={trust.isPending}>
          {t.trust}
        </Button>
      </form>
    </div>
  );
}
