import { Download } from "lucide-react";
import type { AgentInfo } from "../../../src/index.js";
import { api, useAction, useApi } from "../../api.js";
import { saveFile } from "../../download.js";
import { useMessages } from "../../i18n/index.js";
import { useParam } from "../../router.js";
import { Button, Callout, Loaded, Page, Tabs } from "../../ui/index.js";
import { AgentSettings } from "./agent-settings.js";
import { briefMessages } from "./brief-messages.js";
import { BriefView } from "./brief-view.js";
import { CallLog } from "./call-log.js";
import { ImportButton } from "./import-button.js";
import { LessonList } from "./lesson-list.js";
import { MemoryList } from "./memory-list.js";
import { messages } from "./messages.js";
import { RunList } from "./run-list.js";

async function saveToFile(name: string): Promise<void> {
  const { agent, content = "" } = await api.agents.export(name);
  saveFile(new Blob([content], { type: "application/json" }), `${agent}.json`);
}

function AgentTabs({ agent: { name, counts, reviewers } }: { agent: AgentInfo }) {
  const t = useMessages(messages);
  const brief = useMessages(briefMessages);
  const [chosen, setTab] = useParam("tab");
  const first = {
    value: "knows",
    label: t.knows,
    count: counts.memories,
    panel: <MemoryList agent={name} />,
  };
  const tabs = [
    first,
    {
      value: "lessons",
      label: t.learned,
      count: counts.lessons,
      panel: <LessonList agent={name} />,
    },
    { value: "brief", label: brief.tab, panel: <BriefView agent={name} /> },
    { value: "runs", label: t.runs, count: counts.runs, panel: <RunList agent={name} /> },
    { value: "log", label: t.log, panel: <CallLog agent={name} /> },
    {
      value: "settings",
      label: t.settings,
      panel: <AgentSettings agent={name} reviewers={reviewers} />,
    },
  ];
  const tab = tabs.find(({ value }) => value === chosen) ?? first;
  return (
    <Tabs label={t.views} tabs={tabs} value={tab.value} onChange={setTab}>
      <div className="stack">{tab.panel}</div>
    </Tabs>
  );
}

export function AgentPage({ name }: { name: string }) {
  const t = useMessages(messages);
  const agent = useApi(["agents.show", name], () => api.agents.show(name, { limit: 1 }));
  const save = useAction(() => saveToFile(name));
  const actions = agent.data && (
    <>
      <ImportButton agent={name} />
      <Button icon={Download} busy={save.isPending} onClick={() => save.mutate()}>
        {t.saveFile}
      </Button>
    </>
  );
  return (
    <Page title={name} back={{ href: "/agents", label: t.allAgents }} actions={actions}>
      {agent.data?.memory === false && <Callout tone="warning">{t.offForOne}</Callout>}
      <Loaded query={agent}>{(info) => <AgentTabs agent={info} />}</Loaded>
    </Page>
  );
}
