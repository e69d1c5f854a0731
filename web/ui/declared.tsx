import { X } from "lucide-react";
import { useState } from "react";
import { hasOwnTitle } from "../../src/core/items/titles.js";
import type { Item } from "../../src/index.js";
import { defineMessages, useMessages } from "../i18n/index.js";
import { IconButton } from "./button.js";
import { TextField } from "./fields.js";

// What a memory or fact declares beside its text: a title, entities and relationships.

const messages = defineMessages({
  en: {
    title: "Title",
    titleHint: "Agents read it first. Leave it empty to use the opening words.",
    entities: "Entities",
    relationships: "Relationships",
    ends: { source: "From", type: "Relation", target: "To" },
    description: "Description",
    alias: (name: string) => `also ${name}`,
    remove: (name: string) => `Remove ${name}`,
  },
  es: {
    title: "Título",
    titleHint: "Es lo primero que leen los agentes. Déjalo vacío para usar las primeras palabras.",
    entities: "Entidades",
    relationships: "Relaciones",
    ends: { source: "De", type: "Relación", target: "A" },
    description: "Descripción",
    alias: (name) => `también ${name}`,
    remove: (name) => `Quitar ${name}`,
  },
});

type Entity = NonNullable<Item["entities"]>[number];
type Relationship = NonNullable<Item["relationships"]>[number];

const ENDS = ["source", "type", "target"] as const;

const described = (name: string, description: string | undefined) =>
  description ? `${name}: ${description}` : name;

const relationshipText = ({ source, type, target, description }: Relationship) =>
  described(`${source} → ${type} → ${target}`, description);

function useEntityText() {
  const t = useMessages(messages);
  return ({ name, type, aliases = [], description }: Entity) => {
    const others = [type, ...aliases.map(t.alias)].filter(Boolean).join(", ");
    return described(others ? `${name} (${others})` : name, description);
  };
}

/** Rows for `Details`, with all that a record adds to the graph. */
export function useDeclaredRows({ entities = [], relationships = [] }: Item) {
  const t = useMessages(messages);
  const entityText = useEntityText();
  const list = (texts: string[]) =>
    texts.length > 0 && <span className="prewrap">{texts.join("\n")}</span>;
  return [
    [t.entities, list(entities.map(entityText))],
    [t.relationships, list(relationships.map(relationshipText))],
  ] satisfies [string, unknown][];
}

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** The state of `DeclaredFields`, which starts from a record as it was when its dialog opened. */
export function useDeclared(from: Item | undefined) {
  const [first] = useState({
    title: from && hasOwnTitle(from) ? from.title : "",
    entities: from?.entities ?? [],
    relationships: from?.relationships ?? [],
  });
  const [values, setValues] = useState(first);
  const { title, entities, relationships } = values;
  const lists = {
    ...(!isSame(entities, first.entities) && { entities }),
    ...(!isSame(relationships, first.relationships) && { relationships }),
  };
  return {
    values,
    set: (some: Partial<typeof first>) => setValues({ ...values, ...some }),
    /** For an edit: only what the person changed. */
    changes: { ...lists, ...(title !== first.title && { title: title.trim() || null }) },
    /** For its `base`: the lists that those changes replace, as they were read. */
    base: {
      ...(lists.entities && { entities: first.entities }),
      ...(lists.relationships && { relationships: first.relationships }),
    },
  };
}

export function DeclaredFields({ values, set }: ReturnType<typeof useDeclared>) {
  const t = useMessages(messages);
  const entityText = useEntityText();
  const { title, entities, relationships } = values;
  const change = (at: number, some: Partial<Relationship>) =>
    set({ relationships: relationships.map((one, n) => (n === at ? { ...one, ...some } : one)) });
  return (
    <>
      <TextField
        label={t.title}
        hint={t.titleHint}
        value={title}
        onChange={(typed) => set({ title: typed })}
      />
      {entities.length > 0 && <span className="field-label">{t.entities}</span>}
      {entities.map((entity) => (
        <div key={entityText(entity)} className="row between">
          <span>{entityText(entity)}</span>
          <IconButton
            icon={X}
            size="small"
            label={t.remove(entity.name)}
            onClick={() => set({ entities: entities.filter((other) => other !== entity) })}
          />
        </div>
      ))}
      {relationships.length > 0 && <span className="field-label">{t.relationships}</span>}
      {relationships.map((one, at) => (
        <div key={at} className="stack tight">
          <div className="row">
            {ENDS.map((end) => (
              <div key={end} className="grow">
                <TextField
                  hideLabel
                  required
                  label={t.ends[end]}
                  value={one[end]}
                  onChange={(typed) => change(at, { [end]: typed })}
                />
              </div>
            ))}
            <IconButton
              icon={X}
              size="small"
              label={t.remove(relationshipText(one))}
              onClick={() => set({ relationships: relationships.filter((other) => other !== one) })}
            />
          </div>
          <TextField
            hideLabel
            label={t.description}
            placeholder={t.description}
            value={one.description ?? ""}
            onChange={(typed) => change(at, { description: typed || undefined })}
          />
        </div>
      ))}
    </>
  );
}
