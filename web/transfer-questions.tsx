import { useState } from "react";
import type { ExportOptions } from "../src/index.js";
import { api, useAction } from "./api.js";
import { saveFile } from "./download.js";
import { defineMessages, plural, useMessages } from "./i18n/index.js";
import { Callout, Dialog, Segmented } from "./ui/index.js";

type Transfers = typeof api.transfers;
export type Secret = Awaited<ReturnType<Transfers["secrets"]>>["items"][number];
export type Crossing = Awaited<ReturnType<Transfers["evidence"]>>["items"][number];

const EVIDENCE_SHOWN = 10;
const CONTEXT_SHOWN = 200;

const messages = defineMessages({
  en: {
    title: "Keep or redact before exporting",
    download: "Download zip",
    inCopy: "These may be secrets. What you redact is left out of the copy, and stays here.",
    forGood: "These may be secrets. Choose for each. What you redact is gone for good.",
    keep: "Keep",
    redact: "Redact",
    key: "It is a key, and cannot be kept.",
    crossing: (count: number) =>
      plural(
        count,
        "After the move, # citation will no longer open. A copy would leave it as it is.",
        "After the move, # citations will no longer open. A copy would leave them as they are.",
      ),
  },
  es: {
    title: "Conservar u ocultar antes de exportar",
    download: "Descargar zip",
    inCopy: "Pueden ser secretos. Lo que ocultes queda fuera de la copia, y sigue aquí.",
    forGood: "Pueden ser secretos. Elige en cada caso. Lo que ocultes se pierde para siempre.",
    keep: "Conservar",
    redact: "Ocultar",
    key: "Es una clave, y no se puede conservar.",
    crossing: (count) =>
      plural(
        count,
        "Tras moverlo, # cita dejará de abrirse. Una copia la dejaría como está.",
        "Tras moverlo, # citas dejarán de abrirse. Una copia las dejaría como están.",
      ),
  },
});

/** By a secret's id. A copy redacts one that has no answer, and a move waits for it. */
export type Answers = Record<string, string>;

export function choicesOf(answers: Answers) {
  const ids = (answer: string) => Object.keys(answers).filter((id) => answers[id] === answer);
  return { keepSecrets: ids("keep"), redactSecrets: ids("redact") };
}

interface ChoiceProps {
  secrets: Secret[];
  answers: Answers;
  onChange: (answers: Answers) => void;
  /** Whether the source is removed. */
  moves?: boolean;
}

export function SecretChoices({ secrets, answers, onChange, moves }: ChoiceProps) {
  const t = useMessages(messages);
  if (secrets.length === 0) return null;
  const options = (["keep", "redact"] as const).map((value) => ({ value, label: t[value] }));
  return (
    <div className="stack">
      <Callout tone="warning">{moves ? t.forGood : t.inCopy}</Callout>
      {secrets.map(({ id, value, guess, context, places }) => (
        <div key={id} className="stack tight">
          <div className="mono small prewrap">{context.slice(0, CONTEXT_SHOWN)}</div>
          <div className="muted small">{`${guess ? "" : `${t.key} `}${places[0]?.path}`}</div>
          <div className="row">
            <Segmented<string>
              label={value.slice(0, CONTEXT_SHOWN)}
              options={guess ? options : options.slice(1)}
              value={answers[id] ?? (moves ? "" : "redact")}
              onChange={(answer) => onChange({ ...answers, [id]: answer })}
            />
          </div>
        </div>
      ))}
    </div>
  );
}

export function CrossingEvidence({ items }: { items: Crossing[] }) {
  const t = useMessages(messages);
  if (items.length === 0) return null;
  const records = [...new Map(items.map((item) => [item.ref, item])).values()];
  return (
    <Callout tone="warning">
      {t.crossing(items.length)}
      <ul>
        {records.slice(0, EVIDENCE_SHOWN).map(({ ref, title, brain }) => (
          <li key={ref}>{`${title} (${brain})`}</li>
        ))}
      </ul>
    </Callout>
  );
}

/** Downloads the zip of one brain, or of all. Render `dialog`, in which it asks about secrets. */
export function useExport() {
  const t = useMessages(messages);
  const [asked, setAsked] = useState<{ brain: string | undefined; secrets: Secret[] }>();
  const [answers, setAnswers] = useState<Answers>({});
  // The zip is fetched first, so that a refusal can be shown.
  const save = useAction(
    async (options: Omit<ExportOptions, "force"> & { brain: string | undefined }) =>
      saveFile(await api.download(options), `${options.brain ?? "acervo"}.zip`),
    { onSuccess: () => setAsked(undefined) },
  );
  const look = useAction(
    (brain: string | undefined) => (brain ? api.brain(brain) : api).transfers.secrets(),
    {
      onSuccess({ items }, brain) {
        setAnswers({});
        if (items.length === 0) save.mutate({ brain });
        else setAsked({ brain, secrets: items });
      },
    },
  );
  const dialog = asked && (
    <Dialog
      title={t.title}
      submitLabel={t.download}
      busy={save.isPending}
      onSubmit={() => save.mutate({ brain: asked.brain, secrets: "redact", ...choicesOf(answers) })}
      onClose={() => setAsked(undefined)}
    >
      <SecretChoices secrets={asked.secrets} answers={answers} onChange={setAnswers} />
    </Dialog>
  );
  return { start: look.mutate, isPending: look.isPending || save.isPending, dialog };
}
