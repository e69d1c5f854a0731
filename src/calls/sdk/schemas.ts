import * as z from "zod";

// What the doors make their options and tools from. Importing it loads no feature.

export { listFilters } from "../../core/items/filters.js";
export { factKinds, memoryKinds } from "../../core/items/item.js";
export { inputsOf } from "../../core/items/own-fields.js";
export { searchInput } from "../../search/search-input.js";

export type Shape = Record<string, z.core.$ZodType>;

/** A field's JSON Schema, without its bounds. */
export type Field = {
  type: "string" | "number" | "integer" | "boolean" | "array" | "object";
  description?: string;
  enum?: string[];
  items?: Field;
  properties?: Record<string, Field>;
  required?: string[];
};

/** `z.toJSONSchema` is too slow to run whenever a command starts. */
export function fieldOf(schema: z.core.$ZodType): Field {
  const description = z.globalRegistry.get(schema)?.description;
  return { ...typeOf(schema), ...(description && { description }) };
}

function typeOf(schema: z.core.$ZodType): Field {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if ("innerType" in def) return fieldOf(def.innerType);
  if (def.type === "pipe") return fieldOf(def.out);
  if (def.type === "array") return { type: "array", items: fieldOf(def.element) };
  if (def.type === "enum") return { type: "string", enum: Object.keys(def.entries) };
  if (def.type === "number") return { type: "format" in def ? "integer" : "number" };
  return { type: def.type === "string" || def.type === "boolean" ? def.type : "object" };
}
