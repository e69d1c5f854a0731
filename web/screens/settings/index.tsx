import { useMessages } from "../../i18n/index.js";
import { useMe } from "../../me.js";
import { useParam } from "../../router.js";
import { Page, Tabs } from "../../ui/index.js";
import { Checks } from "./checks.js";
import { Connections } from "./connections.js";
import { General } from "./general.js";
import { messages } from "./messages.js";
import { Models } from "./models.js";
import { Servers } from "./servers.js";

const panels = [
  { value: "general", Panel: General, needs: undefined },
  { value: "models", Panel: Models, needs: "isAdmin" },
  { value: "agents", Panel: Connections, needs: "isAdmin" },
  { value: "servers", Panel: Servers, needs: "isOwner" },
  { value: "checks", Panel: Checks, needs: "isAdmin" },
] as const;

export default function SettingsScreen() {
  const t = useMessages(messages);
  const me = useMe();
  const offered = panels.filter(({ needs }) => !needs || me[needs]);
  const [tab, setTab] = useParam("tab");
  const { value, Panel } = offered.find((panel) => panel.value === tab) ?? panels[0];
  const tabs = offered.map((panel) => ({ value: panel.value, label: t.tabs[panel.value] }));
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
