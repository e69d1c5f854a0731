import type { Command } from "commander";
import type { Shape } from "../../calls/sdk/schemas.js";
import { type Wording, withFields } from "./field-options.js";
import { invalid, parseJson } from "./values.js";

export interface RecordOptions {
  entities?: string[];
  relationships?: string[];
}

export const recordWording = {
  evidence: "<ref> a ref or URL that backs it (repeatable)",
  quote: "<text> the words of the evidence that back it",
  title: "a title (default: the start of the text)",
  scope: "personal or work",
  category: "<a/b> the folder to keep it in",
  tags: "a tag (repeatable)",
  subject: "<ref> who or what it is about, such as person:kai",
  confidence: "<0..1> how sure it is",
  links: "<ref> a related record or source (repeatable)",
  entities: "NAME[:TYPE[:DESCRIPTION]], or JSON (repeatable)",
  relationships: "SOURCE:TYPE:TARGET[:DESCRIPTION], or JSON (repeatable)",
};

export const memoryWording = {
  ...recordWording,
  kind: "observation, preference, summary or digest",
  observed: "<date> when it was observed",
  pin: "pin it",
};

/** The options of a record, whose text is an argument. */
export const withRecordOptions = (command: Command, { text: _, ...shape }: Shape, own: Wording) =>
  withFields(command, shape, { ...own, ...recordWording });

export function recordFields({ entities, relationships, ...rest }: RecordOptions): object {
  return {
    ...rest,
    ...(entities && { entities: entities.flatMap(readEntity) }),
    ...(relationships && { relationships: relationships.flatMap(readRelationship) }),
  };
}

const isJson = (value: string) => /^\s*(\{|\[\s*[{\]"])/.test(value);

/** Splits at colons. The last part keeps any further ones, and an empty part is left out. */
function parts(value: string, count: number): (string | undefined)[] {
  const all = value.split(":");
  const kept = [...all.slice(0, count - 1), all.slice(count - 1).join(":")];
  return kept.map((part) => part.trim() || undefined);
}

function readEntity(value: string): unknown {
  if (isJson(value)) return parseJson(value, "--entity");
  const [name, type, description] = parts(value, 3);
  return { name, type, description };
}

export function readRelationship(value: string): unknown {
  if (isJson(value)) return parseJson(value, "--relationship");
  const [source, type, target, description] = parts(value, 4);
  if (source && type && target) return { source, type, target, description };
  throw invalid(
    `--relationship "${value}" lacks a source, a type or a target.`,
    'Write it as SOURCE:TYPE:TARGET, such as "Acme:CHOSE:Postgres".',
  );
}
