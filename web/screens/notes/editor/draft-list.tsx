import { PencilLine } from "lucide-react";
import { useMessages } from "../../../i18n/index.js";
import { setParams, useParams } from "../../../router.js";
import { List, ListRow } from "../../../ui/index.js";
import { useDrafts } from "./drafts.js";
import type { Kind } from "./kinds.js";
import { messages } from "./messages.js";

/** The way back to unsaved text, other than that which is open. */
export function DraftList({ kind, brain }: { kind: Kind; brain?: string }) {
  const t = useMessages(messages);
  const open = useParams().ref;
  const drafts = [...useDrafts()]
    .filter(([ref]) => ref !== open && ref.startsWith(`${kind}:`))
    .filter(([, draft]) => brain === undefined || draft.brain === brain);
  if (drafts.length === 0) return null;
  return (
    <List plain label={t.drafts}>
      {drafts.map(([ref, { title }]) => (
        <ListRow
          key={ref}
          leading={<PencilLine />}
          title={title || t.untitled}
          meta={t.drafts}
          onClick={() => setParams({ ref, view: "write" })}
        />
      ))}
    </List>
  );
}
