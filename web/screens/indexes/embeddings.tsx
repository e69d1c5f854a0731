import { useStatus } from "../../api.js";
import { useFormat, useMessages } from "../../i18n/index.js";
import { Link } from "../../router.js";
import { Loaded, ProgressBar } from "../../ui/index.js";
import { messages } from "./messages.js";

/** How far search by meaning has got. `brief` is one line. */
export function Embeddings({ brief }: { brief?: boolean }) {
  const t = useMessages(messages);
  const format = useFormat();
  return (
    <Loaded query={useStatus()} rows={1}>
      {({ model, index: { passages, embedded, pending, rebuilding } }) => {
        if (model.state === "off") {
          return (
            <p className="muted">
              {t.embeddingsOff}{" "}
              <Link className="link" href="/settings?tab=models">
                {t.openSettings}
              </Link>
            </p>
          );
        }
        return (
          <div className="stack tight">
            <p className="muted" role="status">
              {pending > 0 ? t.pending(pending) : t.embedded}
            </p>
            {(pending > 0 || !brief) && (
              <ProgressBar label={t.embeddings} done={embedded} total={passages} />
            )}
            {!brief && (
              <p className="meta">
                <span>
                  {format.number(embedded)} / {t.chunkCount(passages)}
                </span>
                <span>
                  {t.model}: {model.name}
                </span>
                {rebuilding && <span>{t.rebuilding}</span>}
              </p>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}
