import { KeyRound, UserPlus } from "lucide-react";
import { useState } from "react";
import { useMessages } from "../../i18n/index.js";
import { useMe } from "../../me.js";
import { useParam } from "../../router.js";
import { Button, Page, Tabs } from "../../ui/index.js";
import { InviteDialog } from "./invite-dialog.js";
import { MemberList } from "./member-list.js";
import { messages } from "./messages.js";
import { TokenDialog } from "./token-dialog.js";
import { TokenList } from "./token-list.js";
import "./team.css";

const panels = [
  { value: "members", Panel: MemberList, Adding: InviteDialog, icon: UserPlus, add: "invite" },
  { value: "tokens", Panel: TokenList, Adding: TokenDialog, icon: KeyRound, add: "newToken" },
] as const;

export default function TeamScreen() {
  const t = useMessages(messages);
  const { isAdmin } = useMe();
  const [tab, setTab] = useParam("tab");
  const [isAdding, setAdding] = useState(false);
  const { value, Panel, Adding, icon, add } =
    panels.find((each) => each.value === tab) ?? panels[0];
  const tabs = panels.map((each) => ({ value: each.value, label: t.tabs[each.value] }));
  const action = (isAdmin || value === "tokens") && (
    <Button variant="primary" icon={icon} onClick={() => setAdding(true)}>
      {t[add]}
    </Button>
  );
  return (
    <Page title={t.title} description={t.intro} actions={action}>
      <Tabs label={t.title} tabs={tabs} value={value} onChange={setTab}>
        <div className="stack">
          <Panel />
        </div>
      </Tabs>
      {isAdding && <Adding onClose={() => setAdding(false)} />}
    </Page>
  );
}
