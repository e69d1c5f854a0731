import {
  isSecretValue,
  isVariable,
  kindOfName,
  looksRandom,
  type NameKind,
  type Span,
} from "./secret-values.js";

// Finds the end of a likely name, and the separator after it. The name's start is read backwards.
const NAME_END =
  /((?:pass|pwd|secret|token|key|credential|auth|contraseña)[\w-]{0,20})(?:[\\"'`\]*]{0,3}[ \t]{0,40}(?:: ?(?:str|string) ?(?==))?(:=|=>|=(?!=)|:(?!:))(?:\*\*(?= ))?[ \t]{0,40}|( (?:is|was):? | {1,4}))/gi;
const QUOTED = /(\\?["'`])((?:(?!\1)(?:[^\\\n]|\\.)){0,4000})\1/y;
const BARE = /(?:[^\s"'`&;,\\]|[&;,](?![\s"']|[\w.-]{1,40}[=:]|$)|\\(?![nrt"])){1,200}/y;
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

const expressions = [
  /^[!&*@(+-]{0,3}[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)#?[A-Za-z_$][\w$]*)*[([<]/,
  /^[!&*@]{0,2}[A-Za-z_$][A-Za-z_$]{0,30}\d{0,2}(?:(?:\??\.|::|->)#?[A-Za-z_$]{1,40}\d{0,2})+!?$/,
  /^(?:[(/!]|(?:Uint|Int)\d+Array|[uif](?:8|16|32|64)$)/,
];

interface Assignment {
  name: string;
  kind: NameKind;
  form: "variable" | "flag" | "query" | "tight" | "spaced" | "colon" | "sentence";
  startsLine: boolean;
}

/** Secrets that are known by the name they are given: `API_KEY=…`, `"password": "…"`, `--token …`. */
export function findAssignedSecrets(text: string): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const match of text.matchAll(NAME_END)) {
    const assignment = match.index < done ? undefined : readAssignment(text, match);
    const span = assignment && findValue(text, match.index + match[0].length, assignment);
    if (!span) continue;
    spans.push(span);
    done = span[1];
  }
  return spans;
}

function readAssignment(text: string, match: RegExpExecArray): Assignment | undefined {
  const [whole, nameEnd = "", operator, gap] = match;
  let start = match.index;
  while (start > match.index - 60 && /[\w.-]/.test(text.charAt(start - 1))) start--;
  const name = text.slice(start, match.index) + nameEnd;
  const isFlag = name.startsWith("--");
  if (gap?.trim() === "" && !isFlag) return undefined;

  const before = text.slice(Math.max(0, start - 40), start);
  const isQuery = operator === "=" && /[?&]$/.test(before);
  const qualifier = /\b(?:api|secret|access|private|client) $/i.exec(before)?.[0] ?? "";
  const isSigning = isQuery && name === "key";
  const kind = isSigning ? "doubtful" : kindOfName(qualifier + name);
  if (!kind) return undefined;

  let form: Assignment["form"] = "spaced";
  if (isFlag) form = "flag";
  else if (gap) form = "sentence";
  else if (isQuery) form = "query";
  else if (operator === ":") form = "colon";
  else if (whole === `${nameEnd}=`) form = isVariable(name) ? "variable" : "tight";
  const startsLine = /(?:^|\n)[ \t*"-]*$/.test(before.slice(0, before.length - qualifier.length));
  return { name, kind, form, startsLine };
}

function findValue(text: string, start: number, assignment: Assignment): Span | undefined {
  QUOTED.lastIndex = start;
  const [, quote, quoted] = QUOTED.exec(text) ?? [];
  if (quote !== undefined && quoted !== undefined) {
    const isProse = assignment.form === "sentence" && assignment.kind !== "password";
    if (!isSecretValue(quoted, isProse ? "doubtful" : assignment.kind)) return undefined;
    return [start + quote.length, start + quote.length + quoted.length];
  }
  // A quote that never closes was cut short, or is very long.
  const from = /["']/.test(text.charAt(start)) ? start + 1 : start;
  BARE.lastIndex = from;
  if (!BARE.test(text)) return undefined;
  let end = BARE.lastIndex;
  const value = text.slice(from, withoutPunctuation(text, from, end));
  const after = text.slice(from + value.length, from + value.length + 40);
  if (after.startsWith("...") || !isBareSecret(value, after, assignment)) return undefined;
  while (BARE.test(text)) end = BARE.lastIndex;
  return [from, withoutPunctuation(text, from, end)];
}

function withoutPunctuation(text: string, start: number, end: number): number {
  let kept = end;
  while (kept > start && ".,;:)]}>".includes(text.charAt(kept - 1))) kept--;
  return kept;
}

/** Without quotes, a value may as well be code or the next word of a sentence. */
function isBareSecret(value: string, after: string, assignment: Assignment): boolean {
  const { name, kind, form, startsLine } = assignment;
  if (!isSecretValue(value, kind)) return false;
  if (form === "query") return name !== "key" || /^[A-Za-z\d_]{20,}$/.test(value);
  if (form === "flag")
    return (
      !value.startsWith("-") &&
      (!/^ [a-z]/.test(after) || /\d/.test(value) || !IDENTIFIER.test(value))
    );
  if (form === "variable")
    return !/^[a-z_][\w.]*(?:\($|\[$|\(\w*$)/i.test(value) || !/^["')]/.test(after);
  if (expressions.some((pattern) => pattern.test(value))) return false;

  const endsInCode = /^(?:[,;)]| ?[}|?=])/.test(after);
  const namesSecret = /^[a-z_$]*(?:pass|pwd|secret|token|key|auth)[a-z_$]*$/i.test(value);
  if (namesSecret) return false;
  if (
    endsInCode &&
    /^[A-Za-z_$]+(?:\d|32|64|256)?[A-Za-z_$]*$/.test(value) &&
    !startsLine &&
    form === "spaced"
  )
    return false;
  const hasSymbol = kind === "password" && /^[^\s*_]+[!@#$%^&*+][\w!@#$%^&*+]/.test(value);
  const isNumber = kind === "password" && /^\d{4,}$/.test(value);
  const isCount = /^\d+-[a-z]+$/.test(value);
  if ((looksRandom(value) && !isCount) || hasSymbol || isNumber) return true;
  if (form === "tight") return !/^[,)]/.test(after) && !name.includes("this.");
  return form !== "sentence" && startsLine && /^(?:[ \t]*(?:\r?\n|$)| +#)/.test(after);
}
