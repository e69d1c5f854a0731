import { Brain, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Item } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { setParams } from "../../router.js";
import { confirm, ListRow, Menu, StatusBadge, useStoredTitle } from "../../ui/index.js";
import { EditDialog } from "./edit-dialog.js";
import { messages } from "./messages.js";
import { Origin } from "./origin.js";
import { PromoteDialog } from "./promote-dialog.js";

interface Props {
  entry: Item;
  agent?: string | undefined;
  action?: ReactNode;
}

/** A memory or a lesson in an agent's own store. */
export function EntryRow({ entry, agent, action }: Props) {
  const t = useMessages(messages);
  const words = useWords();
  const [dialog, setDialog] = useState<"edit" | "promote">();
  const close = () => setDialog(undefined);
  const remove = useAction(() => api.forget(entry.ref), { success: t.removed });
  async function askToRemove() {
    const question = { title: t.removeTitle, body: entry.title, action: t.remove, danger: true };
    if (await confirm(question)) remove.mutate();
  }
  const isRetired = entry.status === "retired";
  const { strength = 1, run = "" } = entry;
  // An agent that was imported leaves its runs behind.
  const hasRun = typeof useStoredTitle(run) === "string";
  return (
    <ListRow
      title={<span className={isRetired ? "agents-text muted" : "agents-text"}>{entry.text}</span>}
      meta={
        <>
          {isRetired && <StatusBadge status="retired" />}
          <Origin item={entry} agent={agent} />
          {strength > 1 && <span>{t.strength(strength)}</span>}
          {hasRun && (
            <button type="button" className="link" onClick={() => setParams({ run })}>
              {t.seeRun}
            </button>
          )}
        </>
      }
      actions={
        <>
          {action}
          <Menu
            items={[
              { label: words.edit, icon: Pencil, onSelect: () => setDialog("edit") },
              !isRetired && { label: t.promote, icon: Brain, onSelect: () => setDialog("promote") },
              { label: t.remove, icon: Trash2, danger: true, onSelect: askToRemove },
            ]}
          />
        </>
      }
    >
      {dialog === "edit" && <EditDialog entry={entry} onClose={close} />}
      {dialog === "promote" && <PromoteDialog entry={entry} onClose={close} />}
    </ListRow>
  );
}
