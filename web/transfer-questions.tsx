import { useState } from "react";
import type { ExportOptions } from "../src/index.js";
import { api, useAction } from "./api.js";
import { saveFile } from "./download.js";
import { defineMessages, plural, useMessages } from "./i18n/index.js";
import { Callout, Checkbox, Dialog } from "./ui/index.js";

type Transfers = typeof api.transfers;
export type Secret = Awaited<ReturnType<Transfers["secrets"]>>["items"][number];
export type Crossing = Awaited<ReturnType<Transfers["evidence"]>>["items"][number];

const EVIDENCE_SHOWN = 10;

const messages = defineMessages({
  en: {
    title: "Keep or redact before exporting",
    download: "Download zip",
    inCopy: "These may be secrets. What you do not keep is redacted in the copy, and stays here.",
    forGood: "These may be secrets. What you do not keep is redacted, and is then gone for good.",
    keep: (value: string) => `Keep ${value}`,
    key: "It is a key, and is always redacted.",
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
    inCopy: "Pueden ser secretos. Lo que no conserves se oculta en la copia, y sigue aquí.",
    forGood: "Pueden ser secretos. Lo que no conserves se oculta, y se pierde para siempre.",
    keep: (value) => `Conservar ${value}`,
    key: "Es una clave, y siempre se oculta.",
    crossing: (count) =>
      plural(
        count,
        "Tras moverlo, # cita dejará de abrirse. Una copia la dejaría como está.",
        "Tras moverlo, # citas dejarán de abrirse. Una copia las dejaría como están.",
      ),
  },
});

/** Only what was shown is answered for, so that a later secret is never redacted unseen. */
export const choicesOf = (secrets: Secret[], kept: string[]) => ({
  keepSecrets: kept,
  redactSecrets: secrets.map(({ id }) => id).filter((id) => !kept.includes(id)),
});

interface ChoiceProps {
  secrets: Secret[];
  kept: string[];
  onChange: (kept: string[]) => void;
  /** Whether the source is removed. */
  moves?: boolean;
}

export function SecretChoices({ secrets, kept, onChange, moves }: ChoiceProps) {
  const t = useMessages(messages);
  if (secrets.length === 0) return null;
  return (
    <div className="stack">
      <Callout tone="warning">{moves ? t.forGood : t.inCopy}</Callout>
      {secrets.map(({ id, value, guess, context, places }) => (
        <Checkbox
          key={id}
          label={t.keep(value.slice(0, 60))}
          hint={`${guess ? context : t.key} (${places[0]?.path})`}
          disabled={!guess}
          checked={kept.includes(id)}
          onChange={(on) => onChange(on ? [...kept, id] : kept.filter((one) => one !== id))}
        />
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
  const [kept, setKept] = useState<string[]>([]);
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
        setKept([]);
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
      onSubmit={() => save.mutate({ brain: asked.brain, secrets: "redact", keepSecrets: kept })}
      onClose={() => setAsked(undefined)}
    >
      <SecretChoices secrets={asked.secrets} kept={kept} onChange={setKept} />
    </Dialog>
  );
  return { start: look.mutate, isPending: look.isPending || save.isPending, dialog };
}
