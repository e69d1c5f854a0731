import { Laptop, Server } from "lucide-react";
import { useState } from "react";
import type { BrainInfo } from "../../../src/index.js";
import { api, useAction, useApi, useStatus } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { may } from "../../me.js";
import { navigate } from "../../router.js";
import {
  type Answers,
  CrossingEvidence,
  choicesOf,
  SecretChoices,
} from "../../transfer-questions.js";
import { Button, Card, Checkbox, Dialog, TextField } from "../../ui/index.js";
import { messages } from "./messages.js";

function RelocateDialog(props: { brain: BrainInfo; remote: string; onClose: () => void }) {
  const { brain, remote, onClose } = props;
  const t = useMessages(messages);
  const way = brain.remote ? "pull" : "push";
  const mayRemove = may(brain, "manage");
  const [keep, setKeep] = useState(!mayRemove);
  const [personal, setPersonal] = useState(false);
  const [to, setTo] = useState("");
  const [answers, setAnswers] = useState<Answers>({});
  const { transfers } = api.brain(brain.name);
  const found = useApi(["transfers.secrets", brain.name], () => transfers.secrets(), {
    enabled: way === "push",
  });
  const crossing = useApi(["transfers.evidence", brain.name], () => transfers.evidence());
  const secrets = found.data?.items ?? [];
  const isUnanswered = !keep && secrets.some(({ id }) => !answers[id]);
  const parted = keep ? [] : (crossing.data?.items ?? []);
  const options = { remote, keep, to: to.trim() || undefined, breakEvidence: parted.length > 0 };
  const move = useAction(
    () =>
      way === "pull"
        ? api.brains.pull(brain.name, options)
        : api.brains.push(brain.name, {
            ...options,
            ...choicesOf(answers),
            secrets: keep ? "redact" : undefined,
            personal: personal || brain.owner ? true : undefined,
          }),
    {
      inlineError: true,
      success: ({ name, kept }) => (kept ? t.copiedTo(name) : t.moved(name)),
      onSuccess: () => navigate("/brains", { replace: true }),
    },
  );
  return (
    <Dialog
      title={way === "pull" ? t.pull : t.push(remote)}
      description={!keep && (way === "pull" ? t.pullBody : t.pushBody)}
      submitLabel={keep ? t.copy : t.move}
      submitDisabled={found.isLoading || crossing.isLoading || isUnanswered}
      busy={move.isPending}
      error={move.error}
      onSubmit={() => move.mutate()}
      onClose={onClose}
    >
      <TextField label={t.newName} hint={t.newNameHint} value={to} onChange={setTo} />
      {way === "push" && !brain.owner && (
        <Checkbox
          label={t.personalThere}
          hint={t.personalThereHint}
          checked={personal}
          onChange={setPersonal}
        />
      )}
      <Checkbox label={t.keepSource} checked={keep} onChange={setKeep} disabled={!mayRemove} />
      <CrossingEvidence items={parted} />
      <SecretChoices secrets={secrets} answers={answers} onChange={setAnswers} moves={!keep} />
    </Dialog>
  );
}

/** Where a brain lives. With no server, there is nothing to say. */
export function Place({ brain }: { brain: BrainInfo }) {
  const t = useMessages(messages);
  const remotes = useStatus().data?.remotes ?? [];
  const [remote, setRemote] = useState<string>();
  if (remotes.length === 0) return null;
  return (
    <Card className="brains-card">
      <h2>{t.place}</h2>
      <p className="row">
        {brain.remote ? <Server /> : <Laptop />}
        {brain.remote ? t.onServer(brain.remote) : t.thisDevice}
      </p>
      <div className="row wrap">
        {remotes
          .filter(({ name }) => name === (brain.remote ?? name))
          .map(({ name, reachable }) => (
            <Button key={name} disabled={!reachable} onClick={() => setRemote(name)}>
              {brain.remote ? t.pull : t.push(name)}
            </Button>
          ))}
      </div>
      {remote && (
        <RelocateDialog brain={brain} remote={remote} onClose={() => setRemote(undefined)} />
      )}
    </Card>
  );
}
