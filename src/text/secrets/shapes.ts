import { allMatches } from "./all-matches.js";
import { findListedKeys } from "./secretlint.js";
import { isPlaceholder, type Span } from "./values.js";

// The vendors and kinds of key that Secretlint lacks.
// A pattern that can fail after an open-ended run must not be able to start inside that run, or
// matching turns quadratic. KEY's lookbehind sees to that for runs of [\w-].
const keyShapes: Record<string, RegExp> = {
  "OpenAI, Anthropic, OpenRouter":
    /sk-(?:proj|ant|svcacct|admin|or|live|test)-(?=[\w-]{0,40}?[A-Za-z\d]{14})[\w-]{16,}/,
  "OpenAI's imitators": /sk-(?=(?:[\w-]{1,40}?(?![a-z]{16}))??[A-Za-z\d]{16})[\w-]{20,}/,
  AWS: /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}\b/,
  "GitHub, of any length": /gh[pousr]_[A-Za-z\d]{20,}|github_pat_(?=[A-Za-z\d]{16})\w{22,}/,
  GitLab: /gl(?:pat|dt|rt|ptt|cbt|oas|soat)-[\w-]{20,}(?:\.\w{2}\.\w{9})?/,
  Slack: /(?:xox[abcdeoprs]|xapp)-\d[\w-]{9,}/,
  Stripe: /[sr]k_(?:live|test)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/=]{24,}/,
  Google: /AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w.-]{20,}[\w-]/,
  PyPI: /pypi-Ag[\w-]{30,}/,
  SendGrid: /SG\.[\w-]{16,}\.[\w-]{16,}/,
  JWT: /eyJ[\w-]{8,}\.[\w-]{3,}\.[\w-]{8,}(?:\.[\w-]{8,}){0,2}/,
  "Hugging Face, xAI, Perplexity, Replicate": /(?:hf_|xai-|pplx-|r8_)[A-Za-z\d]{30,}/,
  "DigitalOcean, Supabase": /(?:do[opr]_v1_|sbp_)[A-Za-z\d]{32,}|sb_secret_[\w-]{20,}/,
  Atlassian: /ATATT3[\w=-]{24,}/,
  Telegram: /(?:bot)?\d{8,10}:AA[\w-]{33}/,
  Acervo: /acervo_[a-f\d]{64}/,
  age: /AGE-SECRET-KEY-1[A-Z\d]{58}/,
};

const anyShape = Object.values(keyShapes).map(bounded);
// In text that is still escaped, a key may follow "\n" or "%20".
const KEY = new RegExp(`(?:(?<![\\w-])|(?<=\\\\[nrt]|%[23][\\dAD]))(?:${anyShape.join("|")})`, "g");
const EXAMPLE_KEY = /^[\w.-]{0,16}?[-_.](?:x{12,}|your[\w-]*)$/i;

/** Contexts in which only a secret appears. The secret is the first group, and ends the match. */
const contexts: Record<string, RegExp> = {
  // What follows the colon may also be a port, a path of scp's kind, or an image's tag.
  "password in a URL":
    /:\/\/(?:[^\s:/?#@"'<>[\]]{0,200}|[^\s:/?#@"'<>[\]]{1,100}@[\w.-]{1,100}(?=:[^\s/]{1,500}@)):(?!(?:\d{1,5}|port|PORT)[/?#,;|)\]]|[a-z]{0,40}\/[a-z/]{0,200}@|\/[A-Z][a-z]{3,20}\/)([^\s"'`]{1,500}?)(?<!\/)(?=@(?!sha256:)[\w[${</%-][^\s@/?"'`,;]{0,200}(?:[\s/?"'`,;]|$))/g,
  "token as a URL's user": /https?:\/\/(\w{32,200})(?=@\w)/g,
  "Slack webhook":
    /hooks\.slack\.com\/(?:services|workflows|triggers)\/(?![\w/]{0,60}?X{8})([\w/]{20,})/g,
  "Discord webhook": /discord(?:app)?\.com\/api\/webhooks\/\d+\/([\w-]{20,})/g,
  "Teams webhook": /\.office\.com\/webhook(?:b2)?\/([\w@/-]{60,})/g,
  "Zapier webhook": /hooks\.zapier\.com\/hooks\/catch\/(\d{4,12}\/\w{5,40})/g,
  "AWS secret key": /secret_?access_?key["']? {0,9}[:=] {0,9}["']?([a-z\d/+]{40})(?![\w/+=])/gi,
  // A plain word is more often prose ("Authorization: Basic training"), unless a quote ends it.
  "authorisation header":
    /[Aa](?:uthori[sz]ation|UTHORIZATION)[\\"'\]]{0,3} ?[:=,] {0,4}[\\"'`]{0,2}(?:[Bb]earer|BEARER|[Bb]asic|[Tt]oken|Bot|[Aa]pi-?[Kk]ey|Negotiate|NTLM|SSWS) {1,4}(?!(?:[A-Z]?[a-z]{1,15}(?:[_-][a-z]{1,15}|[A-Z][a-z]{2,15}){0,3}|JWTs?|OAuth\d?|\w{1,4}-\w{1,4})(?![\w+/=~"'\\-]))([\w+/=~-][\w.+/=~-]{3,}[\w+/=~-])/g,
};

const CONTEXTS = Object.values(contexts).map((rule) => new RegExp(bounded(rule), rule.flags));
const CARRIER_SIGN = /:\/\/|hook|access_?key|authori[sz]ation/i;

const PEM_HEADER = /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
const PEM_FOOTER = /-----END [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/y;
const PEM_LINES = /(?:(?:[\s>]|\\[nr]){0,20}[A-Za-z\d+/=]{20}[A-Za-z\d+/=]*){1,500}/y;

/** Keys of a known shape: secrets that cannot be taken for anything else. */
export function findShapedSecrets(text: string): Span[] {
  const spans = [...findPrivateKeys(text), ...findInLongWords(text, findKeys)];
  for (const pattern of CARRIER_SIGN.test(text) ? CONTEXTS : []) {
    for (const { 0: whole, 1: value = "", index } of allMatches(text, pattern)) {
      const end = index + whole.length;
      if (!isPlaceholder(value) && !namesASecret(value)) spans.push([end - value.length, end]);
    }
  }
  return spans;
}

function findKeys(words: string): Span[] {
  const spans = findListedKeys(words);
  for (const { 0: key, index } of allMatches(words, KEY)) {
    if (!EXAMPLE_KEY.test(key)) spans.push([index, index + key.length]);
  }
  return spans;
}

/** As in "postgres://user:password@host" and "Bearer access_token". */
function namesASecret(value: string): boolean {
  return /^(?:my|the|db|user|new|api|access|auth|bearer|jwt)?[_-]?(?:pass(?:word|wd)?|pwd?|token|key)$/i.test(
    value,
  );
}

function findPrivateKeys(text: string): Span[] {
  const spans: Span[] = [];
  for (const { 0: header, index } of allMatches(text, PEM_HEADER)) {
    const start = index + header.length;
    const dashes = text.indexOf("-----", start);
    PEM_FOOTER.lastIndex = Math.max(dashes, start);
    PEM_LINES.lastIndex = start;
    if (PEM_FOOTER.test(text) && /[A-Za-z\d+/]{16}/.test(text.slice(start, dashes))) {
      spans.push([index, PEM_FOOTER.lastIndex]);
    } else if (PEM_LINES.test(text)) {
      // A key that was cut short has no footer.
      spans.push([index, PEM_LINES.lastIndex]);
    }
  }
  return spans;
}

/** V8 spends stack on each repeat of `{n,}`, so a run of megabytes would overflow it. */
function bounded(pattern: RegExp): string {
  return pattern.source.replaceAll(",}", ",100000}");
}

/** No key is shorter. */
const SHORTEST = 15;
const IN_WORD = Array.from({ length: 128 }, (_, code) =>
  /[\w+/=.:%\\-]/.test(String.fromCharCode(code)),
);

/**
 * Runs `find` on the text's long words alone, one on each line, and gives its spans' places in the
 * text. Prose has hardly any, and they are found without reading most of its characters.
 */
function findInLongWords(text: string, find: (words: string) => Span[]): Span[] {
  const places: { at: number; shift: number }[] = [];
  let words = "";
  for (let start = 0; start + SHORTEST <= text.length; ) {
    let end = start + SHORTEST;
    let first = end;
    while (first > start && IN_WORD[text.charCodeAt(first - 1)]) first--;
    if (first > start) {
      start = first;
      continue;
    }
    while (end < text.length && IN_WORD[text.charCodeAt(end)]) end++;
    places.push({ at: words.length, shift: start - words.length });
    words += `${text.slice(start, end)}\n`;
    start = end + 1;
  }
  if (words === "") return [];

  let word = 0;
  return find(words)
    .sort(([a], [b]) => a - b)
    .map(([start, end]) => {
      while ((places[word + 1]?.at ?? Infinity) <= start) word++;
      const shift = places[word]?.shift ?? 0;
      return [start + shift, end + shift];
    });
}
