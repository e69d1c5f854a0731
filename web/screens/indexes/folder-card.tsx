import { RefreshCw, Trash2 } from "lucide-react";
import type { FolderInfo } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useFormat, useMessages, useWords } from "../../i18n/index.js";
import { href, Link } from "../../router.js";
import { Badge, Button, Callout, Card, confirm, Switch } from "../../ui/index.js";
import { messages } from "./messages.js";

const tones = { ready: "success", indexing: "info", missing: "warning" } as const;

export function FolderCard({ folder }: { folder: FolderInfo }) {
  const t = useMessages(messages);
  const format = useFormat();
  const words = useWords();
  const { path, state } = folder;
  const { folders } = api.brain(folder.brain);
  const setAuto = useAction((auto: boolean) => folders.add(path, { auto }));
  const remove = useAction(() => folders.remove(path), { success: t.removed });
  const reindex = useAction(() => folders.reindex(path), {
    success: ({ items: [now] }) =>
      !now || now.state === "missing" ? t.missingText : t.reindexed(now.indexed + now.removed),
  });
  async function askToRemove() {
    const title = t.removeTitle(format.fileName(path));
    if (await confirm({ title, body: t.removeText, action: t.remove, danger: true }))
      remove.mutate();
  }
  return (
    <Card className="stack">
      <div className="stack tight">
        <div className="row between">
          <h2 className="truncate">{format.fileName(path)}</h2>
          <Badge tone={tones[state]}>{t[state]}</Badge>
        </div>
        <p className="muted small prewrap">{path}</p>
        <p className="meta">
          <span>
            {words.brain}: {folder.brain}
          </span>
          <span>{t.fileCount(folder.files)}</span>
          <span>{t.chunkCount(folder.passages)}</span>
          {folder.failed > 0 && (
            <Link className="link" href={href("/indexes", { tab: "health" })}>
              {t.failedCount(folder.failed)}
            </Link>
          )}
        </p>
      </div>
      {state === "missing" && <Callout tone="warning">{t.missingText}</Callout>}
      <div className="row wrap between">
        <Switch
          label={t.auto}
          checked={setAuto.isPending ? setAuto.variables : folder.auto}
          disabled={state === "missing"}
          onChange={setAuto.mutate}
        />
        <div className="row">
          <Button icon={RefreshCw} busy={reindex.isPending} onClick={() => reindex.mutate()}>
            {t.reindex}
          </Button>
          <Button variant="ghost" icon={Trash2} busy={remove.isPending} onClick={askToRemove}>
            {t.remove}
          </Button>
        </div>
      </div>
    </Card>
  );
}
