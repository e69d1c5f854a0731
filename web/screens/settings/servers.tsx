import { Plus, Server } from "lucide-react";
import { useState } from "react";
import type { RemoteInfo } from "../../../src/index.js";
import { api, useAction, useApi } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import {
  Badge,
  Button,
  confirm,
  Dialog,
  EmptyState,
  List,
  ListRow,
  Loaded,
  Section,
  ServerText,
  Switch,
  TextField,
} from "../../ui/index.js";
import { messages } from "./messages.js";

function AddDialog({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const words = useWords();
  const [name, setName] = useState("team");
  const [url, setUrl] = useState("");
  const [token, setToken] = useState("");
  const [allowHttp, setAllowHttp] = useState(false);
  const add = useAction(
    () => api.remote.add(name.trim(), url.trim(), { token: token.trim() || undefined, allowHttp }),
    { inlineError: true, onSuccess: onClose },
  );
  return (
    <Dialog
      title={t.addServer}
      submitLabel={words.add}
      submitDisabled={!name.trim() || !url.trim()}
      busy={add.isPending}
      error={add.error}
      onSubmit={() => add.mutate()}
      onClose={onClose}
    >
      <TextField label={t.serverAddress} value={url} onChange={setUrl} />
      {!url.includes("#") && (
        <TextField
          label={t.token}
          hint={t.tokenHint}
          type="password"
          value={token}
          onChange={setToken}
        />
      )}
      <TextField label={t.serverName} value={name} onChange={setName} />
      {/^\s*http:/i.test(url) && (
        <Switch
          label={t.allowHttp}
          hint={t.allowHttpHint}
          checked={allowHttp}
          onChange={setAllowHttp}
        />
      )}
    </Dialog>
  );
}

function ServerRow({ name, url, reachable, problem, brains, entries }: RemoteInfo) {
  const t = useMessages(messages);
  const words = useWords();
  const remove = useAction(() => api.remote.remove(name));
  async function askToRemove() {
    const question = { title: t.removeServer(name), body: t.removeServerBody, action: t.remove };
    if (await confirm({ ...question, danger: true })) remove.mutate();
  }
  return (
    <ListRow
      leading={<Server />}
      title={name}
      description={problem ? <ServerText text={problem} /> : url}
      meta={
        reachable ? words.holdings(brains, entries) : <Badge tone="warning">{t.unreachable}</Badge>
      }
      actions={
        <Button variant="ghost" busy={remove.isPending} onClick={askToRemove}>
          {t.remove}
        </Button>
      }
    />
  );
}

export function Servers() {
  const t = useMessages(messages);
  const remotes = useApi(["remote.list"], () => api.remote.list());
  const [isAdding, setAdding] = useState(false);
  const add = (
    <Button icon={Plus} onClick={() => setAdding(true)}>
      {t.addServer}
    </Button>
  );
  return (
    <Section title={t.tabs.servers} description={t.serversBody} actions={add}>
      <Loaded query={remotes} rows={2}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={Server} title={t.noServers}>
              {t.noServersBody}
            </EmptyState>
          ) : (
            <List>
              {items.map((remote) => (
                <ServerRow key={remote.name} {...remote} />
              ))}
            </List>
          )
        }
      </Loaded>
      {isAdding && <AddDialog onClose={() => setAdding(false)} />}
    </Section>
  );
}
