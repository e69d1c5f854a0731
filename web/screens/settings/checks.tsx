import { RefreshCw } from "lucide-react";
import type { Check } from "../../../src/index.js";
import { api, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { Badge, Button, List, ListRow, Loaded, Section, ServerText } from "../../ui/index.js";
import { messages } from "./messages.js";

const tones = { ok: "success", warning: "warning", failed: "danger" } as const;

function CheckRow({ name, state, detail, fix, next }: Check) {
  const t = useMessages(messages);
  const names: Record<string, string> = t.checkNames;
  return (
    <ListRow
      title={names[name] ?? name}
      actions={<Badge tone={tones[state]}>{t.checkStates[state]}</Badge>}
    >
      <p className="muted small prewrap">
        <ServerText text={detail} />
      </p>
      {fix && (
        <p className="small">{next ? <ServerText next={next} /> : <ServerText text={fix} />}</p>
      )}
    </ListRow>
  );
}

export function Checks() {
  const t = useMessages(messages);
  const diagnosis = useApi(["doctor"], () => api.doctor(), { live: false });
  return (
    <Loaded query={diagnosis} rows={6}>
      {({ checks }) => {
        const faults = checks.filter((check) => check.state !== "ok");
        const passed = checks.filter((check) => check.state === "ok");
        return (
          <Section
            title={faults.length > 0 ? t.problems(faults.length) : t.healthy}
            description={t.checksBody}
            actions={
              <Button
                icon={RefreshCw}
                busy={diagnosis.isFetching}
                onClick={() => diagnosis.refetch()}
              >
                {t.again}
              </Button>
            }
          >
            <List>
              {[...faults, ...passed].map((check) => (
                <CheckRow key={check.name} {...check} />
              ))}
            </List>
          </Section>
        );
      }}
    </Loaded>
  );
}
