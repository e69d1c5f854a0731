import type { Command } from "commander";
import { fraction, invalid, parseJson, repeated } from "./values.js";

export interface RecordOptions {
  tag?: string[];
  link?: string[];
  entity?: string[];
  relationship?: string[];
}

export function withEvidenceOptions(command: Command): Command {
  return command
    .option("--evidence <ref>", "a ref or URL that backs it (repeatable)", repeated)
    .option("--quote <text>", "the words of the evidence that back it");
}

/** The options that memories and facts share. */
export function withRecordOptions(command: Command): Command {
  return withEvidenceOptions(command)
    .option("--title <title>", "a title (default: the start of the text)")
    .option("--scope <scope>", "personal or work")
    .option("--category <a/b>", "the folder to keep it in")
    .option("--tag <tag>", "a tag (repeatable)", repeated)
    .option("--subject <ref>", "who or what it is about, such as person:kai")
    .option("--confidence <0..1>", "how sure it is", fraction)
    .option("--link <ref>", "a related record or source (repeatable)", repeated)
    .option("--entity <entity>", "NAME[:TYPE[:DESCRIPTION]], or JSON (repeatable)", repeated)
    .option(
      "--relationship <relationship>",
      "SOURCE:TYPE:TARGET[:DESCRIPTION], or JSON (repeatable)",
      repeated,
    );
}

export function withMemoryOptions(command: Command): Command {
  return withRecordOptions(command)
    .option("--kind <kind>", "observation, preference, summary or digest")
    .option("--observed <date>", "when it was observed");
}

/** The options under the names that the SDK gives them. */
export function recordFields({ tag, link, entity, relationship, ...rest }: RecordOptions): object {
  return {
    ...rest,
    ...(tag && { tags: tag }),
    ...(link && { links: link }),
    ...(entity && { entities: entity.flatMap(readEntity) }),
    ...(relationship && { relationships: relationship.flatMap(readRelationship) }),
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
