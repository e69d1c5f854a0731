import { Bot } from "lucide-react";
import { api, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { href } from "../../router.js";
import { Badge, Card, EmptyState, LinkButton, List, ListRow, Loaded } from "../../ui/index.js";
import { Distilling } from "./distilling.js";
import { MemorySwitch } from "./memory-switch.js";
import { messages } from "./messages.js";

export function AgentList() {
  const t = useMessages(messages);
  const agents = useApi(["agents.list"], () => api.agents.list());
  const connect = (
    <LinkButton variant="primary" href={href("/settings", { tab: "agents" })}>
      {t.connect}
    </LinkButton>
  );
  return (
    <Loaded query={agents}>
      {({ items }) => (
        <>
          {items.length === 0 && (
            <EmptyState icon={Bot} title={t.noAgents} action={connect}>
              {t.noAgentsHelp}
            </EmptyState>
          )}
          <List label={t.title}>
            {items.map(({ name, memory, counts }) => (
              <ListRow
                key={name}
                leading={<Bot />}
                title={name}
                href={href("/agents", { agent: name })}
                description={[
                  t.memoryCount(counts.memories),
                  t.lessonCount(counts.lessons),
                  t.runCount(counts.runs),
                ].join(" · ")}
                actions={!memory && <Badge tone="warning">{t.off}</Badge>}
              />
            ))}
          </List>
          <Card>
            <MemorySwitch />
          </Card>
          <Distilling />
        </>
      )}
    </Loaded>
  );
}
