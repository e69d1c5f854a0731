import type { ReactNode } from "react";
import type { Item } from "../../src/index.js";
import { useFormat, useMessages, useWords } from "../i18n/index.js";
import { Card, Details, RefLink } from "../ui/index.js";
import { messages } from "./messages.js";

const asText = (value: unknown) =>
  typeof value === "string" ? value : JSON.stringify(value, undefined, 2);
const described = (name: string, description: string | undefined) =>
  description ? `${name}: ${description}` : name;
const lines = (texts: string[]) =>
  texts.length > 0 && <span className="prewrap">{texts.join("\n")}</span>;
const linked = (refs: (string | undefined)[]) =>
  refs.some(Boolean) && (
    <span className="row wrap">
      {refs.map(
        (ref) =>
          ref &&
          (ref.includes(":") ? <RefLink key={ref} to={ref} /> : <span key={ref}>{ref}</span>),
      )}
    </span>
  );

/** All that an action would pass on, since that is what is approved. */
function Payload({ item: { type, payload } }: { item: Item }) {
  const t = useMessages(messages);
  if ((type !== "action" && type !== "task") || payload === undefined || payload === null)
    return null;
  const isMap = typeof payload === "object" && !Array.isArray(payload);
  const entries: [string, unknown][] = isMap ? Object.entries(payload) : [[t.details, payload]];
  return (
    <Card className="prewrap">
      <Details rows={entries.map(([name, value]) => [name, asText(value)])} />
    </Card>
  );
}

/** Every field that an item has beside its text and its evidence, and then the `more` rows. */
export function RecordDetails({ item, more = [] }: { item: Item; more?: [string, ReactNode][] }) {
  const t = useMessages(messages);
  const words = useWords();
  const format = useFormat();
  const { type, kind, scope, confidence, expires, entities = [], relationships = [] } = item;
  const date = item.occurred ?? item.observed;
  const named = entities.map(({ name, type, aliases = [], description }) => {
    const others = [type, ...aliases.map(t.alias)].filter(Boolean).join(", ");
    return described(others ? `${name} (${others})` : name, description);
  });
  const related = relationships.map(({ source, type, target, description }) =>
    described(`${source} → ${type} → ${target}`, description),
  );
  const values = Object.entries(item.metadata ?? {}).map(([key, value]) => `${key}: ${value}`);
  return (
    <>
      <Details
        rows={[
          [t.kind, type !== "proposal" && kind && words.kind(kind)],
          [t.date, date && format.date(date)],
          [t.expires, expires && format.dateTime(expires)],
          [t.scope, scope && words.scope[scope]],
          [t.subject, linked([item.subject])],
          [t.project, item.project?.replace(/^project:/, "")],
          [t.package, item.package],
          [t.category, item.category],
          [t.tags, item.tags.join(", ")],
          [t.entities, lines(named)],
          [t.relationships, lines(related)],
          [t.links, linked(item.links)],
          [t.metadata, lines(values)],
          [t.confidence, confidence !== undefined && format.percent(confidence)],
          [t.provider, item.provider],
          [t.account, item.account],
          [t.target, type !== "proposal" && linked([item.target])],
          ...more,
        ]}
      />
      <Payload item={item} />
    </>
  );
}
