import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useMessages, useWords } from "../i18n/index.js";
import { Button, IconButton, TextField, Title } from "../ui/index.js";
import { messages } from "./messages.js";
import { RefPicker } from "./ref-picker.js";
import type { RecordForm } from "./use-record-form.js";

interface RowsProps<Row> {
  label: string;
  rows: Row[];
  onChange(rows: Row[]): void;
  nameOf(row: Row): string;
  /** `field` is an input for one of the row's texts. */
  children(
    row: Row,
    field: (key: keyof Row, label: string, required?: boolean) => ReactNode,
  ): ReactNode;
}

function Rows<Row>({ label, rows, onChange, nameOf, children }: RowsProps<Row>) {
  const t = useMessages(messages);
  if (rows.length === 0) return null;
  return (
    <>
      <span className="field-label">{label}</span>
      {rows.map((row, at) => (
        <div key={at} className="row record-row">
          <div className="grow record-cells">
            {children(row, (key, name, required) => (
              <TextField
                hideLabel
                required={required}
                label={name}
                placeholder={name}
                value={String(row[key])}
                onChange={(typed) => onChange(rows.with(at, { ...row, [key]: typed }))}
              />
            ))}
          </div>
          <IconButton
            icon={X}
            size="small"
            label={t.remove(nameOf(row))}
            onClick={() => onChange(rows.toSpliced(at, 1))}
          />
        </div>
      ))}
    </>
  );
}

const Add = ({ label, onClick }: { label: string; onClick(): void }) => (
  <Button size="small" icon={Plus} onClick={onClick}>
    {label}
  </Button>
);

export function GraphFields({ form: { values, set } }: { form: RecordForm }) {
  const t = useMessages(messages);
  const { entities, relationships } = values;
  const entity = { name: "", type: "", aliases: "", description: "" };
  const relationship = { source: "", type: "", target: "", description: "" };
  return (
    <>
      <Rows
        label={t.entities}
        rows={entities}
        nameOf={({ name }) => name}
        onChange={(rows) => set({ entities: rows })}
      >
        {(_, field) => (
          <>
            {field("name", t.entity.name, true)}
            {field("type", t.entity.type)}
            {field("aliases", t.entity.aliases)}
            {field("description", t.description)}
          </>
        )}
      </Rows>
      <Rows
        label={t.relationships}
        rows={relationships}
        nameOf={({ source, type, target }) => `${source} → ${type} → ${target}`}
        onChange={(rows) => set({ relationships: rows })}
      >
        {(_, field) => (
          <>
            {field("source", t.ends.source, true)}
            {field("type", t.ends.type, true)}
            {field("target", t.ends.target, true)}
            {field("description", t.description)}
          </>
        )}
      </Rows>
      <div className="row wrap">
        <Add label={t.addEntity} onClick={() => set({ entities: [...entities, entity] })} />
        <Add
          label={t.addRelationship}
          onClick={() => set({ relationships: [...relationships, relationship] })}
        />
      </div>
    </>
  );
}

export function SourceFields({ form: { values, set } }: { form: RecordForm }) {
  const t = useMessages(messages);
  const words = useWords();
  const { evidence, links, metadata } = values;
  return (
    <>
      <Rows
        label={words.evidence}
        rows={evidence}
        nameOf={({ quote }) => quote}
        onChange={(rows) => set({ evidence: rows })}
      >
        {({ ref }, field) => (
          <>
            <span className="record-wide">
              <Title of={ref} />
            </span>
            {field("quote", t.quote)}
          </>
        )}
      </Rows>
      <RefPicker
        label={t.addEvidence}
        onPick={(ref) => set({ evidence: [...evidence, { ref, quote: "" }] })}
      />
      <Rows
        label={t.links}
        rows={links}
        nameOf={() => ""}
        onChange={(rows) => set({ links: rows })}
      >
        {(ref) => <Title of={ref} />}
      </Rows>
      <RefPicker label={t.addLink} onPick={(ref) => set({ links: [...links, ref] })} />
      <Rows
        label={t.metadata}
        rows={metadata}
        nameOf={({ key }) => key}
        onChange={(rows) => set({ metadata: rows })}
      >
        {(_, field) => (
          <>
            {field("key", t.key, true)}
            {field("value", t.value)}
          </>
        )}
      </Rows>
      <div className="row">
        <Add
          label={t.addValue}
          onClick={() => set({ metadata: [...metadata, { key: "", value: "" }] })}
        />
      </div>
    </>
  );
}
