import { Lightbulb } from "lucide-react";
import { api, usePages } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { EmptyState, List, Loaded, ShowMore } from "../../ui/index.js";
import { EntryRow } from "./entry-row.js";
import { messages } from "./messages.js";

export function MemoryList({ agent }: { agent: string }) {
  const t = useMessages(messages);
  const known = usePages(["agents.show", agent], async (cursor) => {
    const { memories, counts, ...rest } = await api.agents.show(agent, {
      ...(cursor && { cursor }),
    });
    return { ...rest, items: memories, total: counts.memories };
  });
  return (
    <>
      <Loaded query={known}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={Lightbulb} title={t.noMemories}>
              {t.noMemoriesHelp}
            </EmptyState>
          ) : (
            <List label={t.knows}>
              {items.map((memory) => (
                <EntryRow key={memory.ref} entry={memory} />
              ))}
            </List>
          )
        }
      </Loaded>
      <ShowMore query={known} />
    </>
  );
}
