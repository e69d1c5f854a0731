import { useMessages } from "../../i18n/index.js";
import { useParam } from "../../router.js";
import { Page, Tabs } from "../../ui/index.js";
import { AgentList } from "./agent-list.js";
import { CallLog } from "./call-log.js";
import { ImportButton } from "./import-button.js";
import { LessonList } from "./lesson-list.js";
import { messages } from "./messages.js";
import { RunList } from "./run-list.js";

export function Overview() {
  const t = useMessages(messages);
  const [chosen, setTab] = useParam("tab");
  const first = { value: "agents", label: t.title, panel: <AgentList /> };
  const tabs = [
    first,
    { value: "lessons", label: t.lessons, panel: <LessonList /> },
    { value: "runs", label: t.runs, panel: <RunList /> },
    { value: "log", label: t.log, panel: <CallLog /> },
  ];
  const tab = tabs.find(({ value }) => value === chosen) ?? first;
  return (
    <Page title={t.title} description={t.intro} actions={<ImportButton />}>
      <Tabs label={t.views} tabs={tabs} value={tab.value} onChange={setTab}>
        <div className="stack">{tab.panel}</div>
      </Tabs>
    </Page>
  );
}
