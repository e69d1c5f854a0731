import { ScanText } from "lucide-react";
import type { ExtractResult } from "../../../src/index.js";
import { api, useAction, useApi } from "../../api.js";
import { useFormat, useMessages } from "../../i18n/index.js";
import { useMe } from "../../me.js";
import {
  Button,
  Callout,
  Card,
  Details,
  ErrorState,
  LinkButton,
  Loaded,
  RefLink,
  ServerText,
} from "../../ui/index.js";
import { LinkGroup } from "./link-group.js";
import { messages } from "./messages.js";

function Figures({ title, rows }: { title: string; rows: [string, number][] }) {
  const format = useFormat();
  return (
    <Card className="stack">
      <h2>{title}</h2>
      <Details rows={rows.map(([name, value]) => [name, format.number(value)])} />
    </Card>
  );
}

function Result({ result }: { result: ExtractResult }) {
  const t = useMessages(messages);
  return (
    <>
      <Figures
        title={t.result}
        rows={[
          [t.read, result.extracted],
          [t.remaining, result.remaining],
          [t.reports, result.reports],
          [t.tokensIn, result.usage.inputTokens],
          [t.tokensOut, result.usage.outputTokens],
        ]}
      />
      <LinkGroup title={t.failed} entries={result.failed}>
        {({ ref, reason }) => (
          <li key={ref}>
            <RefLink to={ref} /> <ServerText text={reason} />
          </li>
        )}
      </LinkGroup>
    </>
  );
}

export function Extraction({ brain }: { brain: string }) {
  const t = useMessages(messages);
  const { isAdmin } = useMe();
  const { graph } = api.brain(brain);
  const estimate = useApi(["graph.estimate", brain], () => graph.estimate());
  const extract = useAction(() => graph.extract(), { inlineError: true });
  return (
    <div className="graph-column stack">
      <p className="muted">{t.extractLead}</p>
      {extract.error && <ErrorState error={extract.error} />}
      {extract.data && <Result result={extract.data} />}
      <Loaded query={estimate}>
        {({ chat, requests, ...cost }) => (
          <>
            {requests === 0 ? (
              <Callout tone="success">{t.upToDate}</Callout>
            ) : (
              <Figures
                title={t.estimate}
                rows={[
                  [t.toRead, cost.sources],
                  [t.unchanged, cost.unchanged],
                  [t.requests, requests],
                  [t.tokensIn, cost.inputTokens],
                  [t.tokensOut, cost.outputTokens],
                ]}
              />
            )}
            {chat.state !== "ready" && (
              <Callout
                title={t.needsModel}
                action={
                  isAdmin && (
                    <LinkButton size="small" href="/settings?tab=models">
                      {t.chooseModel}
                    </LinkButton>
                  )
                }
              >
                {chat.problem}
              </Callout>
            )}
            {chat.state === "ready" && requests > 0 && (
              <div className="row wrap">
                <Button
                  variant="primary"
                  icon={ScanText}
                  busy={extract.isPending}
                  onClick={() => extract.mutate()}
                >
                  {t.start}
                </Button>
                <p className="muted small">{t.sentTo(`${chat.model} (${chat.host})`)}</p>
              </div>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}
