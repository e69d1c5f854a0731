import { Play } from "lucide-react";
import { api, usePages } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { setParams, useParam } from "../../router.js";
import {
  Badge,
  EmptyState,
  List,
  ListRow,
  Loaded,
  Select,
  ShowMore,
  StatusBadge,
} from "../../ui/index.js";
import { messages } from "./messages.js";
import { Origin } from "./origin.js";

const statuses = ["running", "finished", "rejected"] as const;

/** Those of one agent, or of all. */
export function RunList({ agent }: { agent?: string }) {
  const t = useMessages(messages);
  const words = useWords();
  const [chosen, setStatus] = useParam("status", { replace: true });
  const status = statuses.find((each) => each === chosen);
  const runs = usePages(
    ["runs.list", agent, status],
    (cursor) => api.runs.list({ agent, status, cursor }),
    { keepPrevious: true },
  );
  const options = [
    { value: "", label: t.anyStatus },
    ...statuses.map((value) => ({ value, label: words.status[value] })),
  ];
  return (
    <>
      <div className="row wrap between">
        <span className="muted small">{runs.data && t.runCount(runs.data.total)}</span>
        <Select
          hideLabel
          label={t.status}
          options={options}
          value={status ?? ""}
          onChange={setStatus}
        />
      </div>
      <Loaded query={runs}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={Play} title={t.noRuns}>
              {t.noRunsHelp}
            </EmptyState>
          ) : (
            <List label={t.runs}>
              {items.map((run) => (
                <ListRow
                  key={run.ref}
                  title={run.title}
                  onClick={() => setParams({ run: run.ref })}
                  meta={
                    <>
                      {run.status !== "finished" && <StatusBadge status={run.status} />}
                      <Origin item={run} agent={agent ? undefined : run.agent} />
                      <span>
                        {run.counts
                          ? t.activity(run.counts.told, run.counts.lookup, run.counts.saved)
                          : t.stepCount(run.stepCount)}
                      </span>
                      {run.failedSteps > 0 && (
                        <Badge tone="danger">{t.failedCount(run.failedSteps)}</Badge>
                      )}
                    </>
                  }
                />
              ))}
            </List>
          )
        }
      </Loaded>
      <ShowMore query={runs} />
    </>
  );
}
