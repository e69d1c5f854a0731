import { FOREIGN_PASSWORD, type NameKind } from "./names.js";

export type Span = [start: number, end: number];

export const REDACTED = "[redacted]";

/** Only this much of a value is judged. */
const JUDGED = 200;

const placeholders = [
  /^\$(?:[{(]|[A-Z_][A-Z\d_]*(?![a-z\d])|env:|\d$|[a-z_]\w*(?:->|\[))/,
  // `$dbPass` is a variable, and `$upersecret` is a password.
  /^\$(?:[a-z\d]*(?:_[a-z\d]+|[A-Z][a-z]+)+|[a-z]{1,3}|(?:[a-z]{0,3}|user|root|admin|mysql)(?:pass(?:word|wd)?|pwd?|secret|token|key)\d?|value|input|hash|data)$/,
  /^(?:<.*>|<[\w%=?-]+|\{.*\}|\{\{.*|\{[\w.]*|\[.*\]|\[[\w.]*|#\{.*|%[\w(]+[%)]s?|(?:%[sdvq]\W?)+|:[a-z_]+|@[A-Za-z_]+@?)$/,
  /^[A-Z]+(?:_[A-Z]+\d?)+$|^(?:TOKEN|KEY|SECRET|PASS|PASSWORD|Password)$|^__\w+__$/,
  /^(?:[a-z]{2,4}[_-])?(?:your(?=api|pass|secret|token|key|db|new|own|strong)|(?:your|insert|enter|replace|paste|tu|su)[_ -])[a-zñ\d_ -]*$|^[a-z_ -]*[_ -]here$/i,
  /^(?:[\w-]{0,12}[-_])?x{3,}(?:-x+)*$|\*{3}|•{3}|\.\.\.$|…$|^[^\p{L}\p{N}]*$/iu,
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|empty|unset|n\/a|todo|tbd|change[_-]?me)$/i,
  /^(?:string|str|text|number|int|boolean|bool|bytes|any|unknown|object|never|void|include|omit)$/i,
  /^(?:required|optional|hidden|redacted|masked|hashed|encrypted|placeholder|token|key|value|(?:new|current)-password)$/i,
  /^(?:process\.env|import\.meta\.env|os\.environ|env[.:(]|(?:secrets|var|local)\.|op:\/\/|vault:|arn:|ENC[[(]|!(?:vault|secret|ref|sub|env)\b)/i,
];

/** Whether a value stands in for a secret, or points to one, without being one. */
export function isPlaceholder(value: string): boolean {
  const start = value.slice(0, JUDGED);
  return start.includes(REDACTED) || placeholders.some((pattern) => pattern.test(start));
}

const STANDARDS = [
  "o?auth|oidc|saml|fido|u2f|ntlm|krb|tls|ssl|wpa|http|sig|iso|iec|soc|pci|nist|fips|rfc|x\\.|erc|bep",
  "rsa|dsa|ecdsa|ed|curve|secp|p-|aes|chacha|sha|md|[hrep]s(?=256|384|512)|pkcs|pbkdf|argon|bcrypt",
  "base(?=32|58|64)|utf|uuid|u?int|float|varchar",
].join("|");
// With what is commonly joined to it, as in "AES-256-GCM" and "base64-encoded".
const STANDARD = new RegExp(
  `^(?:(?:${STANDARDS})[-_#]?v?\\d{1,5}(?:\\.\\d+)?[a-z]{0,3}\\d?|hmac|scram|1password|2fa)(?:[-_/+:][a-z\\d]{1,12}){0,3}$`,
  "i",
);
const TICKET = /^[A-Z]{2,10}-\d{1,6}$/;

/** Things that have a form of their own, under whatever name they stand. */
const notSecrets = [
  /^[a-z][a-z\d+]{1,15}:\/\/|^(?:~|\.\.?)\/|^[A-Z]:\\|^(?:\/[a-z_.-][\w.-]*){2,}\/?$/,
  /^[v^~]\d+\.\d+|^[<>=]*\d+\.\d+\.\d+(?:-[\w.]+)?$|^\d{4}-\d\d-\d\d|^\d\d?[/.:]\d\d?(?:[/.:]\d+)?$/,
  /^[\w./-]+\.(?:json|pem|key|p8|p12|txt|ya?ml|env|csv|md|pdf|png|jpg|[jt]sx?|py|html|gpg)$/i,
  /^#[\da-f]{6}$|^[$€£]\d[\d.,]*[km]?(?:\/[a-z]+)?$|^[\w.+-]+@[a-z][\w-]*(?:\.[a-z]{2,})+$/i,
  /^\d+(?:[-–]\d+)?\+?(?:-[a-z]{3,}|chars?|bits?|bytes?|days?|ms|px|[dhms%])$|^\d+[-–]\d+$|^\d\d?\+$/i,
  // A pattern, or a rule of a form's.
  /^\^.*\$$|^(?:required\||min:\d)/,
  STANDARD,
];

const isOrdinary = (value: string) =>
  value.length < 3 || isPlaceholder(value) || notSecrets.some((pattern) => pattern.test(value));

/** Whether it is a secret where the syntax leaves no doubt that it is the name's literal value. */
export function isSecretSetting(whole: string, kind: NameKind): boolean {
  const value = whole.slice(0, JUDGED);
  if (isOrdinary(value)) return false;
  if (/\s/.test(value)) return kind === "password" && !isLabel(value);
  if (kind === "password") return !TRANSLATION.test(value);
  if (TICKET.test(value)) return false;
  if (kind === "credential") return value.length >= 4 && !isCredentialName(value);
  if (kind === "key") return value.length >= 16 && looksRandom(value) && !isAddress(value);
  if (isComplexPassword(value) || /^[a-z]{6,}\d{3,}$/.test(value)) return true;
  return value.length >= (/[a-z]/.test(value) ? 10 : 16) && looksRandom(value) && !isAddress(value);
}

/** Whether it is a secret where it might also be a word of a sentence, or a name in code. */
export function isSecretWord(whole: string, kind: NameKind): boolean {
  const value = whole.slice(0, JUDGED);
  if (!isSecretSetting(value, kind) || TICKET.test(value)) return false;
  if (kind === "password") return looksChosen(value) || looksRandom(value);
  return kind !== "credential" || looksRandom(value) || /^[a-z]+\d{3,}[a-z\d]*$/i.test(value);
}

/** Whether it can hardly be anything but a password, where little else says that it is one. */
export function isSurelyPassword(value: string): boolean {
  if (!isSecretWord(value, "password") || /^\w+@\w+\.|^[\w-]+@[\dv][\d.]*\.\w+$|[/=\s]/.test(value))
    return false;
  return (
    isComplexPassword(value) ||
    /^[A-Z][a-z]{3,}\d{4,}$|^[A-Z][a-z]*[0134][a-z]{2,}\d{2,}$/.test(value)
  );
}

const TRANSLATION = new RegExp(`^(?:${FOREIGN_PASSWORD})$`, "i");
const MESSAGE = new RegExp(
  `pass(?:word|phrase|e\\b)|${FOREIGN_PASSWORD}|\\b(?:must|should|please|required|invalid|characters|least|cannot|not|see|ask|same as)\\b|[|]`,
  "i",
);

/** A form's label, rule or message, such as "Password is too short", rather than a passphrase. */
function isLabel(value: string): boolean {
  return MESSAGE.test(value) || /^[\s,+)]|\s$|^\p{Lu}\p{Ll}*(?: \p{Ll}+)+[.:?]?$/u.test(value);
}

/** The name of a header, a field or an entry that holds the secret. */
function isCredentialName(value: string): boolean {
  return /^(?:[a-z]+[-_.]){0,4}(?:(?:api|access)?key|token|password|credentials|authorization)$/i.test(
    value,
  );
}

/** A blockchain's address, or a path. */
function isAddress(value: string): boolean {
  return /^0x[\da-f]{40}$/i.test(value) || /^[a-z_-]{3,}[/:][\w/:.-]+$/.test(value);
}

/** Letters, digits and symbols together, as a site's rules for passwords demand. */
function isComplexPassword(value: string): boolean {
  return value.length >= 8 && /^(?=.*[a-z])(?=.*\d)(?=.*[!@#$%^&*])[\w!@#$%^&*+-]+$/.test(value);
}

const ADJECTIVE =
  /(?:[^e]ed|ing|[ai]ble|ive|[cint]al|[drs]ent|[tv]ant|ous|ful|less|[mt]ic|[ao]ry|ly|[dklt]en|nown|where|text|est)$|^(?:in|un)?(?:secure|safe|correct|valid|strong|weak|long|short|simple|complex|easy|hard|secret|private|public|unique|random|enough|common|default|obsolete|inside|online|same|lost|similar|better|worse|legit|active|rotate|reset|garbage|rubbish|instead|bitwarden|lastpass|keepass\w*)(?:e?r)?$/i;

/** Whether a plain word says something about a password ("expired", "weak"), and so is not one. */
export const describesPassword = (word: string) =>
  /^[a-z]+$/i.test(word) && (word.length < 6 || ADJECTIVE.test(word));

/** Whether it has the marks of a password that a person made up, which no ordinary word has. */
function looksChosen(value: string): boolean {
  if (/^\d+$/.test(value)) return value.length >= 4 && !/^(?:19|20)\d\d$/.test(value);
  if (value.length < 6 || /^\d+(?:st|nd|rd|th)\b|^[a-z]+[-_]v?\d\d?$/.test(value)) return false;
  if (/\d/.test(value)) return /\p{L}/u.test(value);
  return /^\$\w|[^*_][!@#$%^&*+][\w!@#$%^&+]|^[a-z]{18,}$|^(?:[a-z]{3,}-){3,}[a-z]{3,}$/.test(
    value,
  );
}

const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

/**
 * Whether it looks generated. Names and codes such as "ISO27001" or "getUserToken2" change
 * between letters, capitals and digits far less often than random text does.
 */
export function looksRandom(whole: string): boolean {
  const value = whole.slice(0, JUDGED);
  if (/[\da-f]{8}-(?:[\da-f]{4}-){3}[\da-f]{12}|(?:[A-Z\d]{4,6}-){3}[A-Z\d]{4,6}/.test(value)) {
    return /\d/.test(value) && /[a-z]/i.test(value);
  }
  return value.split(/[^A-Za-z\d+/]+/).some((run) => {
    const pieces = run.match(PIECE)?.length ?? 0;
    if (!/\d/.test(run)) return run.length >= 16 && run.length / pieces < 2.9;
    if (run.length >= 20 && /^(?:[a-z\d]+|[A-Z\d]+)$/.test(run)) return pieces >= 4;
    return run.length >= 6 && pieces >= 4 && run.length / pieces <= 3.3 && !/^\d+[x/]\d/.test(run);
  });
}
