import { KeyRound, UserPlus } from "lucide-react";
import { useState } from "react";
import { useMessages } from "../../i18n/index.js";
import { useMe } from "../../me.js";
import { useParam } from "../../router.js";
import { Button, Page, Tabs } from "../../ui/index.js";
import { InviteDialog } from "./invite-dialog.js";
import { LinkList } from "./link-list.js";
import { MemberList } from "./member-list.js";
import { messages } from "./messages.js";
import { TokenDialog } from "./token-dialog.js";
import { TokenList } from "./token-list.js";
import "./team.css";

const panels = [
  {
    value: "members",
    Panel: MemberList,
    adding: { Form: InviteDialog, icon: UserPlus, label: "invite" },
  },
  {
    value: "tokens",
    Panel: TokenList,
    adding: { Form: TokenDialog, icon: KeyRound, label: "newToken" },
  },
  { value: "links", Panel: LinkList, adding: undefined },
] as const;

export default function TeamScreen() {
  const t = useMessages(messages);
  const { isAdmin } = useMe();
  const [tab, setTab] = useParam("tab");
  const [isAdding, setAdding] = useState(false);
  const { value, Panel, adding } = panels.find((each) => each.value === tab) ?? panels[0];
  const tabs = panels.map((each) => ({ value: each.value, label: t.tabs[each.value] }));
  const action = adding && (isAdmin || value === "tokens") && (
    <Button variant="primary" icon={adding.icon} onClick={() => setAdding(true)}>
      {t[adding.label]}
    </Button>
  );
  return (
    <Page title={t.title} description={t.intro} actions={action}>
      <Tabs label={t.title} tabs={tabs} value={value} onChange={setTab}>
        <div className="stack">
          <Panel />
        </div>
      </Tabs>
      {isAdding && adding && <adding.Form onClose={() => setAdding(false)} />}
    </Page>
  );
}
