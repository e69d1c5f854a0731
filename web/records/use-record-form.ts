import { factKinds, memoryKinds, scopes } from "../../src/core/items/item.js";
import { hasOwnTitle } from "../../src/core/items/titles.js";
import type { Item, MemoryChanges } from "../../src/index.js";
import { dayOf } from "../../src/text/dates/time-zone.js";
import { useUnsent } from "../ui/index.js";

/** A list on one line, where an entry that holds a comma is in quotes. */
export const lineOf = (list: string[]) =>
  list.map((one) => (one.includes(",") ? `"${one}"` : one)).join(", ");
export const listOf = (line: string) =>
  [...line.matchAll(/\s*"([^"]*,[^"]*)"|[^,]+/g)].flatMap(
    ([part, quoted]) => quoted ?? (part.trim() || []),
  );

/** As in JSON, 5 is a number and "5" is text. Anything else is text as it stands. */
const TYPED = /^(-?(0|[1-9]\d{0,14})(\.\d+)?|true|false|"[^"\\]*")$/;
const typedValue = (text: string): string | number | boolean =>
  TYPED.test(text) ? JSON.parse(text) : text;
const shownValue = (value: string | number | boolean) =>
  typeof value === "string" && typedValue(value) !== value ? `"${value}"` : String(value);

const day = (at: string | undefined) => (at ? dayOf(at, undefined) : "");

/** A record's fields as they are typed. */
function valuesOf(item: Partial<Item> = {}) {
  const { title = "", text = "", expires } = item;
  return {
    text,
    title: text && hasOwnTitle({ title, text }) ? title : "",
    category: item.category ?? "",
    tags: lineOf(item.tags ?? []),
    kind: item.kind ?? "",
    scope: item.scope ?? "",
    subject: item.subject ?? "",
    project: item.project?.replace(/^project:/, "") ?? "",
    date: day(item.observed ?? item.occurred),
    expires: day(expires),
    confidence: item.confidence === undefined ? "" : String(Math.round(item.confidence * 100)),
    metadata: Object.entries(item.metadata ?? {}).map(([key, value]) => ({
      key,
      value: shownValue(value),
    })),
    links: item.links ?? [],
    evidence: (item.evidence ?? []).map(({ ref, quote = "" }) => ({ ref, quote })),
    entities: (item.entities ?? []).map(({ name, type = "", aliases = [], description = "" }) => ({
      name,
      type,
      aliases: lineOf(aliases),
      description,
    })),
    relationships: (item.relationships ?? []).map((one) => ({
      ...one,
      description: one.description ?? "",
    })),
  };
}

export type Values = ReturnType<typeof valuesOf>;

const given = (text: string) => text.trim() || undefined;

/** The same as a call takes them. */
function inputOf(values: Values) {
  const { text, category, metadata, confidence } = values;
  return {
    text,
    category,
    title: given(values.title),
    tags: listOf(values.tags),
    scope: scopes.find((scope) => scope === values.scope),
    subject: given(values.subject),
    expires: given(values.expires),
    confidence: given(confidence) === undefined ? undefined : Number(confidence) / 100,
    metadata:
      metadata.length > 0
        ? Object.fromEntries(metadata.map(({ key, value }) => [key, typedValue(value)]))
        : undefined,
    links: values.links.map((link) => (link.includes(":") ? link : `[[${link}]]`)),
    evidence: values.evidence.map(({ ref, quote }) => ({ ref, quote: given(quote) })),
    entities: values.entities.map(({ name, type, aliases, description }) => ({
      name,
      type: given(type),
      aliases: given(aliases) === undefined ? undefined : listOf(aliases),
      description: given(description),
    })),
    relationships: values.relationships.map((one) => ({
      ...one,
      description: given(one.description),
    })),
  };
}

const memoryOf = (values: Values) => ({
  ...inputOf(values),
  kind: memoryKinds.find((kind) => kind === values.kind),
  observed: given(values.date),
});

/** The state of `RecordFields`, which starts from a record as it was when its dialog first opened. */
export function useRecordForm(name: string, from?: Partial<Item>) {
  const [state, setState, forget] = useUnsent(name, { opened: from, values: valuesOf(from) });
  const { opened, values } = state;
  return {
    values,
    forget,
    set: (some: Partial<Values>) => setState({ opened, values: { ...values, ...some } }),
    asMemory: () => memoryOf(values),
    asFact: () => ({
      ...inputOf(values),
      type: factKinds.find((kind) => kind === values.kind) ?? "fact",
      project: given(values.project),
      occurred: given(values.date),
    }),
    /** Only what the person changed, with what that replaces as it was read. */
    asEdit(): MemoryChanges {
      const before: Record<string, unknown> = memoryOf(valuesOf(opened));
      const changed = Object.entries(memoryOf(values)).filter(
        ([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]),
      );
      const isChanged = (key: string) => changed.some(([name]) => name === key);
      const lists = (["category", "tags", "entities", "relationships"] as const).filter(isChanged);
      const base = Object.fromEntries(lists.map((key) => [key, opened?.[key] ?? []]));
      return {
        text: values.text,
        ...Object.fromEntries(changed.map(([key, value]) => [key, value ?? null])),
        base: { title: opened?.title, text: opened?.text, ...base },
      };
    },
    base: { title: opened?.title, text: opened?.text },
  };
}

export type RecordForm = ReturnType<typeof useRecordForm>;
