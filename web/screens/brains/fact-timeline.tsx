import { Milestone, Plus } from "lucide-react";
import { useState } from "react";
import type { BrainInfo } from "../../../src/index.js";
import { api, usePages } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { useMay } from "../../me.js";
import { Button, EmptyState, Loaded, ShowMore } from "../../ui/index.js";
import { FactDialog } from "./fact-dialog.js";
import { FactEntry } from "./fact-entry.js";
import { messages } from "./messages.js";

export function FactTimeline({ brain: { name } }: { brain: BrainInfo }) {
  const t = useMessages(messages);
  const mayWrite = useMay(name, "write");
  const mayChange = useMay(name, "review");
  const [adding, setAdding] = useState(false);
  const facts = usePages(["facts.list", name], (cursor) => api.brain(name).facts.list({ cursor }));
  // Pages come in the order of writing, and a fact may speak of an earlier date.
  const byDate = [...(facts.data?.items ?? [])].sort((a, b) => b.at.localeCompare(a.at));
  const loaded = new Map(byDate.map((fact) => [fact.ref, fact]));
  return (
    <div className="stack">
      {mayWrite && (
        <div className="row">
          <span className="grow" />
          <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
            {t.addFact}
          </Button>
        </div>
      )}
      <Loaded query={facts}>
        {({ total }) =>
          total === 0 ? (
            <EmptyState icon={Milestone} title={t.noFacts}>
              {t.noFactsHint}
            </EmptyState>
          ) : (
            <ol className="brains-timeline" aria-label={t.tabs.facts}>
              {byDate.map((fact) => (
                <FactEntry key={fact.ref} fact={fact} loaded={loaded} mayChange={mayChange} />
              ))}
            </ol>
          )
        }
      </Loaded>
      <ShowMore query={facts} />
      {adding && <FactDialog brain={name} onClose={() => setAdding(false)} />}
    </div>
  );
}
