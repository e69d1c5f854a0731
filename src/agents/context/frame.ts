import { mask } from "../../text/secrets/mask.js";
import { firstTokens } from "../../text/tokens.js";

export const OPENING = "<acervo-context>";
export const CLOSING = "</acervo-context>";

const BREAKS = /[\s\p{Cc}]+/gu;
/** They reorder what a person sees, or spell text that only a model sees. */
const HIDDEN = /[\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;
/** The host puts tags of its own around a context, so no tag at all may be spelled inside. */
const TAG_START = /[<\uff1c\ufe64](?! ?[\d=])/g;
/** A command's placeholder, which reads better as ‹branch› than escaped. */
const PLACEHOLDER = /<([\w-]{1,30})>(?=[^`]{0,80}`)/g;
/** No text has more characters than this for each token, so the rest need not be read. */
const MOST_PER_TOKEN = 8;

/** Stored text on one line, unable to open or close a tag, and cut to `tokens`. */
export function inert(text: string, tokens: number): string {
  const start = text.slice(0, tokens * MOST_PER_TOKEN);
  const plain = start.replace(HIDDEN, "").replace(BREAKS, " ").trim();
  const line = plain.replace(PLACEHOLDER, "‹$1›").replace(TAG_START, "&lt;");
  const kept = firstTokens(line, tokens);
  const isWhole = start.length === text.length && kept.length === line.length;
  return (isWhole ? kept : `${kept}…`).replace(/\p{Cs}/gu, "");
}

/** What someone wrote, for a model. It is masked before it is cut or its lines are joined. */
export const prose = (text: string, tokens: number) => inert(mask(text), tokens);

export const stored = (text: string, tokens: number) => `<stored>${prose(text, tokens)}</stored>`;

/** A ref or a name: bare, unless it could be taken for more than one word. */
export function word(text: string): string {
  const line = inert(text, 200);
  return /^[^\s"]+$/.test(line) ? line : JSON.stringify(line);
}
