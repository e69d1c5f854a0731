import { Lightbulb, Plus, X } from "lucide-react";
import { useState } from "react";
import type { BrainInfo } from "../../../src/index.js";
import { api, usePages } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { may } from "../../me.js";
import { useParam } from "../../router.js";
import { Button, EmptyState, List, Loaded, Select, ShowMore } from "../../ui/index.js";
import { MemoryDialog } from "./memory-dialog.js";
import { MemoryRow } from "./memory-row.js";
import { messages } from "./messages.js";

const filters = ["confirmed", "pinned", "proposed", "stale", "superseded", "rejected"] as const;

export function MemoryBrowser({ brain }: { brain: BrainInfo }) {
  const { name } = brain;
  const t = useMessages(messages);
  const [adding, setAdding] = useState(false);
  const [show, setShow] = useParam("show");
  const [category, setCategory] = useParam("folder");
  const filter = filters.find((each) => each === show) ?? "confirmed";
  const which = filter === "pinned" ? { pinned: true } : { status: filter };
  const memories = usePages(["memories.list", name, filter, category], (cursor) =>
    api.brain(name).memories.list({ ...which, category, cursor }),
  );
  const empty =
    filter === "confirmed" && !category ? (
      <EmptyState icon={Lightbulb} title={t.noMemories}>
        {t.noMemoriesHint}
      </EmptyState>
    ) : (
      <EmptyState icon={Lightbulb} title={t.noMatches} />
    );
  return (
    <div className="stack">
      <div className="row wrap">
        <Select
          hideLabel
          label={t.show}
          value={filter}
          onChange={setShow}
          options={filters.map((value) => ({ value, label: t.filters[value] }))}
        />
        {category && (
          <Button icon={X} title={t.everyFolder} onClick={() => setCategory(undefined)}>
            {category}
          </Button>
        )}
        <span className="grow" />
        {may(brain, "write") && (
          <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
            {t.addMemory}
          </Button>
        )}
      </div>
      <Loaded query={memories}>
        {({ items }) =>
          items.length === 0 ? (
            empty
          ) : (
            <List label={t.tabs.memories}>
              {items.map((memory) => (
                <MemoryRow key={memory.ref} memory={memory} mayChange={may(brain, "review")} />
              ))}
            </List>
          )
        }
      </Loaded>
      <ShowMore query={memories} />
      {adding && <MemoryDialog brain={name} onClose={() => setAdding(false)} />}
    </div>
  );
}
