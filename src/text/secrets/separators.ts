import type { Literal } from "./literal.js";
import { isVariable, type NameKind } from "./names.js";
import { describesPassword } from "./values.js";

export interface Name {
  text: string;
  kind: NameKind;
  /** Written as a person writes a label: "Password", "API key". */
  isLabel: boolean;
  /** A short name that has other meanings: `pass`, `pwd`. */
  isShort: boolean;
  /** A little of the text before it. */
  before: string;
}

export interface Assignment extends Literal {
  name: Name;
  /** What stands between the name and the value. */
  separator: string;
}

/**
 * "setting" is surely the name's value. "word" may be, so it must look like a secret.
 * "nearby" only stands near the name, so it must look like nothing else.
 */
export type Reading = "setting" | "word" | "nearby" | undefined;

const IS =
  "is|was|will be|es|era|é|è|est|ist|war|lautet|är|er|on|je|jest|to|adalah|là|это|هي|היא|है|[—–→-]|->";
const OF =
  "for|of|on|to|at|I|we|de|del|para|du|pour|für|von|vom|zum|do|da|di|per|voor|van|от|для|к";

/** What may stand between a name and its value. Each that fits is tried, in order. */
export const separators: [RegExp, (assignment: Assignment) => Reading][] = [
  [
    /(?:\[\d{0,3}\])?[\\"'`\]]{0,3}[ \t]{0,40}(?:: ?&?(?:str|string) ?)?(?::=|=>|<-|\??=(?![=~]))[ \t]{0,40}/iy,
    afterEquals,
  ],
  // A default: ${NAME:-value}, env.NAME || "value".
  [/:-(?=[^\s}]{1,200}\})|["'\])]{0,2} (?:\|\||\?\?) (?=["'])/y, afterEquals],
  // On the next line.
  [/: {1,9}[|>][+-]?\r?\n {1,40}(?=\S{1,4000}(?:\r?\n|$))/y, afterColon],
  [/"?:\*{0,2} ?\r?\n {0,40}(?=[^\s:=]{1,200}(?:\r?\n|$))/y, () => "word"],
  [
    /(?: \([\w ]{1,30}\))?[\\"'`\]*]{0,3}[ \t]{0,40}[:：](?!:)(?:\*\*(?= ))?[ \t]{0,40}/y,
    afterColon,
  ],
  // An XML element.
  [/"?>(?=[^\s<]{1,500}<\/)/y, ({ separator }) => (separator === ">" ? "setting" : "word")],
  // Kubernetes' `name:` and `value:`, and the same in JSON and XML.
  [/\\?["']?(?:,\s{0,60}|\s{1,60})\\?["']?value\\?["']? ?[:=] {0,9}/iy, () => "setting"],
  [/["'], ?(?=["'])|\((?=["'])/y, inCall],
  [/[`*]{0,2} ?(?:是|为|為|は|[는은가]|คือ)[:：]? ?/y, inSentence],
  [new RegExp(`[\`*]{0,2} (?:${IS})(?: now| still| set to| changed to)?:? `, "iy"), inSentence],
  [new RegExp(` (?:${OF})(?: [^\\s:=,;]{1,40}){1,5}?(?: (?:${IS}):?| ?[:=]) `, "iy"), inSentence],
  [/ --(?:body|value|secret-string)[ =]/y, () => "setting"],
  [/[ \t]{1,40}/y, afterSpace],
  [
    new RegExp(
      `[a-z]{0,3}(?:'s|,?(?: [^\\s:=,;.]{1,40}){0,6}?(?: (?:${IS}|it's|now)|:))(?: now)? `,
      "iy",
    ),
    () => "nearby",
  ],
];

const endsLine = (after: string) => /^(?:[ \t]*(?:\r?\n|\\n|$)| +#)/.test(after);
const fillsLine = ({ name, after }: Assignment) =>
  /(?:^|\n|\\n)[ \t*"-]*$/.test(name.before) && endsLine(after);

function afterEquals(assignment: Assignment): Reading {
  const { name, separator, value, quoted, after } = assignment;
  // In a program, a constant that ends in TOKEN is as often a lexer's token.
  if (separator !== "=" && /_TOKEN$/.test(name.text) && /^[A-Za-z]+$/.test(value)) return "word";
  if (quoted || isVariable(name.text) || /[?&]$/.test(name.before)) return "setting";
  if (separator !== "=" && /^\$[a-z]+$/i.test(value)) return undefined;
  if (/^(?:this|self)\./.test(name.text) || /\$$|\b(?:const|let|var) $/.test(name.before)) {
    return "word";
  }
  return (separator === "=" ? !/^[,)]/.test(after) : fillsLine(assignment)) ? "setting" : "word";
}

function afterColon(assignment: Assignment): Reading {
  const { name, value, quoted } = assignment;
  // The name may be a branch of `shown ? "password" : "text"`.
  if (quoted) return /\? ?["']?$/.test(name.before) ? "word" : "setting";
  if (/^x-/i.test(name.text)) return "setting";
  if (!fillsLine(assignment)) return "word";
  if (name.kind === "password")
    return name.isLabel && describesPassword(value) ? "word" : "setting";
  // Credentials are generated, so plain words are a remark or a name: "api_key: keyring".
  return isVariable(name.text) || /secret|^\w{12,}$/.test(value) ? "setting" : "word";
}

/** define("NAME", "value") and setPassword("value"). */
function inCall({ name, separator }: Assignment): Reading {
  const sets =
    separator === "("
      ? /(?:^|\.)(?:set|with)|^PASSWORD$/.test(name.text)
      : /\b(?:define|(?:set|put)\w{0,20}|env|getenv|environ\.get)\( ?["']$/i.test(name.before);
  return sets ? "setting" : "nearby";
}

function inSentence({ name, separator, value, quoted, after }: Assignment): Reading {
  // "Changed the password to X", but not "Add the password to X".
  if (separator === " to " && !/\b(?:chang|(?:re)?set|updat|rotat)/i.test(name.before.slice(-40))) {
    return undefined;
  }
  if (/^\d+$/.test(value) && /^ (?:times|char|bit|byte)/.test(after)) return undefined;
  if (name.kind !== "password") return "word";
  const endsSentence = /^\.(?!\w)/.test(after) || endsLine(after);
  const isPlain = / is $/.test(separator) && /^[a-z]+$|^(?:[A-Z][a-z]{2,}){2,}$/.test(value);
  return quoted || (isPlain && endsSentence && !describesPassword(value)) ? "setting" : "word";
}

const SETS_VARIABLE =
  /(?:\b(?:ENV|ARG|setx|[Ss]et[Ee]nv|(?:config|configure) set|set -g?x)|#define) +\S{0,60}$/;
const SQL_USER = /\b(?:with|encrypted|login|user \S+|role \S+) $/i;
const NETRC_LOGIN = /\blogin \S+\s+$/;

function afterSpace({
  name: { text, kind, isShort, before },
  value,
  quoted,
  after,
}: Assignment): Reading {
  if (text.startsWith("--")) {
    if (value.startsWith("-") || /^[A-Z_]+$/.test(value)) return undefined;
    const isProse = !quoted && /^[a-z]+$/i.test(value) && /^(?: [a-z]|[.,])/.test(after);
    return isProse ? "word" : "setting";
  }
  if (SETS_VARIABLE.test(before) || text === "requirepass") return "setting";
  if (quoted ? SQL_USER.test(before) : NETRC_LOGIN.test(before) && endsLine(after))
    return "setting";
  if (isShort || /^\d{1,5}$/.test(value) || /^ (?:is|was|has)\b/.test(after)) return undefined;
  return kind === "password" || value.length >= 16 ? "word" : undefined;
}
