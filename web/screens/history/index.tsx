import { Download, History } from "lucide-react";
import { useState } from "react";
import { api, usePages } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { setParams, useParams } from "../../router.js";
import { Button, EmptyState, Page, SearchField, Select, Split } from "../../ui/index.js";
import { appName, knownApps } from "./apps.js";
import { ChatList } from "./chat-list.js";
import { ChatView } from "./chat-view.js";
import { ImportDialog } from "./import-dialog.js";
import { messages } from "./messages.js";
import { SearchResults } from "./search-results.js";
import "./history.css";

export default function HistoryScreen() {
  const t = useMessages(messages);
  const { ref, app, q = "" } = useParams();
  const [isImporting, setImporting] = useState(false);
  const everything = usePages(["history.list", undefined], (cursor) =>
    api.history.list({ cursor }),
  );
  const seen = everything.data?.items.map((chat) => chat.category) ?? [];
  const options = [...new Set(["", ...knownApps, ...seen, app ?? ""])].map((value) => ({
    value,
    label: value ? appName(value) : t.allApps,
  }));
  const isEmpty = everything.data?.total === 0;
  const importButton = (
    <Button
      variant={isEmpty ? "primary" : "secondary"}
      icon={Download}
      onClick={() => setImporting(true)}
    >
      {t.import}
    </Button>
  );
  const list = (
    <>
      <div className="history-filters">
        <SearchField
          label={t.search}
          value={q}
          onChange={(q) => setParams({ q }, { replace: true })}
        />
        <Select
          hideLabel
          label={t.app}
          options={options}
          value={app ?? ""}
          onChange={(app) => setParams({ app })}
        />
      </div>
      {q.trim() ? <SearchResults words={q} app={app} /> : <ChatList app={app} />}
    </>
  );
  const close = () => setParams({ ref: undefined, behind: undefined });
  return (
    <Page width="full" title={t.title} actions={!isEmpty && importButton}>
      {isEmpty ? (
        <EmptyState icon={History} title={t.empty} action={importButton}>
          {t.emptyHelp}
        </EmptyState>
      ) : (
        <Split list={list} showDetail={ref !== undefined} onBack={close}>
          {ref ? (
            <ChatView key={ref} chatRef={ref} onRemoved={close} />
          ) : (
            <EmptyState icon={History} title={t.pick}>
              {t.intro}
            </EmptyState>
          )}
        </Split>
      )}
      {isImporting && <ImportDialog onClose={() => setImporting(false)} />}
    </Page>
  );
}
