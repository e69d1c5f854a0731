import { isCode, isShellCode } from "./code.js";
import { type Assignment, links, type Name, type Reading } from "./links.js";
import { readLiteral } from "./literal.js";
import { isVariable, kindOfName } from "./names.js";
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
  for (const [pattern, read] of links) {
    pattern.lastIndex = nameEnd;
    const link = pattern.exec(text)?.[0];
    const literal = link && readLiteral(text, pattern.lastIndex);
    if (!link || !literal) continue;
    const assignment = { ...literal, name, link };
    if (isSecret(assignment, read(assignment))) return literal.span();
  }
  return undefined;
}

function isSecret({ name, link, value, quoted, after }: Assignment, reading: Reading): boolean {
  if (!reading || repeatsItsName(value, name)) return false;
  // A connection string's settings are as literal as a shell's.
  const isShell =
    link === "=" &&
    (isVariable(name.text) || name.text.startsWith("--") || name.before.endsWith(";"));
  if (!quoted && (isShell ? isShellCode : isCode)(value, after)) return false;
  // With no more of a name, a key with parts is more often a cache's or a file's.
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
