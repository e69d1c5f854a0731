import { Brain, Download, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import type { BrainInfo } from "../../../src/index.js";
import { api, useAction, useBrains } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { may } from "../../me.js";
import { useMediaQuery } from "../../preferences.js";
import { href, navigate, useParam } from "../../router.js";
import { useExport } from "../../transfer-questions.js";
import { Button, confirm, EmptyState, Loaded, Menu, Page, Skeleton, Tabs } from "../../ui/index.js";
import { moveBrainDrafts } from "../../unsaved.js";
import { ActionsAndTasks } from "./actions-and-tasks.js";
import { BrainDialog } from "./brain-dialog.js";
import { FactTimeline } from "./fact-timeline.js";
import { MemoryBrowser } from "./memory-browser.js";
import { messages } from "./messages.js";
import { Overview } from "./overview.js";
import { TrustedAgents } from "./trusted-agents.js";

const tabs = [
  { value: "memories", Panel: MemoryBrowser },
  { value: "facts", Panel: FactTimeline },
  { value: "actions", Panel: ActionsAndTasks },
  { value: "trusted", Panel: TrustedAgents },
] as const;

function BrainActions({ brain }: { brain: BrainInfo }) {
  const t = useMessages(messages);
  const [editing, setEditing] = useState(false);
  const { name } = brain;
  const isDefault = name === "default";
  const remove = useAction(() => api.brains.delete(name).then(() => moveBrainDrafts(name)), {
    success: isDefault ? t.emptied : t.deleted(name),
    onSuccess: () => navigate("/brains", { replace: true }),
  });
  const action = isDefault ? t.emptyBrain : t.deleteBrain;
  async function askToDelete() {
    const body = `${t.entries(brain.stored)}. ${t.deleteHint}`;
    if (await confirm({ title: t.deleteNamed(name), body, action, danger: true })) remove.mutate();
  }
  const manages = may(brain, "manage");
  const download = useExport();
  return (
    <>
      {manages && (
        <Button icon={Pencil} busy={remove.isPending} onClick={() => setEditing(true)}>
          {t.editBrain}
        </Button>
      )}
      <Menu
        items={[
          { label: t.downloadFirst, icon: Download, onSelect: () => download.start(name) },
          manages && { label: action, icon: Trash2, danger: true, onSelect: askToDelete },
        ]}
      />
      {download.dialog}
      {editing && <BrainDialog brain={brain} onClose={() => setEditing(false)} />}
    </>
  );
}

export function BrainPage({ name }: { name: string }) {
  const t = useMessages(messages);
  const query = useBrains();
  const brain = query.data?.items.find((each) => each.name.toLowerCase() === name.toLowerCase());
  const absent = query.isFetching ? (
    <Skeleton />
  ) : (
    <EmptyState icon={Brain} title={t.absent}>
      {t.absentHint}
    </EmptyState>
  );
  const isPhone = useMediaQuery("(max-width: 800px)");
  const [tab] = useParam("tab");
  const offered = tabs.filter(
    (each) => each.value !== "trusted" || (brain && may(brain, "manage")),
  );
  const { value, Panel } = offered.find((each) => each.value === tab) ?? tabs[0];
  return (
    <Page
      title={brain?.name ?? name}
      description={brain?.description}
      back={{ href: "/brains", label: t.allBrains }}
      actions={brain && <BrainActions brain={brain} />}
    >
      <Loaded query={query}>
        {() =>
          !brain ? (
            absent
          ) : (
            <>
              {isPhone ? (
                <details className="record-more">
                  <summary>{t.about}</summary>
                  <Overview brain={brain} />
                </details>
              ) : (
                <Overview brain={brain} />
              )}
              <Tabs
                label={t.sections}
                value={value}
                tabs={offered.map((each) => ({ value: each.value, label: t.tabs[each.value] }))}
                onChange={(chosen) => navigate(href("/brains", { brain: name, tab: chosen }))}
              >
                <Panel brain={brain} />
              </Tabs>
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
