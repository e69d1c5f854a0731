import { Sparkles } from "lucide-react";
import { api, useAction, usePages } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useParam } from "../../router.js";
import { Button, EmptyState, List, Loaded, Segmented, ShowMore } from "../../ui/index.js";
import { messages } from "./messages.js";
import { ProposalRow } from "./proposal-row.js";

const statuses = ["proposed", "applied", "rejected", "undone"] as const;

export function Proposals({ brain }: { brain: string }) {
  const t = useMessages(messages);
  const words = useWords();
  const [given, setStatus] = useParam("status");
  const status = statuses.find((one) => one === given) ?? "proposed";
  const proposals = usePages(["proposals.list", brain, status], (cursor) =>
    api.brain(brain).proposals.list({ status, cursor }),
  );
  const consolidate = useAction(() => api.brain(brain).consolidate(), {
    success: ({ total, withdrawn }) =>
      words.andWithdrawn(total > 0 ? t.found(total) : t.nothingNew, withdrawn),
    onSuccess: () => setStatus(undefined),
  });
  return (
    <div className="graph-column stack">
      <p className="muted">{t.tidyLead}</p>
      <div className="row wrap between">
        <Segmented
          label={t.show}
          value={status}
          onChange={setStatus}
          options={statuses.map((value) => ({ value, label: t[value] }))}
        />
        <Button
          variant="primary"
          icon={Sparkles}
          busy={consolidate.isPending}
          onClick={() => consolidate.mutate()}
        >
          {t.consolidate}
        </Button>
      </div>
      <Loaded query={proposals}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={Sparkles} title={t.noProposals} />
          ) : (
            <List label={t[status]}>
              {items.map((item) => (
                <ProposalRow key={item.ref} proposal={item} />
              ))}
            </List>
          )
        }
      </Loaded>
      <ShowMore query={proposals} />
    </div>
  );
}
