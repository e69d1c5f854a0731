import { allMatches } from "./all-matches.js";
import { readLiteral } from "./literal.js";
import {
  isPlaceholder,
  isSecretSetting,
  isSecretWord,
  isSurelyPassword,
  type Span,
} from "./values.js";

type Judge = (value: string) => boolean;

const anyPassword: Judge = (value) =>
  !value.startsWith("-") && !/^pass(?:word)?$/.test(value) && isSecretSetting(value, "password");
const likePassword: Judge = (value) => isSecretWord(value, "password");
const random: Judge = (value) => value.length >= 16 && isSecretSetting(value, "doubtful");
const signsIn: Judge = (cookies) =>
  cookies.split(";").some((cookie) => {
    const [name = "", value = ""] = cookie.split("=");
    return /sess|sid|token|auth|jwt/i.test(name) ? !isPlaceholder(value) : random(value);
  });

/**
 * Places where a secret stands without a name of its own. It is the pattern's group if there is
 * one, and else the literal that follows the match.
 */
const places: Record<string, [RegExp, Judge]> = {
  "bearer token": [/\bbearer ([\w.+/=~-]{15,4000}[\w+/=~-])/gi, random],
  "cookie header": [
    /\bcookie[\\"']{0,2}: {0,4}[\\"']{0,2}([\w.-]{1,100}=[^\s;"'`\\]{1,4000}(?:; ?[\w.-]{1,100}=[^\s;"'`\\]{0,4000}){0,100})/gi,
    signsIn,
  ],
  "signed URL": [
    /[?&;](?:sig|(?:x-amz-|x-goog-)?signature|hmac|code|sas|appid|rlkey|jwt)=([\w%+/=~.-]{15,4000}[\w=~-])/gi,
    random,
  ],
  "curl's user": [
    /\bcurl\s[^|]{0,300}?(?<=\s)(?:-u|--user)[ =]?["']?[^\s:"']{0,100}:([^\s"'`]{1,200})/g,
    anyPassword,
  ],
  "MySQL's -p": [/\b(?:mysql|mariadb)(?:dump|admin)? (?:[^\n|;&]{0,200}? )?-p(?=\S)/g, anyPassword],
  "-p": [
    /\b(?:sshpass|(?:docker|podman|az|oc) login|mongo(?:sh|dump|restore))(?: [^\n|;&]{0,200}?)?? -p ?/g,
    anyPassword,
  ],
  "-P": [/\b(?:sqlcmd|zip|unzip|mosquitto_[ps]ub)(?: [^\n|;&]{0,200}?)?? -P /g, anyPassword],
  "-a, -w": [
    /\b(?:redis-cli(?: [^\n|;&]{0,200}?)?? -a|ldap\w{3,6} [^\n|;&]{0,200}? -w) /g,
    anyPassword,
  ],
  archive: [/\b(?:7za?|(?:un)?rar) [aextl] (?:[^\n|;&]{0,200}? )?-h?p(?=\S)/g, anyPassword],
  OpenSSL: [/ -pass(?:in|out|word)? pass:/g, anyPassword],
  htpasswd: [/\bhtpasswd -\w{0,4}b\w{0,4} \S{1,200} \S{1,100} /g, anyPassword],
  chpasswd: [
    /\becho ["']?\w{1,40}:([^\s"']{1,200})(?=["']? ?\| ?(?:sudo )?chpasswd)/g,
    anyPassword,
  ],
  PowerShell: [/\bConvertTo-SecureString (?:-String )?(?=["'])/gi, anyPassword],
  "Oracle's login": [/\bsqlplus \w{1,40}\/([^\s@]{1,100})/g, likePassword],
  "net user": [/\bnet user \S{1,60} (?!\/)/g, likePassword],
  smbclient: [/ -U ["']?[\w\\/.-]{1,60}%([^\s"']{1,100})/g, anyPassword],
  "JWT's signing secret": [
    /\bjwt\.(?:sign|verify|encode|decode)\(\w{1,40}, (?=["'])/g,
    anyPassword,
  ],
  "SQL without quotes": [/\buser \w{1,40} identified by /gi, likePassword],
  SQL: [
    /\bidentified (?:with \w{1,40} )?by (?=')|\bIDENTIFIED BY (?!PASSWORD|RANDOM)/g,
    anyPassword,
  ],
  "MySQL's plugin": [/\bIDENTIFIED WITH \w{1,40} BY /g, anyPassword],
  "Go's data source": [/:(?<=\w:)([^\s:"'`]{1,100})(?=@tcp\()/g, anyPassword],
  ".pgpass": [/:(?:5432|\*):[\w*-]{1,63}:[\w-]{1,63}:(\S{1,200})/g, anyPassword],
  "user and password in a call": [
    /(?:\bauth ?= ?|BasicAuth|\.login|Credentials?)\(["'][^\s"']{1,100}["'], ?(?=["'])/g,
    anyPassword,
  ],
  "user and password in prose": [
    /\b(?:[Ll]og(?:in| in with| in as)|[Cc]red(?:ential)?s)(?: are| is)?:? (?:[a-z][\w.@-]{1,60}|Admin)(?: \/ |[:/])(?!\/)/g,
    (value) => likePassword(value) && /[a-z]/.test(value) && !value.includes("/"),
  ],
  "last argument of a sign-in": [
    /(?:[Cc]onnect(?:ion)?|[Ll]og[Ii]n|[Ss]ign_?[Ii]n|[Aa]uthenticate|bind)\w{0,20}\([^()\n]{1,200}, (?=["'][^\s"']{1,100}["']\))/g,
    isSurelyPassword,
  ],
  "after an address": [/@[a-z][\w.-]{1,60}\.[a-z]{2,10}(?: \/ |:(?=\D))/g, isSurelyPassword],
  PIN: [/(?:\b|_)PIN(?: is|:| ?=) ?(\d{4,8})\b/g, () => true],
  "seed phrase": [
    /\b(?:(?:seed|recovery) phrase|mnemonic)(?: is|"?:| ?=) ?["']?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})\b/gi,
    (value) => !/\b(?:the|and|that|with|your)\b/.test(value),
  ],
};

// A prefilter: one search for all the places costs less than a search for each.
const SIGN =
  /bearer |cookie|[?&;][\w-]{3,16}=|curl\s| -[pawu]|passwd|sqlplus|net user|jwt\.|securestring|identified |@tcp\(|:(?:5432|\*):|\(["']|, ["']|\.[a-z]{2,10}(?: \/ |:\D)|log ?in|cred|pin(?: is|:| ?=)|phrase|mnemonic/i;

const KUBERNETES_DATA = /^(?:data|stringData):[ \t]*\r?\n((?:[ \t].{0,10000}\r?(?:\n|$)){1,500})/gm;
const ENTRY = /^ {1,4}[\w.-]{1,253}: +["']?([^\s"'|>]{1,10000})/gm;

/** Secrets that are known by where they stand: after `mysql -p`, in a signed URL, in a Secret. */
export function findPlacedSecrets(text: string): Span[] {
  const spans = findKubernetesSecrets(text);
  if (!SIGN.test(text)) return spans;
  for (const [pattern, isSecret] of Object.values(places)) {
    for (const { 0: whole, 1: value, index } of allMatches(text, pattern)) {
      const end = index + whole.length;
      const literal = value ? undefined : readLiteral(text, end);
      if (value && isSecret(value)) spans.push([end - value.length, end]);
      if (literal && isSecret(literal.value)) spans.push(literal.span());
    }
  }
  return spans;
}

function findKubernetesSecrets(text: string): Span[] {
  const spans: Span[] = [];
  let offset = 0;
  for (const manifest of text.includes("kind: Secret") ? text.split(/^(?=---|```)/m) : []) {
    const blocks = /^kind: Secret\b/m.test(manifest) ? allMatches(manifest, KUBERNETES_DATA) : [];
    for (const { 0: block, index } of blocks) {
      for (const { 0: entry, 1: value = "", index: at } of allMatches(block, ENTRY)) {
        const end = offset + index + at + entry.length;
        if (!isPlaceholder(value)) spans.push([end - value.length, end]);
      }
    }
    offset += manifest.length;
  }
  return spans;
}
