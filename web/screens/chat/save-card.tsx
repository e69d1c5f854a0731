import { Check, Lightbulb, Trash2 } from "lucide-react";
import { hasOwnTitle } from "../../../src/core/items/titles.js";
import type { ChatSave, ReviewItem } from "../../../src/index.js";
import { api, refetchLive, refusalsIn, useAction, useApi } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useMay } from "../../me.js";
import { Badge, Button, Details, ErrorState, toast } from "../../ui/index.js";
import { useReadVersions } from "../review/use-read-versions.js";
import { messages, wordFor } from "./messages.js";

/** All else that confirming a save does. */
function Effects({ item }: { item: ReviewItem }) {
  const { effects } = useMessages(messages);
  const { affects, entities = [], relationships = [] } = item;
  const lines = (rows: (string | undefined)[][]) =>
    rows.map((parts) => parts.filter(Boolean).join(" · ")).join("\n");
  const named = entities.map((one) => [
    one.name,
    one.type,
    one.aliases?.join(", "),
    one.description,
  ]);
  const related = relationships.map(({ source, type, target, description }) => [
    `${source} → ${type} → ${target}`,
    description,
  ]);
  return (
    <div className="prewrap small">
      <Details
        rows={[
          [effects.title, hasOwnTitle(item) && item.title],
          [effects.replaces, affects && (affects.text || affects.title)],
          [effects.entities, lines(named)],
          [effects.relationships, lines(related)],
        ]}
      />
    </div>
  );
}

function Answers({ item }: { item: ReviewItem }) {
  const t = useMessages(messages);
  const words = useWords();
  const { hasChanged, markRead } = useReadVersions([item]);
  const decide = useAction(
    async (verdict: "accept" | "reject") => {
      const seen = { [item.ref]: item.version };
      const [refusal] = refusalsIn(await api.review.decide({ [verdict]: [item.ref], seen }));
      if (refusal) throw refusal;
    },
    {
      onError(error) {
        toast.error(error);
        void refetchLive();
      },
    },
  );
  const verdict = (which: "accept" | "reject") => ({
    size: "small" as const,
    busy: decide.isPending && decide.variables === which,
    onClick: () => decide.isPending || decide.mutate(which),
  });
  if (hasChanged(item)) {
    return (
      <div className="row wrap">
        <Badge tone="warning">{t.changed}</Badge>
        <Button size="small" onClick={() => markRead(item)}>
          {t.haveRead}
        </Button>
      </div>
    );
  }
  return (
    <div className="row">
      <Button variant="ghost" {...verdict("reject")}>
        {words.reject}
      </Button>
      <Button icon={Check} {...verdict("accept")}>
        {words.confirm}
      </Button>
    </div>
  );
}

export function SaveCard({ save }: { save: ChatSave }) {
  const { ref, kind, status = "proposed" } = save;
  const t = useMessages(messages);
  const words = useWords();
  const waits = status === "proposed";
  // The words and the version come in one answer, so that a yes is to what is on the card.
  const query = useApi(["chat.waiting", ref], () => api.review.list({ ref }), { enabled: waits });
  const item = waits && query.isFetchedAfterMount ? query.data?.items[0] : undefined;
  const mayDecide = useMay(item?.brain, "review");
  const subject = kind === "save" ? item : item?.affects;
  return (
    <div className="chat-card">
      {kind === "save" ? <Lightbulb /> : <Trash2 />}
      <div className="chat-card-text">
        <div className="meta">{t.card[kind]}</div>
        <p className="prewrap">{subject ? subject.text || subject.title : save.text}</p>
        {item && kind === "save" && <Effects item={item} />}
        {waits && query.error && <ErrorState error={query.error} />}
      </div>
      {item?.waitsFor === "decision" && mayDecide ? (
        <Answers item={item} />
      ) : (
        <Badge tone={["confirmed", "applied"].includes(status) ? "success" : "neutral"}>
          {wordFor(words.status, status) ?? t.gone}
        </Badge>
      )}
    </div>
  );
}
