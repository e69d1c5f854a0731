import { allMatches } from "./all-matches.js";
import { isPlaceholder, type Span } from "./secret-values.js";

// A pattern that can fail after an open-ended run must not be able to start inside that run, or
// matching turns quadratic. KEY's lookbehind sees to that for runs of [\w-].
const keyShapes: Record<string, RegExp> = {
  "OpenAI, Anthropic, OpenRouter": /sk-(?:proj|ant|svcacct|admin|or|live|test)-[\w-]{16,}/,
  "OpenAI and its imitators": /sk-(?=[\w-]{0,40}?[A-Za-z\d]{16})[\w-]{20,}/,
  AWS: /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}\b/,
  GitHub: /gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{22,}/,
  GitLab: /gl(?:pat|dt|rt|ptt|cbt|oas|soat)-[\w-]{20,}(?:\.\w{2}\.\w{9})?/,
  Slack: /(?:xox[abcdeoprs]|xapp)-\d[\w-]{9,}/,
  Stripe: /[sr]k_(?:live|test)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/=]{24,}/,
  Google: /AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w.-]{20,}[\w-]/,
  npm: /npm_[A-Za-z\d]{30,}/,
  PyPI: /pypi-Ag[\w-]{30,}/,
  "Hugging Face": /hf_[A-Za-z\d]{30,}/,
  SendGrid: /SG\.[\w-]{16,}\.[\w-]{16,}/,
  JWT: /eyJ[\w-]{8,}\.[\w-]{3,}\.[\w-]{8,}(?:\.[\w-]{8,}){0,2}/,
  "Groq, xAI, Perplexity, Replicate": /(?:gsk_|xai-|pplx-|r8_)[A-Za-z\d]{32,}/,
  "DigitalOcean, Shopify, Databricks": /(?:do[opr]_v1_|shp(?:at|ca|pa|ss)_|dapi)[a-f\d]{32,}/,
  "Notion, Linear, Supabase": /(?:ntn_|lin_api_|sbp_)[A-Za-z\d]{36,}|sb_secret_[\w-]{20,}/,
  "Docker, Vault, Atlassian": /(?:dckr_pat_|hvs\.|ATATT3)[\w=-]{24,}/,
  Telegram: /(?:bot)?\d{8,10}:AA[\w-]{33}/,
  Acervo: /acervo_[a-f\d]{64}/,
  age: /AGE-SECRET-KEY-1[A-Z\d]{58}/,
};

const anyShape = Object.values(keyShapes).map(bounded);
// In text that is still escaped, a key may follow "\n" or "%20".
const KEY = new RegExp(`(?:(?<![\\w-])|(?<=\\\\[nrt]|%[23][\\dAD]))(?:${anyShape.join("|")})`, "g");

/** Places that make a value secret. The value is the first group, and ends the match. */
const carriers: Record<string, RegExp> = {
  "password in a URL": /:\/\/[^\s:/?#"'<>[\]]{0,200}:([^\s/"'`]{1,500})(?=@[\w[${<-])/g,
  "token as a URL's user": /https?:\/\/(\w{32,200})(?=@\w)/g,
  "Slack webhook": /hooks\.slack\.com\/(?:services|workflows|triggers)\/([\w/]{20,})/g,
  "Discord webhook": /discord(?:app)?\.com\/api\/webhooks\/\d+\/([\w-]{20,})/g,
  "authorisation header":
    /authori[sz]ation[\\"'\]]{0,3} ?[:=,] {0,4}[\\"'`]{0,2}(?:bearer|basic|token|bot|apikey|negotiate|ntlm) {1,4}(?!(?:auth|token|header|scheme|cred)[a-z]*\b(?![\w=-]))([\w+/=~-][\w.+/=~-]{3,}[\w+/=~-])/gi,
  "bearer token": /\b[Bb]earer (?=[\w.+/~-]{0,40}\d)([\w.+/=~-]{15,}[\w+/=~-])/g,
  "cookie header":
    /\bcookie[\\"']{0,2}: {0,4}[\\"']{0,2}([\w.-]{1,100}=[^\s;"'`\\]+(?:; ?[\w.-]{1,100}=[^\s;"'`\\]*){0,100})/gi,
  "curl's user": /\bcurl\s[^|]{0,300}?(?<=\s)(?:-u|--user)[ =]?["']?[^\s:"']{0,100}:([^\s"'`]+)/g,
  "MySQL's -p": /\bmysql(?:dump|admin)? (?:[^\n|]{0,200}? )?-p["']?([^\s"'`]{4,})/g,
  "XML element": /<(?:password|secret|api-?key)>([^\s<]{4,500})(?=<\/)/gi,
};

const CARRIERS = Object.values(carriers).map((rule) => new RegExp(bounded(rule), rule.flags));

const PEM_HEADER = /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
const PEM_FOOTER = /-----END [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/y;
const PEM_LINES = /(?:(?:[\s>]|\\[nr]){0,20}[A-Za-z\d+/=]{20}[A-Za-z\d+/=]*){1,500}/y;

/** Secrets that give themselves away by their form or their place. */
export function findShapedSecrets(text: string): Span[] {
  const spans = findPrivateKeys(text);
  for (const { 0: key, index } of allMatches(text, KEY)) {
    if (!/^[\w.-]{0,16}?[-_.](?:x{12,}|your[\w-]*)$/i.test(key))
      spans.push([index, index + key.length]);
  }
  for (const pattern of CARRIERS) {
    for (const { 0: whole, 1: value = "", index } of allMatches(text, pattern)) {
      const end = index + whole.length;
      if (!isPlaceholder(value)) spans.push([end - value.length, end]);
    }
  }
  return spans;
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
