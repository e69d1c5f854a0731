import type { Fields } from "../formats/front-matter-fields.js";
import type { Entity, Reading, Relationship, Step } from "./item.js";

export const readEntities = (record: Fields, key: string): Entity[] =>
  record.maps(key, "name").flatMap((fields) => {
    const [name, type, description] = fields.texts("name", "type", "description");
    const aliases = fields.list("aliases");
    if (!name) return [];
    return { name, type, description, aliases: aliases.length > 0 ? aliases : undefined };
  });

export const readRelationships = (record: Fields, key: string): Relationship[] =>
  record.maps(key, "source").flatMap((fields) => {
    const [source, target, type, description] = fields.texts(
      "source",
      "target",
      "type",
      "description",
    );
    if (source && target && type)
      return { source, target, type, description, weight: fields.number("weight") };
    fields.problems.push("A relationship needs a source, a target and a type.");
    return [];
  });

export const readSteps = (run: Fields, key: string, created: string): Step[] =>
  run.maps(key, "summary").map((fields, index) => ({
    number: fields.number("number") ?? index + 1,
    at: fields.date("at") ?? created,
    tool: fields.text("tool"),
    summary: fields.text("summary") ?? "",
    failed: fields.flag("failed"),
    error: fields.text("error"),
    saved: fields.list("saved"),
  }));

export const readReading = (run: Fields, key: string): Reading | undefined =>
  run.maps(key, "transcript").map((fields) => ({
    transcript: fields.text("transcript") ?? "",
    bytes: fields.number("bytes") ?? 0,
    prompts: fields.number("prompts") ?? 0,
  }))[0];

/** The payload is kept as JSON text, since YAML that people edit does not keep types apart. */
export function readPayload(fields: Fields, key: string): unknown {
  const text = fields.text(key);
  if (text === undefined) return fields.raw(key);
  try {
    return JSON.parse(text);
  } catch {
    fields.problems.push("`payload` is not valid JSON.");
    return text;
  }
}
