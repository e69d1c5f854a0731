import { Replace, Undo2 } from "lucide-react";
import { useState } from "react";
import type { Item } from "../../../src/index.js";
import { api, useAction } from "../../api.js";
import { useFormat, useMessages, useWords } from "../../i18n/index.js";
import { useUndo } from "../../records/use-undo.js";
import { confirm, Menu, openRef, RefLink, StatusBadge } from "../../ui/index.js";
import { FactDialog } from "./fact-dialog.js";
import { messages } from "./messages.js";
import { RecordMeta } from "./record-meta.js";

interface Props {
  fact: Item;
  loaded: Map<string, Item>;
  mayChange: boolean;
}

export function FactEntry({ fact, loaded, mayChange }: Props) {
  const t = useMessages(messages);
  const words = useWords();
  const format = useFormat();
  const { ref, status, kind, until } = fact;
  const [replacing, setReplacing] = useState(false);
  const undo = useUndo(fact);
  const reverse = useAction(() => api.facts.reverse(ref));
  async function askToReverse() {
    const question = { title: t.reverseFact, body: t.reverseHint, action: t.reverse, danger: true };
    if (await confirm(question)) reverse.mutate();
  }
  const succession = (label: string, other: string | undefined) =>
    other && (
      <p className="brains-succession">
        <span className="muted">{label}</span>{" "}
        <RefLink to={other}>{loaded.get(other)?.title}</RefLink>
      </p>
    );
  const tookEffect = status !== "proposed" && status !== "rejected";
  return (
    <li data-status={status}>
      <div className="stack tight grow">
        <div className="meta">
          <strong>
            <time dateTime={fact.at}>{format.date(fact.at)}</time>
          </strong>
          {until && <span>{t.until(format.date(until))}</span>}
          {kind && <span>{words.kind(kind)}</span>}
          {status !== "accepted" && <StatusBadge status={status} />}
          <RecordMeta item={fact} />
        </div>
        <button type="button" className="brains-text" onClick={() => openRef(ref)}>
          {fact.text}
        </button>
        {succession(tookEffect ? t.replaces : t.wouldReplace, fact.supersedes)}
        {succession(t.replacedBy, fact.supersededBy)}
      </div>
      {mayChange && status === "accepted" && (
        <Menu
          items={[
            { label: t.replace, icon: Replace, onSelect: () => setReplacing(true) },
            { label: t.reverse, icon: Undo2, danger: true, onSelect: askToReverse },
          ]}
        />
      )}
      {mayChange && (status === "rejected" || status === "reversed") && (
        <Menu items={[{ label: words.undoDecision, icon: Undo2, onSelect: () => undo.mutate() }]} />
      )}
      {replacing && (
        <FactDialog brain={fact.brain} old={fact} onClose={() => setReplacing(false)} />
      )}
    </li>
  );
}
