import { Brain, ChevronDown, CircleSlash } from "lucide-react";
import { useState } from "react";
import { useBrains } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { Badge, Button } from "../../ui/index.js";
import { BrainPicker } from "./brain-picker.js";
import { messages } from "./messages.js";

interface Props {
  brain: string | undefined;
  busy: boolean;
  onChoose: (brain: string | null) => void;
}

export function BrainChip({ brain, busy, onChoose }: Props) {
  const t = useMessages(messages);
  const [isPicking, setPicking] = useState(false);
  const brains = useBrains().data?.items ?? [];
  // A chat draws on personal brains only if its own brain is one.
  const isPersonal = brains.some(({ name, owner }) => name === brain && owner);
  const always = brains.filter(
    ({ name, recall, owner, remote }) =>
      recall === "always" && name !== brain && !remote && (isPersonal || !owner),
  );
  const also = always.length > 0 ? t.also(always.map(({ name }) => name).join(", ")) : undefined;
  const isWithheld = brains.some(({ name, recall }) => name === brain && recall === "never");
  return (
    <div className="row wrap grow">
      <Button
        size="small"
        className={brain ? "chat-chip chat-chip-linked" : "chat-chip"}
        icon={brain ? Brain : CircleSlash}
        busy={busy}
        title={t.pick}
        aria-haspopup="dialog"
        onClick={() => setPicking(true)}
      >
        <span className="truncate">{brain ?? t.noMemory}</span>
        <ChevronDown />
      </Button>
      {isWithheld && (
        <Badge tone="warning" title={t.neverBody}>
          {t.never}
        </Badge>
      )}
      {also && (
        <span className="chat-also truncate" title={also}>
          {also}
        </span>
      )}
      {isPicking && (
        <BrainPicker
          current={brain}
          onClose={() => setPicking(false)}
          onChoose={(chosen) => {
            setPicking(false);
            if (chosen !== (brain ?? null)) onChoose(chosen);
          }}
        />
      )}
    </div>
  );
}
