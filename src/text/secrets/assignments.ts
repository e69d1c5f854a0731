import { readLiteral } from "./literal.js";
import { isVariable, kindOfName } from "./names.js";
import { type Assignment, type Name, type Reading, separators } from "./separators.js";
import { isSecretSetting, isSecretWord, isSurelyPassword, type Span } from "./values.js";

/** Secrets that are known by the name they are given: `API_KEY=…`, `"password": "…"`, `--token …`. */
export function findAssignedSecrets(text: string, nameEnds: Span[]): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const [index, end] of nameEnds) {
    const name = index < done ? undefined : readName(text, index, end);
    const span = name && findValue(text, end, name);
    if (!span) continue;
    spans.push(span);
    done = span[1];
  }
  return spans;
}

const QUALIFIER =
  /\b(?:api|secret|access|private|client|signing|encryption|auth|bot|refresh|webhook|wi-?fi|admin|root|db) $/i;
const AFTER_USER = /\b(?:user(?:name)?|login|usuario|email)\b[^\n]{0,50}\s{1,20}$|;$/i;

function readName(text: string, index: number, end: number): Name | undefined {
  let start = index;
  while (start > index - 60 && /[\w.-]/.test(text.charAt(start - 1))) start--;
  if (text[start - 1] === "\\" && start < index) start++;
  const name = text.slice(start, end);
  const before = text.slice(Math.max(0, start - 80), start);
  if (before.endsWith("etc/")) return undefined;
  const qualifier = QUALIFIER.exec(before.slice(-16))?.[0] ?? "";
  let kind = kindOfName(qualifier + name);
  if (/^[Kk]ey$/.test(name) && !/["']$/.test(before)) {
    kind ??= kindOfName(`${/(\w+) $/.exec(before.slice(-20))?.[1] ?? "a"}_key`);
  }
  let isShort = false;
  if (kind === "doubtful" && /^(?:pass|pwd?|clave|parola|mdp)$/i.test(name)) {
    isShort = !AFTER_USER.test(before);
    // A boarding pass, "palabra clave", or a test's result.
    const isCompound =
      /^(?:pass|clave|parola)$/i.test(name) && /(?<!\b(?:la|mi|my))(?<=[a-z]) $/i.test(before);
    if (isShort && (isCompound || /^P(?:ASS|ass)[: ]/.test(text.slice(start, end + 1))))
      return undefined;
    kind = "password";
  }
  if (!kind) return undefined;
  const isLabel = qualifier !== "" || /^[A-Z][a-z]+$/.test(name);
  const lead = before.slice(0, before.length - qualifier.length);
  return { text: name, kind, isLabel, isShort, before: lead };
}

function findValue(text: string, nameEnd: number, name: Name): Span | undefined {
  for (const [pattern, read] of separators) {
    pattern.lastIndex = nameEnd;
    const separator = pattern.exec(text)?.[0];
    const literal = separator && readLiteral(text, pattern.lastIndex);
    if (!separator || !literal) continue;
    const assignment = { ...literal, name, separator };
    if (isSecret(assignment, read(assignment))) return literal.span();
  }
  return undefined;
}

function isSecret(
  { name, separator, value, quoted, after }: Assignment,
  reading: Reading,
): boolean {
  if (!reading || repeatsItsName(value, name)) return false;
  // A connection string's settings are as literal as a shell's.
  const isShell =
    separator === "=" &&
    (isVariable(name.text) || name.text.startsWith("--") || name.before.endsWith(";"));
  if (!quoted && (isShell ? isShellCode : isCode)(value, after)) return false;
  // Under the bare name "key", a value such as "user:kai:1" is more often a cache key or a path.
  if (/^key$/i.test(name.text) && /^[a-z\d]+[-_.:][a-z]+[-_.:]/.test(value)) return false;
  if (reading === "nearby") return name.kind === "password" && isSurelyPassword(value);
  if (reading === "word" || name.isShort) return isSecretWord(value, name.kind);
  if (quoted && name.text === "secret" && /^\w+$/.test(value))
    return isSecretSetting(value, "credential");
  const mayBePhrase = quoted && isShell && name.kind === "credential";
  return isSecretSetting(value, mayBePhrase ? "password" : name.kind);
}

/** A constant such as NEW_PASSWORD = "newPassword" or ACCESS_TOKEN = "access". */
function repeatsItsName(value: string, { text, kind }: Name): boolean {
  const letters = (written: string) => written.replace(/[\W_]/g, "").toLowerCase();
  const [name, spelled] = [letters(text.slice(text.lastIndexOf(".") + 1)), letters(value)];
  return spelled !== "" && (kind === "password" ? name === spelled : name.includes(spelled));
}

const expressions = [
  // A call, an index or a generic type.
  /^[!&*@(+-]{0,3}[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)#?[A-Za-z_$][\w$]*)*[([<](?:[\w.$]*(?:$|[()[\]>,:])|[\w.]+[+-]\w+$|[{/&*-])/,
  // The name of a type or a constant.
  /^(?:[a-z\d_]+\.)?_?[A-Za-z][A-Za-z\d]*(?:Key|Token|Str|String|Type|Field|Credentials?)(?:\[\])?$/,
  // A property.
  /^[!&*@]{0,2}[A-Za-z_$][A-Za-z_$\d]{0,30}(?:(?:\??\.|::|->)#?[A-Za-z_$]{1,40}\d{0,2})+!?$/,
  /^(?:[([{]|\/(?![A-Za-z\d+/=]{20})|!+[A-Za-z_$]*$|[&*][a-z]|[A-Z]+_[A-Z_]+=)/,
];
const SECRET_VARIABLE =
  /^(?![A-Z][a-z])[A-Za-z_$]*(?:[Pp]ass|[Pp]w|[Ss]ecret|[Tt]oken|[Kk]ey|[Aa]uth)[A-Za-z_$]*\d?$/;

/** Whether an unquoted value is an expression in a program, given the text after it. */
function isCode(value: string, after: string): boolean {
  if (expressions.some((pattern) => pattern.test(value))) return true;
  if (/^[A-Za-z_][\w.]*[([]/.test(value) && /^["')\],]/.test(after)) return true;
  if (!SECRET_VARIABLE.test(value)) return false;
  return /[_$A-Z]|^pass(?:word)?$/.test(value) || /^(?:[,;)]| ?[}|?=])/.test(after);
}

/** As `isCode`, after a shell's NAME=, where nearly everything is a literal. */
function isShellCode(value: string, after: string): boolean {
  if (/^[A-Z]+_[A-Z_]+=/.test(value)) return true;
  return /^[A-Za-z_][\w.]*[([][\w.]*$/.test(value) && /^["')\]]/.test(after);
}
