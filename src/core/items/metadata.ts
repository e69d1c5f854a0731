import * as z from "zod";
import { limits } from "../../limits.js";
import { digest } from "../../text/digest.js";
import type { Fields } from "../formats/front-matter-fields.js";
import { readPayload } from "./nested-fields.js";

/** A caller's own values on a record. */
export type Metadata = Record<string, string | number | boolean>;

const values = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

export const metadataField = values
  .refine((given) => Object.keys(given).length <= limits.listLength, {
    error: `is over the limit of ${limits.listLength} entries`,
  })
  .describe("<key=value> values of your own, which filter exactly");

/** It is kept as JSON text, so that 7 and "7" stay apart. A map that is written by hand has texts. */
export function readMetadata(fields: Fields, key: string): Metadata | undefined {
  const written = readPayload(fields, key);
  const { data } = values.safeParse(written);
  if (written !== undefined && !data) fields.problems.push("`metadata` is not a flat object.");
  return data && Object.keys(data).length > 0 ? data : undefined;
}

/** One for each of its values, by which the index finds it. */
export const metadataLabels = (metadata: Metadata = {}) =>
  Object.entries(metadata).map((entry) => digest(JSON.stringify(entry)));

export const holdsAll = (held: Metadata = {}, wanted: Metadata = {}) =>
  Object.entries(wanted).every(([key, value]) => held[key] === value);
