import { Check, Lightbulb, Trash2 } from "lucide-react";
import type { ChatSave } from "../../../src/index.js";
import { api, refusalsIn, useAction } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useMay } from "../../me.js";
import { Badge, Button } from "../../ui/index.js";
import { messages, wordFor } from "./messages.js";

export function SaveCard({ save, brain }: { save: ChatSave; brain: string | undefined }) {
  const { ref, text, kind, status = "proposed" } = save;
  const mayDecide = useMay(brain, "review");
  const t = useMessages(messages);
  const words = useWords();
  const decide = useAction(async (verdict: "accept" | "reject") => {
    const [refusal] = refusalsIn(await api.review.decide({ [verdict]: [ref] }));
    if (refusal) throw refusal;
  });
  const verdict = (which: "accept" | "reject") => ({
    size: "small" as const,
    busy: decide.isPending && decide.variables === which,
    onClick: () => decide.isPending || decide.mutate(which),
  });
  return (
    <div className="chat-card">
      {kind === "save" ? <Lightbulb /> : <Trash2 />}
      <div className="chat-card-text">
        <div className="meta">{t.card[kind]}</div>
        <p className="prewrap">{text}</p>
      </div>
      {status === "proposed" && mayDecide ? (
        <div className="row">
          <Button variant="ghost" {...verdict("reject")}>
            {words.reject}
          </Button>
          <Button icon={Check} {...verdict("accept")}>
            {words.confirm}
          </Button>
        </div>
      ) : (
        <Badge tone={["confirmed", "applied"].includes(status) ? "success" : "neutral"}>
          {wordFor(words.status, status) ?? t.gone}
        </Badge>
      )}
    </div>
  );
}
