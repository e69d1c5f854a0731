import type { HealthEntry } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useFormat, useMessages } from "../../i18n/index.js";
import { Badge, Button, List, ListRow, ServerText, ShowMore, useReveal } from "../../ui/index.js";
import { messages } from "./messages.js";

const tones = { changed: "info", unchunked: "info", failed: "danger", missing: "warning" } as const;

function Problem({ entry: { ref = "", path, state, reason } }: { entry: HealthEntry }) {
  const t = useMessages(messages);
  const format = useFormat();
  const publish = useAction(() => api.articles.publish(ref));
  const isDraft = ref.startsWith("article:") && state !== "failed";
  const isLostFolder = ref.startsWith("file:") && state === "missing";
  const why =
    (isDraft && (state === "changed" ? t.draftText : t.neverPublished)) ||
    (isLostFolder && t.missingText) ||
    reason;
  return (
    <ListRow
      title={format.fileName(path)}
      description={why && <ServerText text={why} />}
      meta={
        <>
          <Badge tone={tones[state]}>{t[state]}</Badge>
          {path}
        </>
      }
      actions={
        isDraft && (
          <Button size="small" busy={publish.isPending} onClick={() => publish.mutate()}>
            {t.generate}
          </Button>
        )
      }
    />
  );
}

export function Problems({ entries }: { entries: HealthEntry[] }) {
  const shown = useReveal(entries, 20);
  return (
    <>
      <List>
        {shown.items.map((entry) => (
          <Problem key={`${entry.path} ${entry.state}`} entry={entry} />
        ))}
      </List>
      <ShowMore query={shown} />
    </>
  );
}
