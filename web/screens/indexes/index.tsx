import { FolderPlus } from "lucide-react";
import { useState } from "react";
import { useMessages } from "../../i18n/index.js";
import { useParam } from "../../router.js";
import { Button, Page, Tabs } from "../../ui/index.js";
import { AddFolder } from "./add-folder.js";
import { Health } from "./health.js";
import { messages } from "./messages.js";
import { Sources } from "./sources.js";
import "./indexes.css";

export default function IndexesScreen() {
  const t = useMessages(messages);
  const [tab = "sources", setTab] = useParam("tab");
  const [adding, setAdding] = useState(false);
  const add = (
    <Button variant="primary" icon={FolderPlus} onClick={() => setAdding(true)}>
      {t.addFolder}
    </Button>
  );
  const tabs = [
    { value: "sources", label: t.sources },
    { value: "health", label: t.health },
  ];
  return (
    <Page title={t.title} description={t.lead}>
      <Tabs label={t.title} value={tab} onChange={setTab} tabs={tabs}>
        {tab === "health" ? <Health /> : <Sources add={add} />}
      </Tabs>
      {adding && <AddFolder onClose={() => setAdding(false)} />}
    </Page>
  );
}
