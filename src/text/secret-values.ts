export type Span = [start: number, end: number];

export const REDACTED = "[redacted]";

/**
 * What a name says of its value. A password may be any words, a credential is any one word, and
 * a doubtful name such as `token` often means something else, so its value must look random.
 */
export type NameKind = "password" | "credential" | "doubtful";

// Tested in order on the name in snake case. The word must end it: `token_count` is no secret.
const nameKinds: [RegExp, NameKind | undefined][] = [
  [/(?:^|_)(?:is|has|use|show|hide|need|needs|requires?|forgot|no)_/, undefined],
  [/(?:pass_?word|passwd|pass_?phrase|passcode|_pwd|contraseña)$/, "password"],
  [/(?:db|smtp|mail|ftp|admin|user|root|redis|mysql|pg|ssh|proxy|auth)_?pass$/, "password"],
  [/(?:api|secret|access|private|signing|encryption|master|account|auth)_?key$/, "credential"],
  [/(?:api|access|auth|refresh|bearer|bot|session|security|private)_?token$/, "credential"],
  [/.secret$/, "credential"],
  [/(?:^|_)(?:page|next|continuation|sync|cancel|cancellation|eos|bos|pad|unk)_token$/, undefined],
  [/(?:license|licence|subscription|client|app|service|role|deploy)_key$/, "doubtful"],
  [/(?:token|secret|credentials?|authori[sz]ation|(?:^|_)(?:auth|pwd|pass))$/, "doubtful"],
];
const NAME_SUFFIX = /(?:_?\d+|_(?:prod|production|dev|test|staging|live|old|new|value|base))$/;
const HARMLESS_KEY = /(?:primary|foreign|sort|partition|cache|public|publishable|storage|hot)_key$/;

export function kindOfName(name: string): NameKind | undefined {
  const snake = name
    .slice(-80)
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[-. ]/g, "_")
    .toLowerCase()
    .replace(NAME_SUFFIX, "");
  const rule = nameKinds.find(([pattern]) => pattern.test(snake));
  if (!isVariable(name)) return rule?.[1];
  if (/_(?:token|secret)$/.test(snake) && rule?.[1]) return "credential";
  if (rule) return rule[1];
  return snake.endsWith("_key") && !HARMLESS_KEY.test(snake) ? "doubtful" : undefined;
}

/** Whether it is written as environment variables are. */
export function isVariable(name: string): boolean {
  return /^[A-Z][A-Z\d_]*$/.test(name);
}

const placeholders = [
  /^\$(?:[{(]|[A-Z_][A-Z\d_]*(?![a-z\d])|[a-z_][A-Za-z_]*$|env:|\d$)/,
  /^(?:<|\{|\[|#\{|%[\w(]+[%)]s?$|%s$)/,
  /^[A-Z]+(?:_[A-Z]+\d?)+$|^(?:TOKEN|KEY|SECRET|PASS|PASSWORD|Password)$/,
  /^(?:(?:your|(?:insert|enter|replace|paste)[_ -])[a-z_ -]*|[a-z_ -]*[_ -]here)$/i,
  /^(?:[\w-]{0,12}[-_])?(?:x{3,}|\*{3,}|•{3,})$|\.\.\.$|…$|^[^\p{L}\p{N}]*$/iu,
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|empty|unset|n\/a|todo|tbd)$/i,
  /^(?:string|str|text|number|int|boolean|bool|bytes|any|unknown|object|never|void)$/i,
  /^(?:required|optional|hidden|redacted|placeholder|token|key|value)$/i,
  /^(?:process\.env|import\.meta\.env|os\.environ|env[.:(]|secrets\.|op:\/\/|vault:|arn:)/,
];

/** Whether a value stands in for a secret, or points to one, without being one. */
export function isPlaceholder(value: string): boolean {
  const start = value.slice(0, 200);
  return start.includes(REDACTED) || placeholders.some((pattern) => pattern.test(start));
}

const notSecrets = [
  /^(?:https?|file):\/\/|^(?:~|\.\.?)\/|^[A-Z]:\\|^(?:\/[a-z_.-][\w.-]*){2,}\/?$/,
  /^[v^~]\d+\.\d+|^\d+\.\d+\.\d+(?:-[\w.]+)?$|^\d{4}-\d\d-\d\d/,
  /^[\w.-]+\.(?:json|pem|key|txt|ya?ml|env)$|^#[\da-f]{6}$|^[$€£]\d[\d.,]*(?:\/[a-z]+)?$/i,
];

/** Whether a literal value under a name of this kind is a secret. */
export function isSecretValue(value: string, kind: NameKind): boolean {
  const start = value.slice(0, 200);
  if (start.length < 3 || isPlaceholder(start)) return false;
  if (notSecrets.some((pattern) => pattern.test(start))) return false;
  if (/\s/.test(start)) return kind === "password" && !isLabel(start);
  if (kind === "password") return true;
  return kind === "credential" ? start.length >= 4 : looksRandom(start);
}

/** A form's label or message, such as "Password is too short", rather than a passphrase. */
function isLabel(value: string): boolean {
  return /pass(?:word|phrase|e\b)|^\s|\s$|^[A-Z][a-z]*(?: [a-z]+)+\.$/i.test(value);
}

/** Whether no person would have chosen it as a word or a name in code. */
export function looksRandom(value: string): boolean {
  if (value.length < 6 || /^\d\*|^(?:\w{1,3}[/-])+\w{1,3}$/.test(value)) return false;
  if (/\d/.test(value)) return /[a-z]/i.test(value) || value.length >= 10;
  const capitals = value.replace(/[^A-Z]/g, "").length / value.length;
  return (value.length >= 16 && capitals > 0.3 && capitals < 0.8) || /^[a-z]{20,}$/.test(value);
}
