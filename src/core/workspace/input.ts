import * as z from "zod";
import { AcervoError } from "../../errors.js";
import { limits } from "../../limits.js";

type Issue = z.core.$ZodRawIssue;

const shown = (value: unknown) => JSON.stringify(value)?.slice(0, 60) ?? String(value);

const units: Record<string, string> = { string: " characters", array: " entries" };

function describe(issue: Issue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined ? "is required" : `must be of type ${issue.expected}`;
    case "invalid_value":
      return `must be one of ${issue.values.join(", ")}${issue.input === undefined ? "" : `, not ${shown(issue.input)}`}`;
    case "too_big":
      return `is over the limit of ${issue.maximum.toLocaleString("en")}${units[issue.origin] ?? ""}`;
    case "too_small":
      return issue.origin in units ? "must not be empty" : `must be at least ${issue.minimum}`;
    case "unrecognized_keys":
      return `has no field called ${issue.keys.map(shown).join(" or ")}`;
    default:
      return "is not valid";
  }
}

const NAME_BRAIN =
  'Leave it out. A call that works in one brain gets it from `acervo.brain("NAME")` in the SDK, or `?brain=NAME` over HTTP.';

const isStrayBrain = (issue: z.core.$ZodIssue) =>
  issue.code === "unrecognized_keys" && issue.path.length === 0 && issue.keys.includes("brain");

export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  raw: unknown,
): z.output<Schema> {
  // Compiling a parser pays off only over many more calls than a command makes.
  const result = schema.safeParse(raw, { error: describe, jitless: true });
  if (result.success) return result.data;
  const causes = result.error.issues.slice(0, 3).map(({ path, message }) => {
    return `${path.length > 0 ? `\`${path.join(".")}\`` : "The input"} ${message}.`;
  });
  const step = result.error.issues.some(isStrayBrain) ? NAME_BRAIN : "Correct that and try again.";
  throw new AcervoError("invalid_input", causes.join(" "), `${step} Nothing was changed.`);
}

/** What can be stored and read back the same: well-formed, with LF line ends and no NUL. */
function storable(text: string): string {
  return text
    .replace(/\p{Cs}/gu, "\uFFFD")
    .replace(/\r\n?/g, "\n")
    .replaceAll("\0", "");
}

/** Text of many lines, at most `maxBytes` long in UTF-8. */
export const textField = (maxBytes: number) =>
  z
    .string()
    .refine((text) => Buffer.byteLength(text) <= maxBytes, {
      error: `is over the limit of ${maxBytes / 1e6} MB`,
      abort: true,
    })
    .overwrite((text) => storable(text).replace(/^\n+/, "").trimEnd());

/** Text on one line, which must not be empty. */
export const lineField = (maxLength: number = limits.nameLength) =>
  z
    .string()
    .max(maxLength, { abort: true })
    .overwrite((text) =>
      storable(text)
        .replace(/[\n\t]+/g, " ")
        .trim(),
    )
    .min(1);

export const refField = lineField(limits.refLength);

/** A date as the caller typed it. Features read it with `requirePeriod`. */
export const dateField = z.preprocess(
  (value) =>
    value instanceof Date && !Number.isNaN(value.getTime()) ? value.toISOString() : value,
  lineField(),
) as z.ZodType<string, string | Date>;

/** Some MCP clients send a list as JSON in a string, or send its only entry bare. */
function asList(value: unknown): unknown {
  if (typeof value === "string" && /^\s*(\[\s*["{\]]|\{)/.test(value)) {
    try {
      return [JSON.parse(value)].flat();
    } catch {
      return [value];
    }
  }
  return Array.isArray(value) || value === undefined ? value : [value];
}

export const listField = <Entry extends z.ZodType>(entry: Entry) =>
  z.preprocess(asList, z.array(entry).max(limits.listLength)) as unknown as z.ZodType<
    z.output<Entry>[],
    z.input<Entry>[] | z.input<Entry>
  >;

/** An empty list is refused: taking it for "all" would open every brain to a caller who has none. */
export const brainsField = listField(lineField()).refine(
  (names) => names.length > 0,
  "must name a brain, or be left out",
);

export const tagsField = listField(lineField().overwrite((tag) => tag.replace(/^#(?=.)/, "")));

export const refInput = z.strictObject({ ref: refField });
