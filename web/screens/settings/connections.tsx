import { useState } from "react";
import type { Connection, ConnectionScope } from "../../../src/index.js";
import { api, useAction, useApi, useStatus } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import {
  Badge,
  Button,
  Command,
  Dialog,
  List,
  ListRow,
  Loaded,
  Section,
  Segmented,
  ServerText,
  Switch,
} from "../../ui/index.js";
import { messages } from "./messages.js";

function ChangeDialog({ connection, onClose }: { connection: Connection; onClose: () => void }) {
  const t = useMessages(messages);
  const { client, scope, label, agent } = connection;
  const removes = connection.state === "connected";
  const [trust, setTrust] = useState(false);
  const run = (dryRun: boolean) =>
    removes
      ? api.disconnect(client, { scope, dryRun })
      : api.connect(client, { scope, dryRun, trust, agent });
  const plan = useApi(["connect", client, scope, removes], () => run(true), { live: false });
  const change = useAction(() => run(false), {
    success: removes ? t.disconnected(label) : t.connected(label),
    inlineError: true,
    onSuccess: onClose,
  });
  const verb = removes ? t.disconnect : t.connect;
  return (
    <Dialog
      title={`${verb} ${label}`}
      description={t.files}
      submitLabel={verb}
      danger={removes}
      busy={change.isPending}
      error={change.error}
      onSubmit={() => change.mutate()}
      onClose={onClose}
    >
      <Loaded query={plan} rows={2}>
        {({ files, notes }) => (
          <>
            <List>
              {files.map((file) => (
                <ListRow
                  key={file.part + file.path}
                  title={<code>{file.path}</code>}
                  actions={<Badge>{t.changes[file.change]}</Badge>}
                />
              ))}
            </List>
            {notes.map((note) => (
              <p key={note} className="muted small">
                <ServerText text={note} />
              </p>
            ))}
          </>
        )}
      </Loaded>
      {!removes && (
        <Switch label={t.trust} hint={t.trustHint} checked={trust} onChange={setTrust} />
      )}
    </Dialog>
  );
}

function ConnectionRow({ connection, onChange }: { connection: Connection; onChange: () => void }) {
  const t = useMessages(messages);
  const { label, state, problem } = connection;
  const verb = state === "connected" ? t.disconnect : t.connect;
  return (
    <ListRow
      title={
        <span className="row wrap">
          {label}
          {state !== "disconnected" && (
            <Badge tone={state === "connected" ? "success" : "warning"}>{t.states[state]}</Badge>
          )}
        </span>
      }
      description={problem && <ServerText text={problem} />}
      actions={
        <Button
          variant={state === "connected" ? "ghost" : "secondary"}
          aria-label={`${verb} ${label}`}
          onClick={onChange}
        >
          {verb}
        </Button>
      }
    />
  );
}

export function Connections() {
  const t = useMessages(messages);
  const connections = useApi(["connections.list"], () => api.connections.list());
  const dir = useStatus().data?.dir;
  const [scope, setScope] = useState<ConnectionScope>("user");
  const [changing, setChanging] = useState<Connection>();
  const scopes = (["user", "project"] as const).map((value) => ({ value, label: t.scopes[value] }));
  return (
    <>
      <Section title={t.tabs.agents} description={t.agentsBody}>
        <Loaded query={connections}>
          {({ items }) => (
            <>
              {items.some((each) => each.scope === "project") && (
                <Segmented label={t.scope} options={scopes} value={scope} onChange={setScope} />
              )}
              <List>
                {items
                  .filter((each) => each.scope === scope)
                  .map((each) => (
                    <ConnectionRow
                      key={each.client}
                      connection={each}
                      onChange={() => setChanging(each)}
                    />
                  ))}
              </List>
            </>
          )}
        </Loaded>
      </Section>
      <Section title={t.other} description={t.otherBody}>
        {dir && <Command text={`acervo mcp --as my-agent --dir "${dir}"`} />}
      </Section>
      {changing && <ChangeDialog connection={changing} onClose={() => setChanging(undefined)} />}
    </>
  );
}
