import { factKinds, memoryKinds, scopes } from "../../src/core/items/item.js";
import { useMessages, useWords } from "../i18n/index.js";
import { Select, TextField } from "../ui/index.js";
import { GraphFields, SourceFields } from "./list-fields.js";
import { messages } from "./messages.js";
import type { RecordForm, Values } from "./use-record-form.js";

type TextKey = Exclude<
  { [Key in keyof Values]: Values[Key] extends string ? Key : never }[keyof Values],
  "text"
>;

/** All that a memory or a fact has beside its text. */
export function RecordFields({ form, type }: { form: RecordForm; type: "memory" | "fact" }) {
  const t = useMessages(messages);
  const words = useWords();
  const bound = (key: TextKey) => ({
    label: t[key],
    value: form.values[key],
    onChange: (value: string) => form.set({ [key]: value }),
  });
  const kinds = type === "fact" ? factKinds : memoryKinds;
  const kindAndDate = (
    <>
      <Select
        {...bound("kind")}
        options={kinds.map((value) => ({ value, label: words.kind(value) }))}
      />
      <TextField type="date" {...bound("date")} />
    </>
  );
  const scopeOptions = scopes.map((value) => ({ value, label: words.scope[value] }));
  return (
    <>
      {type === "fact" && <div className="record-pairs">{kindAndDate}</div>}
      <div className="record-pairs">
        <TextField {...bound("category")} />
        <TextField hint={t.tagsHint} {...bound("tags")} />
      </div>
      <TextField hint={t.titleHint} {...bound("title")} />
      <GraphFields form={form} />
      <details className="record-more">
        <summary>{t.more}</summary>
        <div className="stack">
          <div className="record-pairs">
            {type === "memory" && kindAndDate}
            <TextField {...bound("subject")} />
            {type === "fact" && <TextField {...bound("project")} />}
            <Select
              {...bound("scope")}
              options={[{ value: "", label: t.noScope }, ...scopeOptions]}
            />
            <TextField type="date" {...bound("expires")} />
            <TextField
              type="number"
              min={0}
              max={100}
              hint={t.confidenceHint}
              {...bound("confidence")}
            />
          </div>
          <SourceFields form={form} />
        </div>
      </details>
    </>
  );
}
