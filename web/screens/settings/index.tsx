import { useMessages } from "../../i18n/index.js";
import { useParam } from "../../router.js";
import { Page, Tabs } from "../../ui/index.js";
import { Checks } from "./checks.js";
import { Connections } from "./connections.js";
import { General } from "./general.js";
import { messages } from "./messages.js";
import { Models } from "./models.js";

const panels = [
  { value: "general", Panel: General },
  { value: "models", Panel: Models },
  { value: "agents", Panel: Connections },
  { value: "checks", Panel: Checks },
] as const;

export default function SettingsScreen() {
  const t = useMessages(messages);
  const [tab, setTab] = useParam("tab");
  const { value, Panel } = panels.find((panel) => panel.value === tab) ?? panels[0];
  const tabs = panels.map((panel) => ({ value: panel.value, label: t.tabs[panel.value] }));
  return (
    <Page title={t.title} width="narrow">
      <Tabs label={t.title} tabs={tabs} value={value} onChange={setTab}>
        <div className="stack loose">
          <Panel />
        </div>
      </Tabs>
    </Page>
  );
}
