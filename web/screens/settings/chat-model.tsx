import type { ReactNode } from "react";
import { useState } from "react";
import { api, useAction, useApi, useStatus } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { Button, Callout, Dialog, ErrorState, Loaded, Select } from "../../ui/index.js";
import { messages } from "./messages.js";

function OllamaDialog({ onChosen, onClose }: { onChosen(): void; onClose(): void }) {
  const t = useMessages(messages);
  const found = useApi(["chatModel.find"], () => api.chatModel.find(), { live: false });
  const [chosen, setChosen] = useState<string>();
  const { url, models = [] } = found.data ?? {};
  const model = chosen ?? models[0];
  const values = {
    "chat.provider": "openai-compatible",
    "chat.url": url ?? null,
    "chat.model": model ?? null,
    "chat.apiKeyEnv": null,
  };
  const use = useAction(() => api.config.update(values), {
    inlineError: true,
    onSuccess: onChosen,
  });
  const again = (
    <Button size="small" busy={found.isFetching} onClick={() => found.refetch()}>
      {t.again}
    </Button>
  );
  return (
    <Dialog
      title={t.findOllama}
      submitLabel={t.useModel}
      submitDisabled={!model}
      busy={use.isPending}
      error={use.error}
      onSubmit={() => use.mutate()}
      onClose={onClose}
    >
      <Loaded query={found} rows={1}>
        {() =>
          model ? (
            <Select
              label={t.model}
              hint={t.ollamaAt(url ?? "")}
              value={model}
              onChange={setChosen}
              options={models.map((value) => ({ value, label: value }))}
            />
          ) : (
            <Callout tone="warning" action={again}>
              {url ? t.ollamaEmpty : t.noOllama}
            </Callout>
          )
        }
      </Loaded>
    </Dialog>
  );
}

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

/** Finds a local model, and shows that the one that is set up answers. */
export function ChatModelActions({
  children,
  onTried,
}: {
  children?: ReactNode;
  onTried?(works: boolean): void;
}) {
  const t = useMessages(messages);
  const chat = useStatus().data?.chat;
  const [isFinding, setFinding] = useState(false);
  const trial = useAction(() => api.chatModel.try(), {
    inlineError: true,
    onSuccess: () => onTried?.(true),
    onError: () => onTried?.(false),
  });
  function onChosen() {
    setFinding(false);
    trial.mutate();
  }
  return (
    <>
      <div className="row wrap">
        <Button onClick={() => setFinding(true)}>{t.findOllama}</Button>
        {chat?.state === "ready" && (
          <Button busy={trial.isPending} onClick={() => trial.mutate()}>
            {t.tryModel}
          </Button>
        )}
        {children}
      </div>
      {trial.data && (
        <Callout tone="success">
          {t.answered(chat?.model ?? "", trial.data.reply.slice(0, 100))}
        </Callout>
      )}
      {trial.error && (
        <div ref={reveal}>
          <ErrorState error={trial.error} />
        </div>
      )}
      {isFinding && <OllamaDialog onChosen={onChosen} onClose={() => setFinding(false)} />}
    </>
  );
}
