import * as z from "zod";
import type { Fields } from "../formats/front-matter-fields.js";
import { dateField, lineField, refField } from "../workspace/input.js";
import { factKinds, memoryKinds, scopes } from "./item.js";
import { metadataField, readMetadata } from "./metadata.js";
import {
  readEntities,
  readPayload,
  readReading,
  readRelationships,
  readSteps,
} from "./nested-fields.js";

// The fields that each type of item has beyond those of all. From this table come the type of the
// item, its reading from front matter, and the inputs of the calls that add and edit it.

export interface OwnField<Value = unknown> {
  read(fields: Fields, key: string, created: string): Value;
  /** Set if a caller gives it under this name, and may leave it out. */
  input?: z.ZodType;
  /** What the given text must first be resolved to. */
  resolve?: "json" | "date" | "expiry" | "label" | "project";
}

const field = <Value>(read: OwnField<Value | undefined>["read"]) => ({ read });

const text = field((fields, key) => fields.text(key));
const date = field((fields, key) => fields.date(key));
const fraction = field((fields, key) => fields.number(key, 1));
const mark = field((fields, key) => fields.flag(key) || undefined);

const kind = <Kind extends string>(kinds: readonly Kind[], usual: NoInfer<Kind>) => ({
  read: (fields: Fields, key: string) => fields.choice(key, kinds) ?? usual,
});

const givenLine = { ...text, input: lineField() };
const givenLabel = { ...text, input: refField, resolve: "label" } as const;
const givenDate = { ...date, input: dateField, resolve: "date" } as const;

const topic = {
  scope: { ...field((fields, key) => fields.choice(key, scopes)), input: z.enum(scopes) },
  subject: givenLabel,
};

/** The part of a monorepo that it was learned in, by its path from the repository's root. */
const place = { package: text };

/** What memories and facts share. */
const claim = {
  ...place,
  confidence: { ...fraction, input: z.number().min(0).max(1) },
  entities: field(readEntities),
  relationships: field(readRelationships),
  /** After this it is out of force, whatever its status. */
  expires: {
    ...date,
    input: dateField.describe("a date, or a span such as 30d, after which it is out of force"),
    resolve: "expiry" as const,
  },
  /** The caller's own values, which a search or a list can ask for. */
  metadata: { ...field(readMetadata), input: metadataField, resolve: "json" as const },
  /** What its author said that it repeats. */
  repeats: text,
  /** What a person said that it does not replace. */
  beside: text,
  supersedes: text,
  supersededBy: text,
  /** When what supersedes it began to hold, or will. */
  until: date,
  /** Set on a replacement until its date comes. It is not in force before then. */
  startsAt: date,
};

const work = {
  kind: text,
  provider: givenLine,
  account: givenLine,
  /** What it is about. */
  target: givenLabel,
  payload: field(readPayload),
};

export const ownFields = {
  memory: {
    kind: kind(memoryKinds, "observation"),
    ...topic,
    project: text,
    observed: givenDate,
    pinned: field((fields, key) => fields.flag(key)),
    ...claim,
  },
  fact: {
    kind: kind(factKinds, "fact"),
    ...topic,
    project: { ...givenLabel, resolve: "project" as const },
    occurred: givenDate,
    ...claim,
  },
  // Approving an action makes a task, and each names the other.
  action: { ...work, task: text },
  task: { ...work, action: text },
  proposal: { kind: text, target: text, confidence: fraction, payload: work.payload },
  lesson: {
    ...place,
    /** How many times it has been learned. */
    strength: field((fields, key) => Math.max(1, Math.floor(fields.number(key) ?? 1))),
  },
  run: {
    /** The client's id for the chat that it is. */
    chat: text,
    /** Set once its agent has been asked to save what it found. No caller is shown it. */
    nudged: mark,
    /** How far capture has read its transcript. No caller is shown it. */
    reading: field(readReading),
    steps: field(readSteps),
  },
} satisfies Record<string, Record<string, OwnField>>;

/** What a memory, lesson or run also has in an agent's store. */
export const storeFields = {
  project: text,
  /** The brain that the agent was opened on. It is read there alone. */
  forBrain: text,
  /** The run that it came from. */
  run: text,
  /** Set on a run that read web pages or fetched files, and on what was saved from it. */
  outside: mark,
};

/** The own fields that a caller can give a memory or a fact. */
export const givenKeys = Object.keys(
  inputsOf({ ...ownFields.memory, ...ownFields.fact }),
) as (keyof Inputs<typeof ownFields.memory & typeof ownFields.fact>)[];

export const ownKeys = [storeFields, ...Object.values(ownFields)].flatMap(Object.keys);

type Table = Record<string, OwnField>;
type Read<T extends Table> = { [Key in keyof T]: ReturnType<T[Key]["read"]> };
export type Values<T extends Table> = Partial<Read<T>> & {
  [Key in keyof T as undefined extends Read<T>[Key] ? never : Key]: Read<T>[Key];
};

export function readFields<T extends Table>(table: T, fields: Fields, created: string) {
  const values: Record<string, unknown> = {};
  for (const key in table) values[key] = table[key]?.read(fields, key, created);
  return values as Values<T>;
}

type Inputs<T> = {
  [Key in keyof T as T[Key] extends { input: z.ZodType } ? Key : never]: T[Key] extends {
    input: infer Input extends z.ZodType;
  }
    ? z.ZodOptional<Input>
    : never;
};

/** The part of an input's schema that a table of fields or of filters declares. */
export function inputsOf<T extends Record<string, object & { input?: z.ZodType }>>(table: T) {
  const given = Object.entries(table).flatMap(([key, { input }]) =>
    input ? [[key, input.optional()]] : [],
  );
  return Object.fromEntries(given) as Inputs<T>;
}
