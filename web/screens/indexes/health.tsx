import { RefreshCw } from "lucide-react";
import { api, useAction, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { Button, Callout, Loaded, Section, ServerText } from "../../ui/index.js";
import { Chunking } from "./chunking.js";
import { Embeddings } from "./embeddings.js";
import { messages } from "./messages.js";
import { Problems } from "./problems.js";

export function Health() {
  const t = useMessages(messages);
  const health = useApi(["index.health"], () => api.index.health());
  const retry = useAction(() => api.index.retry(), { success: t.retried });
  const rebuild = useAction(() => api.sync({ rebuild: true }), { success: t.rebuilt });
  return (
    <div className="stack loose">
      <Section
        title={t.attention}
        actions={
          <>
            <Button variant="ghost" busy={rebuild.isPending} onClick={() => rebuild.mutate()}>
              {t.rebuild}
            </Button>
            <Button icon={RefreshCw} busy={retry.isPending} onClick={() => retry.mutate()}>
              {t.retry}
            </Button>
          </>
        }
      >
        {retry.data?.warnings.map((warning) => (
          <Callout key={warning} tone="warning">
            <ServerText text={warning} />
          </Callout>
        ))}
        <Loaded query={health} rows={2}>
          {({ items }) =>
            items.length === 0 ? (
              <Callout tone="success">{t.allWell}</Callout>
            ) : (
              <Problems entries={items} />
            )
          }
        </Loaded>
      </Section>
      <Section title={t.embeddings}>
        <Embeddings />
      </Section>
      <Chunking />
    </div>
  );
}
