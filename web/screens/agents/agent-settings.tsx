import { type SyntheticEvent, useState } from "react";
import { api, useAction } from "../../api.js";
import { useMessages, useWords } from "../../i18n/index.js";
import { useServerWords } from "../../i18n/server-words.js";
import { Button, Card, TextField } from "../../ui/index.js";
import { MemorySwitch } from "./memory-switch.js";
import { messages } from "./messages.js";

const namesIn = (text: string) => text.split(",").flatMap((name) => name.trim() || []);

export function AgentSettings({ agent, reviewers }: { agent: string; reviewers: string[] }) {
  const t = useMessages(messages);
  const words = useWords();
  const translate = useServerWords();
  const [draft, setDraft] = useState<string>();
  const text = draft ?? reviewers.join(", ");
  const save = useAction(() => api.agents.settings({ agent, reviewers: namesIn(text) }), {
    success: words.saved,
    inlineError: true,
  });
  function submit(event: SyntheticEvent) {
    event.preventDefault();
    save.mutate(undefined, { onSuccess: () => setDraft(undefined) });
  }
  return (
    <>
      <Card>
        <MemorySwitch agent={agent} />
      </Card>
      <Card>
        <form className="stack" onSubmit={submit}>
          <TextField
            label={t.reviewers}
            hint={t.reviewersHelp}
            error={save.error ? translate(save.error.message) : undefined}
            value={text}
            onChange={setDraft}
          />
          <div className="row">
            <Button type="submit" busy={save.isPending}>
              {words.save}
            </Button>
          </div>
        </form>
      </Card>
    </>
  );
}
