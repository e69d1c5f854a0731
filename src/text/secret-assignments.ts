import { allMatches } from "./all-matches.js";
import { type Literal, readLiteral } from "./secret-literal.js";
import { FOREIGN_PASSWORD, isVariable, kindOfName, type NameKind } from "./secret-names.js";
import { isSecretSetting, isSecretWord, type Span } from "./secret-values.js";

// Finds the end of a likely name. Its start is read backwards.
const NAME_END = new RegExp(
  `(?:pass|pw|psk|secret|token|key|credential|auth|clave|parola|mdp)[\\w-]{0,24}|${FOREIGN_PASSWORD}`,
  "gi",
);

type Form = "equals" | "colon" | "element" | "pair" | "call" | "sentence" | "space";

const IS =
  "is|was|are|es|era|é|è|est|ist|war|lautet|är|er|on|je|jest|to|adalah|là|это|هي|היא|है|[—–→-]|->";
const OF = "for|of|on|to|at|de|del|para|du|pour|für|von|vom|zum|do|da|di|per|voor|van|от|для|к";

/** What may stand between a name and its value. Each that fits is tried, in order. */
const links: [Form, RegExp][] = [
  [
    "equals",
    /[\\"'`\]]{0,3}[ \t]{0,40}(?:: ?&?(?:str|string) ?)?(?::=|=>|\??=(?![=~]))[ \t]{0,40}/iy,
  ],
  // A default: ${NAME:-value}, env.NAME || "value".
  ["equals", /:-(?=[^\s}]{1,200}\})|["'\])]{0,2} (?:\|\||\?\?) (?=["'])/y],
  ["colon", /: {1,9}[|>][+-]?\r?\n {1,40}(?=\S{1,4000}(?:\r?\n|$))/y],
  ["colon", /[\\"'`\]*]{0,3}[ \t]{0,40}[:：](?!:)(?:\*\*(?= ))?[ \t]{0,40}/y],
  ["element", />(?=[^\s<]{1,500}<\/)/y],
  // Kubernetes' `name:` and `value:`, and the same in JSON and XML.
  ["pair", /\\?["']?,?\s{1,60}\\?["']?value\\?["']? ?[:=] {0,9}|\\?",\\?"value\\?":/iy],
  ["call", /["'], ?(?=["'])|\((?=["'])/y],
  ["sentence", /[`*]{0,2} ?(?:是|为|為|は|[는은가]|คือ)[:：]? ?/y],
  ["sentence", new RegExp(`[\`*]{0,2} (?:${IS})(?: now| still| set to| changed to)?:? `, "iy")],
  ["sentence", new RegExp(` (?:${OF})(?: [^\\s:=,;]{1,40}){1,5}?(?: (?:${IS}):?| ?[:=]) `, "iy")],
  ["space", /[ \t]{1,40}/y],
];

const QUALIFIER =
  /\b(?:api|secret|access|private|client|signing|encryption|master|auth|bot|refresh|webhook|licen[cs]e|product|recovery|wi-?fi|admin|root|db) $/i;
const SETS_VARIABLE =
  /(?:\b(?:ENV|ARG|setx|[Ss]et[Ee]nv|(?:config|configure) set|set -g?x)|#define) +\S{0,60}$/;
const SETTER = /\b(?:define|(?:set|put)\w{0,20}|env|getenv|environ\.get)\( ?["']$/i;
const AFTER_USER = /\b(?:user(?:name)?|login|usuario|email)\b[^\n]{0,50}\s{1,20}$/i;

interface Name {
  text: string;
  kind: NameKind;
  /** Written as a person writes a label: "Password", "API key". */
  isLabel: boolean;
  /** A little of the text before it. */
  before: string;
}

/** Secrets that are known by the name they are given: `API_KEY=…`, `"password": "…"`, `--token …`. */
export function findAssignedSecrets(text: string): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const { 0: nameEnd, index } of allMatches(text, NAME_END)) {
    const end = index + nameEnd.length;
    const name = index < done ? undefined : readName(text, index, end);
    const span = name && findValue(text, end, name);
    if (!span) continue;
    spans.push(span);
    done = span[1];
  }
  return spans;
}

function readName(text: string, index: number, end: number): Name | undefined {
  let start = index;
  while (start > index - 60 && /[\w.-]/.test(text.charAt(start - 1))) start--;
  if (text[start - 1] === "\\" && start < index) start++;
  const name = text.slice(start, end);
  const before = text.slice(Math.max(0, start - 80), start);
  if (before.endsWith("etc/")) return undefined;
  const qualifier = QUALIFIER.exec(before.slice(-16))?.[0] ?? "";
  let kind = kindOfName(qualifier + name);
  if (name === "key")
    kind ??= /[?&]$|\b(?:[Mm]y|[Oo]ur) (?:[A-Z]\w+ )?$/.test(before) ? "key" : undefined;
  if (/^(?:pass|pwd?|clave|mdp)$/i.test(name)) {
    if (AFTER_USER.test(before) || /(?:;|\b[Ll]a |\b[Mm]i )$/.test(before)) kind = "password";
    // A boarding pass, a day pass.
    else if (/^pass$/i.test(name) && /[a-z] $/i.test(before) && !qualifier) return undefined;
  }
  if (!kind) return undefined;
  const isLabel = qualifier !== "" || /^[A-Z][a-z]+$/.test(name);
  return { text: name, kind, isLabel, before: before.slice(0, before.length - qualifier.length) };
}

function findValue(text: string, nameEnd: number, name: Name): Span | undefined {
  for (const [form, link] of links) {
    link.lastIndex = nameEnd;
    const between = link.exec(text)?.[0];
    const literal = between === undefined ? undefined : readLiteral(text, link.lastIndex);
    if (literal && isSecret(literal, name, form, between ?? "")) return literal.span;
  }
  return undefined;
}

function isSecret(literal: Literal, name: Name, form: Form, between: string): boolean {
  const { value, quoted, after } = literal;
  if (spellsItsName(value, name.text)) return false;
  const isSetting = saysItIsASetting(literal, name, form, between);
  if (isSetting === undefined) return false;
  const isShell = between === "=" && (isVariable(name.text) || name.text.startsWith("--"));
  if (!quoted && (isShell ? isCall(value, after) : isCode(value, after))) return false;
  if (!quoted && !isShell && form === "equals" && /^\$[a-z]+$/i.test(value)) return false;
  if (!isSetting) return isSecretWord(value, name.kind) && (quoted || !isTerm(value, after, form));
  const isPhrase = quoted && isShell && name.kind === "credential";
  return isSecretSetting(value, isPhrase ? "password" : name.kind);
}

/** True if the value is surely the name's, false if it may be, and undefined if it is not. */
function saysItIsASetting(
  { value, quoted, after }: Literal,
  { text: name, kind, isLabel, before }: Name,
  form: Form,
  between: string,
): boolean | undefined {
  const endsLine = /^(?:[ \t]*(?:\r?\n|\\n|$)| +#)/.test(after);
  const startsLine = /(?:^|\n|\\n)[ \t*"-]*$/.test(before);
  switch (form) {
    case "element":
    case "pair":
      return true;
    case "equals":
      if (quoted || isVariable(name) || /[?&]$/.test(before)) return true;
      if (/^(?:this|self)\.|\$$|\b(?:const|let|var) $/.test(name + before)) return false;
      return between === "=" ? !/^[,)]/.test(after) : startsLine && endsLine;
    case "colon":
      if (quoted) return !/\? ?["']?$/.test(before);
      if (/^x-/i.test(name)) return true;
      // "Password: forgotten" is a note, and "password: swordfish" is YAML.
      return startsLine && endsLine && !(isLabel && isRemark(value, kind));
    case "call":
      if (between === "(") return /(?:^|\.)(?:set|with)|^PASSWORD$/.test(name) || undefined;
      return SETTER.test(before) || undefined;
    case "sentence":
      return quoted && kind === "password" && !between.includes(" to ");
    case "space":
      if (name.startsWith("--")) {
        if (value.startsWith("-") || /^[A-Z_]+$/.test(value)) return undefined;
        return quoted || !/^[a-z]+$/i.test(value) || !/^(?: [a-z]|[.,])/.test(after);
      }
      if (SETS_VARIABLE.test(before) || /^requirepass$/.test(name)) return true;
      if (/\b(?:with|encrypted|login|user \S+|role \S+) $/i.test(before) && quoted) return true;
      if (/\blogin \S+\s+$/.test(before) && endsLine) return true;
      return kind === "password" || value.length >= 16 ? false : undefined;
  }
}

/** A constant such as NEW_PASSWORD = "newPassword". */
function spellsItsName(value: string, name: string): boolean {
  const letters = (text: string) => text.replace(/[\W_]/g, "").toLowerCase();
  const spelled = letters(value);
  return spelled !== "" && spelled === letters(name.slice(name.lastIndexOf(".") + 1));
}

const isRemark = (value: string, kind: NameKind) =>
  kind !== "password" ||
  /^[a-z]+(?:ed|ing|en|ory|able)$|^(?:same|weak|strong|lost|bitwarden|lastpass|keepass\w*)$/i.test(
    value,
  );

/** A number that counts something, or the first word of a longer name, rather than a password. */
const isTerm = (value: string, after: string, form: Form) =>
  /^\d+$/.test(value) &&
  (form === "space" ? value.length < 6 : /^ (?:times|char|bit|byte)/.test(after));

const isCall = (value: string, after: string) =>
  /^[A-Z]+_[A-Z_]+=/.test(value) ||
  (/^[A-Za-z_][\w.]*[([][\w.]*$/.test(value) && /^["')\]]/.test(after));

const expressions = [
  /^[!&*@(+-]{0,3}[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)#?[A-Za-z_$][\w$]*)*[([<](?:[\w.$]*(?:$|[()[\]>,:])|[\w.]+[+-]\w+$|[{/&*-])/,
  /^(?:[a-z\d_]+\.)?_?[A-Za-z][A-Za-z\d]*(?:Key|Token|Secret|Password|Str|String|Type|Credentials?)(?:\[\])?$/,
  /^[!&*@]{0,2}[A-Za-z_$][A-Za-z_$\d]{0,30}(?:(?:\??\.|::|->)#?[A-Za-z_$]{1,40}\d{0,2})+!?$/,
  /^(?:[(/![{]|[&*][a-z]|[A-Z]+_[A-Z_]+=)/,
];
const SECRET_VARIABLE = /^[a-z_$]*(?:pass|pwd?|secret|token|key|auth)[a-z_$]*\d?$/i;

function isCode(value: string, after: string): boolean {
  if (expressions.some((pattern) => pattern.test(value))) return true;
  if (!SECRET_VARIABLE.test(value)) return false;
  return /[_$]|[a-z][A-Z]|^pass(?:word)?$/.test(value) || /^(?:[,;)]| ?[}|?=])/.test(after);
}
