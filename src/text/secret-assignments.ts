import { allMatches } from "./all-matches.js";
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
const CALL = /^[A-Za-z_][\w.]*[([][\w.]*$/;
const SECRET_VARIABLE = /^[a-z_$]*(?:pass|pwd|secret|token|key|auth)[a-z_$]*$/i;

const expressions = [
  /^[!&*@(+-]{0,3}[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)#?[A-Za-z_$][\w$]*)*[([<](?:[\w.]*(?:$|[()[\]>,])|[{/])/,
  /^(?:[a-z\d_]+\.)?_?[A-Z][A-Za-z\d]*P(?:rivate|ublic)Key$/,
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
  for (const match of allMatches(text, NAME_END)) {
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
  const kind = isQuery && name === "key" ? "doubtful" : kindOfName(qualifier + name);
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
    if (!isQuotedSecret(quoted, assignment)) return undefined;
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

function isQuotedSecret(value: string, { name, kind, form }: Assignment): boolean {
  // A constant that spells its own name, such as NEW_PASSWORD = "newPassword".
  const letters = (text: string) => text.replace(/[\W_]/g, "").toLowerCase();
  if (letters(value) === letters(name.slice(name.lastIndexOf(".") + 1))) return false;
  if (kind !== "credential") return isSecretValue(value, kind);
  if (form === "sentence") return isSecretValue(value, "doubtful");
  return isSecretValue(value, form === "variable" ? "password" : kind);
}

/** Without quotes, a value may as well be code or the next word of a sentence. */
function isBareSecret(value: string, after: string, assignment: Assignment): boolean {
  const { name, kind, form } = assignment;
  if (!isSecretValue(value, kind) || /^[A-Z]+_[A-Z_]+=/.test(value)) return false;
  switch (form) {
    case "query":
      return name !== "key" || /^\w{20,}$/.test(value);
    case "flag":
      return !value.startsWith("-") && !(/^[a-z]+$/i.test(value) && /^ [a-z]/.test(after));
    case "variable":
      return !(CALL.test(value) && /^["')\]]/.test(after));
    default:
      if (isCode(value, after)) return false;
      return isUnlikeAWord(value, kind) || isWholeSetting(after, assignment);
  }
}

function isCode(value: string, after: string): boolean {
  if (expressions.some((pattern) => pattern.test(value))) return true;
  if (!SECRET_VARIABLE.test(value)) return false;
  return /[_$A-Z]|^pass(?:word)?$/.test(value) || /^(?:[,;)]| ?[}|?=])/.test(after);
}

function isUnlikeAWord(value: string, kind: NameKind): boolean {
  const isMeasure = /^\d+-[a-z]+$/.test(value);
  if (looksRandom(value) && !isMeasure) return true;
  return kind === "password" && /^\d{4,}$|[^*_][!@#$%^&*+][\w!@#$%^&+]/.test(value);
}

/** Whether a plain word is all of a setting's value, as in YAML, a header or a connection string. */
function isWholeSetting(after: string, { name, form, startsLine }: Assignment): boolean {
  if (form === "sentence" || name.startsWith("this.")) return false;
  if (form === "tight") return !/^[,)]/.test(after);
  return /^x-/i.test(name) || (startsLine && /^(?:[ \t]*(?:\r?\n|$)| +#)/.test(after));
}
