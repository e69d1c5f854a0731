import { Check, Redo2, Undo2 } from "lucide-react";
import { tidyKinds } from "../../../src/content/graph/consolidate/tidy-kinds.js";
import type { Item } from "../../../src/index.js";
import { api, refusalsIn, useAction } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { Badge, Button, confirm, ListRow, openRef, ServerText, Time } from "../../ui/index.js";
import { messages } from "./messages.js";

async function answer(answers: Parameters<typeof api.proposals.apply>[0]): Promise<void> {
  const [refusal] = refusalsIn(await api.proposals.apply(answers));
  if (refusal) throw refusal;
}

export function ProposalRow({
  proposal: { ref, title, text, kind, status, updated, version },
}: {
  proposal: Item;
}) {
  const t = useMessages(messages);
  const words = useWords();
  const seen = version ? { [ref]: version } : {};
  const accept = useAction(() => answer({ accept: [ref], seen }), { success: t.didAccept });
  const reject = useAction(() => answer({ reject: [ref], seen }), { success: t.didReject });
  const undo = useAction(() => api.proposals.undo(ref), { success: t.didUndo });
  const tidyKind = tidyKinds.find((one) => one === kind);
  async function askToReject() {
    if (await confirm({ title: t.rejectTitle, body: t.rejectText, action: words.reject }))
      reject.mutate();
  }
  // An agent's request to forget cannot be undone, so it is decided in Review, beside its target.
  const actions = tidyKind && (
    <>
      {status === "proposed" && (
        <>
          <Button size="small" icon={Check} busy={accept.isPending} onClick={() => accept.mutate()}>
            {t.accept}
          </Button>
          <Button size="small" variant="ghost" busy={reject.isPending} onClick={askToReject}>
            {words.reject}
          </Button>
        </>
      )}
      {status === "undone" && (
        <Button size="small" icon={Redo2} busy={accept.isPending} onClick={() => accept.mutate()}>
          {t.redo}
        </Button>
      )}
      {status === "applied" && (
        <Button size="small" icon={Undo2} busy={undo.isPending} onClick={() => undo.mutate()}>
          {words.undo}
        </Button>
      )}
    </>
  );
  return (
    <ListRow
      title={<ServerText text={title} />}
      description={<ServerText text={text} />}
      onClick={() => openRef(ref)}
      actions={actions}
      meta={
        <>
          {tidyKind && <Badge>{t[tidyKind]}</Badge>}
          <Time at={updated} />
        </>
      }
    />
  );
}
