import * as z from "zod";
import { memoryInput } from "../../content/records/record-input.js";
import { statuses } from "../../core/items/item.js";
import { isId } from "../../core/items/refs.js";
import { lineField, parseInput, refField, textField } from "../../core/workspace/input.js";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";
import { parseStoredDate } from "../../text/dates/dates.js";

export const FORMAT = "acervo-agent";
export const VERSION = 1;

const date = lineField()
  .refine((text) => parseStoredDate(text) !== undefined, { error: "is not a date" })
  .transform((text) => new Date(parseStoredDate(text) ?? 0).toISOString());

const optionalRef = refField.optional();

const citation = z.object({
  ref: refField,
  quote: z.string().max(limits.quoteLength).optional(),
  fingerprint: lineField().optional(),
  root: optionalRef,
});

const decision = z.object({
  status: z.enum(statuses),
  by: lineField(limits.titleLength),
  at: date,
  reason: z.string().max(limits.quoteLength).optional(),
});

const envelope = {
  id: z.string().toLowerCase().refine(isId),
  text: textField(limits.recordBytes).min(1),
  author: lineField(limits.titleLength),
  created: date,
  project: optionalRef,
  package: optionalRef,
  forBrain: lineField().optional(),
  run: optionalRef,
  outside: z.boolean().optional(),
  evidence: z.array(citation).max(limits.listLength).default([]),
  decisions: z.array(decision).default([]),
};

const { pin: _, quote: __, ...memoryFields } = memoryInput.shape;

export const memoryEntry = z.object({
  ...memoryFields,
  ...envelope,
  status: z.enum(["confirmed", "stale", "superseded"]),
  confidence: z.coerce.number().min(0).max(1).optional(),
  observed: date.optional(),
  expires: date.optional(),
  supersededBy: optionalRef,
});

export const lessonEntry = z.object({
  ...envelope,
  status: z.enum(["active", "retired"]),
  strength: z.coerce.number().int().min(1).default(1),
});

const exportFile = z.object({
  agent: lineField(),
  projects: z.array(z.object({ path: refField, remote: optionalRef })).default([]),
  memories: z.array(z.unknown()),
  lessons: z.array(z.unknown()),
});

const notAnExport = (cause: string) =>
  new AcervoError("invalid_input", `This is not an agent's export: ${cause}.`, {
    step: "command",
    subject: "agents export",
    advice: "Nothing was changed. Give the file of an agent's export.",
  });

/** Its entries are checked one by one, so that a bad one does not keep the others out. */
export function readExport(text: string) {
  let data: { format?: unknown; version?: unknown } | null;
  try {
    data = JSON.parse(text, (_key, value) => value ?? undefined);
  } catch {
    // The parser's own message quotes the text, which may hold a secret.
    throw notAnExport("it is not valid JSON");
  }
  if (data?.format !== FORMAT) throw notAnExport(`its \`format\` is not "${FORMAT}"`);
  if (Number(data.version) === VERSION) return parseInput(exportFile, data);
  throw new AcervoError(
    "invalid_input",
    `The export is not of version ${VERSION}, which is the one that this release reads.`,
    "Upgrade Acervo to a newer release. Nothing was changed.",
  );
}
