import * as z from "zod";
import { limits } from "../../../limits.js";
import { jsonIn } from "../../../models/json-reply.js";
import { fold } from "../../../text/fold.js";
import { redact } from "../../../text/secrets/secrets.js";
import type { Part } from "./stored.js";

const DESCRIPTION_LENGTH = 500;
const REPORT_LENGTH = 4000;

const line = (text: string) =>
  redact(text.replaceAll("&lt;", "<"))
    .text.replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
const cut = (text: string, length: number) => text.slice(0, length).replace(/\p{Cs}/gu, "");
const label = (text: string) =>
  (cut(line(text), 60).match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("_").toUpperCase();

const name = z.string().transform(line).pipe(z.string().min(1).max(limits.nameLength));
const type = z.string().transform(label).catch("");
const description = z
  .string()
  .transform((text) => cut(line(text), DESCRIPTION_LENGTH))
  .catch("");
const entitySchema = z.preprocess(
  (given) => (typeof given === "string" ? { name: given } : given),
  z.object({ name, type, description }),
);
const relationshipSchema = z.object({ source: name, target: name, type, description });
const findingsSchema = z.object({
  entities: z.array(z.unknown()),
  relationships: z.array(z.unknown()).nullish(),
});

const spelling = (text: string) =>
  fold(text)
    .replace(/[\s*_`]+/g, " ")
    .replaceAll("’", "'")
    .trim();

/** A name in Latin letters must stand as whole words, though a plural will do. */
function holds(text: string, wanted: string): boolean {
  if (!/[\p{L}\p{N}]/u.test(wanted)) return false;
  const escaped = wanted.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const before = /^[a-z\d]/.test(wanted) ? "(?<![a-z\\d])" : "";
  const after = /[a-z]$/.test(wanted) ? "s?(?![a-z\\d])" : /\d$/.test(wanted) ? "(?!\\d)" : "";
  return new RegExp(before + escaped + after).test(text);
}

type Findings = Pick<Part, "entities" | "relationships"> & { discarded: number };

/** What a reply says that `text` bears out. Undefined if it is not the JSON that was asked for. */
export function readFindings(reply: string, text: string): Findings | undefined {
  const given = jsonIn(reply, findingsSchema);
  if (!given) return undefined;
  const source = spelling(text);
  const entities = new Map<string, Part["entities"][number]>();
  const relationships = new Map<string, Part["relationships"][number]>();
  const isNamed = (named: string) => holds(source, spelling(named));
  function entityFor(entity: Part["entities"][number]): string {
    const known = entities.get(spelling(entity.name)) ?? entity;
    entities.set(spelling(entity.name), known);
    return known.name;
  }
  const offered = given.relationships ?? [];
  let accepted = 0;
  for (const raw of given.entities.slice(0, limits.listLength)) {
    const { data } = entitySchema.safeParse(raw);
    if (!data || !isNamed(data.name)) continue;
    const { name, type, description } = data;
    entityFor({ name, ...(type && { type }), ...(description && { description }) });
    accepted++;
  }
  for (const raw of offered.slice(0, limits.listLength)) {
    const { data } = relationshipSchema.safeParse(raw);
    if (!data || !isNamed(data.source) || !isNamed(data.target)) continue;
    if (spelling(data.source) === spelling(data.target)) continue;
    const ends = {
      source: entityFor({ name: data.source }),
      target: entityFor({ name: data.target }),
      type: data.type || "RELATED_TO",
    };
    const { description } = data;
    relationships.set(JSON.stringify(ends), { ...ends, ...(description && { description }) });
    accepted++;
  }
  return {
    entities: [...entities.values()],
    relationships: [...relationships.values()],
    discarded: given.entities.length + offered.length - accepted,
  };
}

const words = (length: number) =>
  z
    .string()
    .transform((text) => cut(line(text), length))
    .pipe(z.string().min(1));
const reportSchema = z.object({ title: words(limits.nameLength), report: words(REPORT_LENGTH) });

export const readReport = (reply: string) => jsonIn(reply, reportSchema);
