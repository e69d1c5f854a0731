import { Document, visit } from "yaml";

const ODD_CHARACTERS = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

// Each is something that a YAML 1.1 or 1.2 reader would not hand back as the same text.
const needsQuotes = [
  /^(?![\p{L}\p{N}/(_])/u,
  /^(?:y|n|yes|no|on|off|true|false|null|e[-+]?\d+|_[\d_.]*)$/i,
  /^\d[\d_.,:+\- etz]*$|^0[box][\da-f_]+$/i,
  /:\s|\s#|[\s:]$|[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u,
];

/** YAML with each scalar on one line and no final newline. The flow style is one line in all. */
export function writeYaml(value: unknown, style: "block" | "flow" = "block"): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value !== "string") return;
      const text = node.value;
      const breaksFlow = style === "flow" && /[,[\]{}:?]/.test(text);
      if (breaksFlow || needsQuotes.some((rule) => rule.test(text))) node.type = "QUOTE_DOUBLE";
    },
  });
  const yaml = document.toString({
    collectionStyle: style === "flow" ? "flow" : "any",
    doubleQuotedAsJSON: true,
    flowCollectionPadding: false,
    lineWidth: 0,
  });
  // JSON's quoting leaves these bare, and YAML readers refuse them or take them for line ends.
  const escaped = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return yaml.slice(0, -1).replace(ODD_CHARACTERS, escaped);
}

/** Whether a field with this value is left out of front matter. */
export function isAbsent(value: unknown): boolean {
  return value === undefined || value === null || (Array.isArray(value) && value.length === 0);
}

/** What reading `value` back would give: scalars as text, and no nulls. */
export function asRead(value: unknown): unknown {
  if (value === undefined || value === null) return undefined;
  if (value instanceof Date) return value.toISOString();
  if (Array.isArray(value)) return value.map(asRead).filter((item) => item !== undefined);
  if (typeof value === "number") return writeYaml(value);
  if (typeof value !== "object") return String(value);
  const entries = Object.entries(value).map(([key, item]) => [key, asRead(item)]);
  return Object.fromEntries(
    entries.filter(([key, item]) => item !== undefined && key !== "__proto__"),
  );
}
