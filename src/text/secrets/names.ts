import { memoize } from "../memoize.js";
import { allMatches } from "./all-matches.js";

/**
 * What a name says of its value. A password may be any words, and a credential any one word. A
 * doubtful name such as `token` often means something else, so its value must look random. Most
 * names that end in `key` are those of look-ups, so theirs must also be long.
 */
export type NameKind = "password" | "credential" | "doubtful" | "key";

/** The word for password in other languages, as the source of a pattern. */
export const FOREIGN_PASSWORD = [
  "contrase[ñn]a|clave de acceso|senha|palavra-passe|mot de passe|parola d'ordine",
  "passwort|kennwort|wachtwoord|lösenord|passord|adgangskode|salasana",
  "has[łl]o|heslo|jelszó|lozinka|[şs]ifre(?:si|m)?|kata sandi|mật khẩu",
  "парол[ьяа]|κωδικός πρόσβασης|كلمة (?:المرور|السر)|رمز عبور|סיסמה|पासवर्ड|รหัสผ่าน",
  "密[码碼]|口令|パスワード|暗証番号|비밀번호",
].join("|");

const NAME_END = new RegExp(
  `(?:pass|pw|psk|secret|token|key|credential|auth(?!or(?!i[sz]ation))|clave|parola|mdp)[\\w-]{0,24}|${FOREIGN_PASSWORD}`,
  "gi",
);

/** Where a keyword such as "token" ends a name. The caller scans back for the name's start. */
export function findNameEnds(text: string): [start: number, end: number][] {
  return Array.from(allMatches(text, NAME_END), ({ 0: end, index }) => [index, index + end.length]);
}

const SERVICE =
  "db|database|smtp|mail|email|ftp|admin|user|root|redis|mysql|pg|postgres|mongo|ldap|ssh|proxy|auth|wifi|vpn|store|key|require|become|sudo|bind";

// Tested in order on the name in snake case. The word must end it: `token_count` is no secret.
const nameKinds: [RegExp, NameKind | undefined][] = [
  [/(?:^|_)(?:is|has|use|show|hide|needs?|requires?|forgot|no|allow|enable|ask|skip)_/, undefined],
  [/(?:^|_)(?:invalid|wrong|missing|incorrect|change|reset|min|max|num|err|error)_/, undefined],
  [/(?:pass_?word|passwd|pass_?phrase|passcode|._pwd|._pw|(?:^|_)psk)$/, "password"],
  [new RegExp(`(?:${SERVICE})_?(?:pass|pwd?)$|authtok$`), "password"],
  [new RegExp(`(?:${FOREIGN_PASSWORD.replace(/[ -]/g, "_")})$`), "password"],
  [/^accesskey$/, undefined],
  [/(?:api|secret|access|private|signing|encryption|master|account|auth)_?key$/, "credential"],
  [/(?:api|access|auth|refresh|bearer|bot|session|security|private)_?token$/, "credential"],
  [
    /(?:client|app|api|jwt|session|cookie|webhook|consumer|signing|shared|auth|otp)_?secret$/,
    "credential",
  ],
  [
    /(?:page|next|continuation|sync|cancel|cancellation|idempotency|design|eo[fs]|bos|pad|unk)_?token$/,
    undefined,
  ],
  [/(?:token|secret|credentials?|authori[sz]ation|(?:^|_)(?:auth|pwd|pw|pass))$/, "doubtful"],
  [/(?:^|_)(?:clave|parola|mdp)$/, "doubtful"],
  [
    /(?:primary|foreign|sort|partition|row|range|hash|cache|object|s3|file|storage|idempotency|dedupe?|lookup|routing|group|item|issue|project|cite|citation|public|pub|publishable|site|host|ssh|gpg|pgp|kms|hot|data|commit|build|bibtex)_key$/,
    undefined,
  ],
  [/[^_]_key$/, "key"],
];
const NAME_SUFFIX =
  /(?:_?\d+|_(?:prod|production|dev|test|staging|live|old|new|value|base|data|b64|base64|hex|confirm(?:ation)?))$/;
// Kubernetes and its charts name a Secret, or an entry of one, where others would give a value.
const REFERENCE = /(?:existing|pull|tls)_secret|secret_\w*(?:password|token)_key$/;

export const kindOfName = memoize(readKind);

function readKind(name: string): NameKind | undefined {
  const snake = name
    .slice(-80)
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .replace(/[-. ]/g, "_")
    .toLowerCase()
    .replace(NAME_SUFFIX, "");
  const kind = nameKinds.find(([pattern]) => pattern.test(snake))?.[1];
  if (kind && REFERENCE.test(snake)) return undefined;
  if (!isVariable(name)) return kind;
  if (kind === "doubtful" && /(?:token|secret)$/.test(snake)) return "credential";
  if (/(?<!tests?|first|second|last|single|multi|render|boarding)_pass$/.test(snake) && kind) {
    return "password";
  }
  // PASSWORD_ADMIN and API_KEY_OPENAI, but not TOKEN_ID.
  if (
    /(?:password|api_key|secret|token)_(?!ids?$|hash|sha|addr|name|arn|type)[a-z]+$/.test(snake)
  ) {
    return kind ?? "key";
  }
  return name === "KEY" ? "key" : kind;
}

/** Whether it is written as environment variables are. */
export function isVariable(name: string): boolean {
  return /^[A-Z][A-Z\d_]*$/.test(name);
}
