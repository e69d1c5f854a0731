import * as z from "zod";
import { factKinds, memoryKinds } from "../../core/items/item.js";
import { inputsOf, ownFields } from "../../core/items/own-fields.js";
import {
  lineField,
  listField,
  refField,
  tagsField,
  textField,
} from "../../core/workspace/input.js";
import { limits } from "../../limits.js";
import { baseField } from "../notes/edit-base.js";

const statement = textField(limits.recordBytes).min(1);
const quote = z.string().max(limits.quoteLength).trim().min(1);
const description = lineField(limits.titleLength).optional();

export const reasonField = z.string().max(limits.quoteLength).trim().optional();

const entity = z.strictObject({
  name: lineField(),
  type: lineField().optional(),
  description,
  aliases: listField(lineField()).optional(),
});

const relationship = z.strictObject({
  source: lineField(),
  target: lineField(),
  type: lineField(),
  description,
  weight: z.number().min(0).optional(),
});

const cited = z.strictObject({ ref: refField, quote: quote.optional() });

/** A bare string stands for an object that has it under `key`. */
const orJust = <Shape extends z.ZodType>(key: string, shape: Shape) =>
  z.preprocess(
    (value) => (typeof value === "string" ? { [key]: value } : value),
    shape,
  ) as unknown as z.ZodType<z.output<Shape>, z.input<Shape> | string>;

const evidenceFields = {
  evidence: listField(orJust("ref", cited)).optional(),
  /** Words from the evidence, which must really be in it. */
  quote: quote.optional(),
};

const claimFields = {
  text: statement,
  title: lineField(limits.titleLength).optional(),
  category: z.string().max(limits.refLength).optional(),
  tags: tagsField.optional(),
  links: listField(refField).optional(),
  entities: listField(orJust("name", entity)).optional(),
  relationships: listField(relationship).optional(),
  ...evidenceFields,
};

const relating = {
  supersedes: refField.optional(),
  repeats: refField.describe("<ref> the record that this says again in other words").optional(),
};

const memoryFields = inputsOf(ownFields.memory);

export const memoryInput = z.strictObject({
  ...claimFields,
  ...memoryFields,
  kind: z.enum(memoryKinds).optional(),
  pin: z.boolean().optional(),
  ...relating,
});

export const factInput = z.strictObject({
  ...claimFields,
  type: z.enum(factKinds),
  ...inputsOf(ownFields.fact),
  ...relating,
});

const nullable = <Shape extends Record<string, z.ZodType>>(shape: Shape) =>
  Object.fromEntries(Object.entries(shape).map(([key, field]) => [key, field.nullable()])) as {
    [Key in keyof Shape]: z.ZodNullable<Shape[Key]>;
  };

/** Lists replace the old ones, and null clears a field. */
export const memoryChanges = z.strictObject({
  ...claimFields,
  text: statement.optional(),
  title: claimFields.title.nullable(),
  kind: memoryInput.shape.kind,
  ...nullable(memoryFields),
  /** Fields as they were read. The edit is a conflict if any of them has changed since. */
  base: baseField
    .extend({
      category: z.string(),
      tags: z.array(z.string()),
      entities: z.array(z.unknown()),
      relationships: z.array(z.unknown()),
    })
    .partial()
    .optional(),
});

export const actionInput = z.strictObject({
  kind: lineField(),
  reason: statement,
  ...inputsOf(ownFields.action),
  payload: z.unknown().optional(),
  ...evidenceFields,
});

export type MemoryInput = z.input<typeof memoryInput>;
export type MemoryChanges = z.input<typeof memoryChanges>;
export type FactInput = z.input<typeof factInput>;
export type ActionInput = z.input<typeof actionInput>;
export type EvidenceInput = Pick<z.output<typeof memoryInput>, "evidence" | "quote">;
