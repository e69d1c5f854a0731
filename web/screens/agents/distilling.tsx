import { api, useAction, useApi } from "../../api.js";
import { useFormat, useMessages } from "../../i18n/index.js";
import { Button, Callout, Card, confirm, ServerText, Switch, toast } from "../../ui/index.js";
import { messages } from "./messages.js";

export function Distilling() {
  const t = useMessages(messages);
  const format = useFormat();
  const { auto, provider, problem } =
    useApi(["distillation.settings"], () => api.distillation.settings()).data ?? {};
  const turn = useAction((on: boolean) => api.distillation.settings({ auto: on }));
  const read = useAction(async () => {
    const { chats, inputTokens } = (await api.distill({ dryRun: true })).estimate;
    if (chats === 0) return toast(t.nothingToRead);
    const body = t.readBody(provider ?? "", format.number(inputTokens));
    if (!(await confirm({ title: t.readTitle(chats), body, action: t.readNow }))) return;
    const { proposed, failed } = await api.distill();
    toast(t.proposed(proposed.length));
    for (const { reason } of failed) toast.notice(reason);
  });
  return (
    <Card className="stack">
      <Switch
        label={t.distill}
        hint={provider ? t.distillHelp(provider) : t.distillNeeds}
        disabled={!provider}
        checked={turn.isPending ? turn.variables : auto === "on"}
        onChange={turn.mutate}
      />
      {problem && (
        <Callout tone="warning">
          <ServerText text={problem} />
        </Callout>
      )}
      {provider && (
        <div>
          <Button busy={read.isPending} onClick={() => read.mutate()}>
            {t.readNow}
          </Button>
        </div>
      )}
    </Card>
  );
}
