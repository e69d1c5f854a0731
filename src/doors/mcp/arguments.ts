import type * as z from "zod";
import { isObject } from "../../calls/row.js";
import { type Field, fieldOf, type Shape } from "../../calls/sdk/schemas.js";
import { AcervoError } from "../../errors.js";
import { quoted } from "./frame.js";

interface Values {
  string: string;
  number: number;
  integer: number;
  boolean: boolean;
  array: unknown[];
  object: object;
}

/** Only a field's type is checked here: the SDK's schemas check the rest. */
export type Fields = Record<string, Field>;

export type Arguments<F extends Fields, Needed extends keyof F> = {
  [Name in keyof F]?: Values[F[Name]["type"]];
} & { [Name in Needed]: Values[F[Name]["type"]] };

const described = (description?: string) => (description === undefined ? {} : { description });

/** Makers of fields. */
export const field = {
  text: (about?: string) => ({ type: "string" as const, ...described(about) }),
  integer: (about?: string) => ({ type: "integer" as const, ...described(about) }),
  choice: (values: readonly string[], about?: string) => ({
    ...field.text(about),
    enum: [...values],
  }),
  list: (about?: string, items: Field = { type: "string" }) => ({
    type: "array" as const,
    items,
    ...described(about),
  }),
};

type Typed<Value> = {
  type: Value extends string
    ? "string"
    : Value extends number
      ? "number"
      : Value extends unknown[]
        ? "array"
        : "boolean" | "object";
};

/**
 * An argument for each field of a call's input. `wording` orders and describes them, and a whole
 * field there takes the place of the schema's, or is the tool's own.
 */
export function fieldsOf<S extends Shape, Wording extends Record<string, string | Field>>(
  shape: S,
  wording: Wording,
) {
  const fields = Object.keys({ ...wording, ...shape }).map((name) => {
    const worded = wording[name];
    if (typeof worded === "object") return [name, worded];
    return [name, { ...fieldOf(shape[name] as Shape[string]), ...described(worded || undefined) }];
  });
  return Object.fromEntries(fields) as {
    [Name in keyof S]: Typed<NonNullable<z.output<S[Name]>>>;
  } & {
    [Name in Exclude<keyof Wording, keyof S>]: Extract<Wording[Name], Field>;
  };
}

/** Models fill in the optional fields that they have no use for with null or "". */
const isAbsent = (value: unknown) => value === null || value === undefined || value === "";

/** The value that a string spells in JSON, or else the string. */
function unpacked(value: unknown): unknown {
  if (typeof value !== "string") return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

const asText = (value: unknown) => (typeof value === "number" ? String(value) : value);

function asList(value: unknown): unknown[] {
  const parsed = unpacked(value);
  const list = Array.isArray(parsed) ? parsed : [isObject(parsed) ? parsed : value];
  return list.filter((entry) => !isAbsent(entry)).map(asEntry);
}

function asEntry(entry: unknown): unknown {
  if (!isObject(entry)) return asText(entry);
  return Object.fromEntries(Object.entries(entry).filter(([, value]) => !isAbsent(value)));
}

type Reader = [what: string, read: (value: unknown) => unknown, fits: (value: unknown) => boolean];

const readers: Record<keyof Values, Reader> = {
  string: ["text", asText, (value) => typeof value === "string"],
  number: ["a number", unpacked, Number.isFinite],
  integer: ["a whole number", unpacked, Number.isInteger],
  boolean: ["true or false", unpacked, (value) => typeof value === "boolean"],
  array: ["a list", asList, Array.isArray],
  object: ["a JSON object", unpacked, isObject],
};

export const invalid = (cause: string, hint = "Correct that and try again. Nothing was changed.") =>
  new AcervoError("invalid_input", cause, hint);

export function argumentsIn(given: unknown): Record<string, unknown> {
  const value = isAbsent(given) ? {} : unpacked(given);
  if (isObject(value)) return value;
  throw invalid("The arguments must be a JSON object.");
}

/** The field that a name means. A list answers to its singular too: `ref` for `refs`. */
function fieldNamed(fields: Fields, given: string): [string, Field] {
  const entries = Object.entries(fields);
  const found =
    entries.find(([name]) => name === given) ??
    entries.find(([name, { type }]) => type === "array" && name === `${given}s`);
  if (found) return found;
  throw invalid(
    `There is no argument called ${quoted(given)}.`,
    `This tool takes ${Object.keys(fields).join(", ") || "no arguments"}. Nothing was changed.`,
  );
}

/** Reads arguments as clients really send them: lists and numbers in strings, null for absent. */
export function readArguments<F extends Fields, Needed extends keyof F & string>(
  fields: F,
  required: readonly Needed[],
  given: Record<string, unknown>,
): Arguments<F, Needed> {
  const values: Record<string, unknown> = {};
  for (const [key, raw] of Object.entries(given)) {
    if (isAbsent(raw)) continue;
    const [name, { type }] = fieldNamed(fields, key);
    const [what, read, fits] = readers[type];
    const value = read(raw);
    if (!fits(value)) throw invalid(`\`${name}\` must be ${what}.`);
    if (Array.isArray(value) && value.length === 0) continue;
    if (name in values) throw invalid(`\`${name}\` is given twice, once in the singular.`);
    values[name] = value;
  }
  const missing = required.find((name) => !(name in values));
  if (missing) throw invalid(`\`${missing}\` is required.`);
  return values as Arguments<F, Needed>;
}
