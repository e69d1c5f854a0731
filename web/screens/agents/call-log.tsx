import { ScrollText } from "lucide-react";
import { api, usePages } from "../../api.js";
import { useFormat, useMessages } from "../../i18n/index.js";
import { Badge, EmptyState, Loaded, ShowMore, Time } from "../../ui/index.js";
import { messages } from "./messages.js";

/** The calls of one agent, or of all. */
export function CallLog({ agent }: { agent?: string }) {
  const t = useMessages(messages);
  const format = useFormat();
  const log = usePages(["agents.log", agent], (cursor) => api.agents.log({ agent, cursor }));
  return (
    <>
      <Loaded query={log}>
        {({ items, total }) =>
          items.length === 0 ? (
            <EmptyState icon={ScrollText} title={t.noCalls}>
              {t.noCallsHelp}
            </EmptyState>
          ) : (
            <table className="agents-log" aria-label={t.log}>
              <thead>
                <tr>
                  <th>{t.when}</th>
                  {!agent && <th>{t.agent}</th>}
                  <th>{t.tool}</th>
                  <th>{t.outcome}</th>
                  <th>{t.took}</th>
                </tr>
              </thead>
              <tbody>
                {items
                  .map((call, place) => ({ ...call, number: total - place }))
                  .map((call) => (
                    <tr key={call.number}>
                      <td className="muted">
                        <Time at={call.at} />
                      </td>
                      {!agent && <td>{call.agent}</td>}
                      <td>{call.tool}</td>
                      <td>
                        {call.outcome === "ok" ? (
                          t.ok
                        ) : (
                          <Badge tone="danger">{t.outcomeName(call.outcome)}</Badge>
                        )}
                      </td>
                      <td className="muted">{format.number(call.ms)} ms</td>
                    </tr>
                  ))}
              </tbody>
            </table>
          )
        }
      </Loaded>
      <ShowMore query={log} />
    </>
  );
}
