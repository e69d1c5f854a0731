import { type SyntheticEvent, useState } from "react";
import { chunkBounds, chunkStrategies } from "../../../src/text/chunks/chunking.js";
import { api, useAction, useApi } from "../../api.js";
import { useMessages } from "../../i18n/index.js";
import { Button, confirm, ErrorState, Section, Select, TextField } from "../../ui/index.js";
import { ChunkPreview } from "./chunk-preview.js";
import { messages } from "./messages.js";

type Field = "strategy" | "size" | "overlap";

export function Chunking() {
  const t = useMessages(messages);
  const settings = useApi(["config.list"], () => api.config.list());
  const [edits, setEdits] = useState<Partial<Record<Field, string>>>({});
  const stored = (field: Field) =>
    settings.data?.items.find(({ key }) => key === `chunking.${field}`)?.value ?? "";
  const current = (field: Field) => edits[field] ?? stored(field);
  const edit = (field: Field) => (value: string) => setEdits({ ...edits, [field]: value });
  const changed = (["strategy", "size", "overlap"] as const).filter(
    (field) => current(field) !== stored(field),
  );
  async function write() {
    const values = changed.map((field) => [`chunking.${field}`, current(field)]);
    await api.config.update(Object.fromEntries(values));
  }
  const save = useAction(write, { success: t.saved });
  async function submit(event: SyntheticEvent) {
    event.preventDefault();
    if (await confirm({ title: t.saveTitle, body: t.saveText, action: t.save }))
      save.mutate(undefined, { onSuccess: () => setEdits({}) });
  }
  const number = (field: "size" | "overlap", label: string) => (
    <TextField
      label={label}
      type="number"
      required
      min={chunkBounds[field].least}
      max={field === "overlap" ? Number(current("size")) - 1 : chunkBounds[field].most}
      value={current(field)}
      onChange={edit(field)}
    />
  );
  const options = {
    strategy: chunkStrategies.find((one) => one === current("strategy")),
    size: current("size") === "" ? undefined : Number(current("size")),
    overlap: current("overlap") === "" ? undefined : Number(current("overlap")),
  };
  return (
    <Section title={t.chunking} description={t.chunkingLead}>
      {settings.error && <ErrorState error={settings.error} />}
      <form className="indexes-chunking" onSubmit={submit}>
        <Select
          label={t.strategy}
          value={current("strategy")}
          onChange={edit("strategy")}
          options={chunkStrategies.map((value) => ({ value, label: t[value] }))}
        />
        {number("size", t.chunkSize)}
        {number("overlap", t.overlap)}
        <Button
          type="submit"
          variant="primary"
          disabled={changed.length === 0}
          busy={save.isPending}
        >
          {t.save}
        </Button>
      </form>
      <ChunkPreview options={options} />
    </Section>
  );
}
