import type { StoredItem } from "../../../core/items/item.js";

export type Kind = "rules" | "decisions" | "preferences" | "facts";

/** `\b` knows no accents. */
const anyOf = (words: string) =>
  new RegExp(`(?<!\\p{L})(?:${words.trim().split(/,\s+/).join("|")})(?!\\p{L})`, "iu");

const PREFERS = anyOf(`prefer(?:s|red|ence)?, (?:dis)?likes, hates?, loves, wants, would rather,
  prefier[eo]n?, preferencia, gustan?, odia, quiere`);
const DECIDES = anyOf(`decided, decision, agreed, chose, chosen, settled on, ruled out, going with,
  decidi(?:do|mos|ó), decisión, acord(?:ado|amos|ó), elegi(?:do|mos), descart(?:ado|amos|ó)`);
const BINDS =
  anyOf(`always, never, must(?:n['’]t)?, should(?:n['’]t)?, do not, don['’]t, ha(?:s|ve) to,
  avoid, forbidden, not allowed, required, mandatory, rule, convention, policy, siempre, nunca, jamás,
  deben?, hay que, tienen? que, prohibid[oa]s?, obligatori[oa]s?, evitar?, regla, norma, no se`);
const COMMANDS =
  /(?:^|[.:;,] )(?:use|run|keep|write|put|ask|add|prefer|usa|usar|ejecuta|escribe|pon)\s/i;
const SPEAKS_OF_NOW = anyOf(`today, tomorrow, yesterday, tonight, now, no longer, ago, currently,
  (?:this|next|last) (?:week|month|quarter|year|sprint), hoy, mañana, ayer, ahora, ya no,
  (?:esta|próxima) semana, (?:este|próximo) (?:mes|año), (?:semana|mes) (?:pasad[ao]|que viene)`);

const startOf = ({ text }: Pick<StoredItem, "text">) => text.slice(0, 400);

/** By the kind that it was saved with, or else by its wording. It decides a heading and little else. */
export function kindOf(item: StoredItem): Kind {
  if (item.kind === "preference") return "preferences";
  if (item.kind === "decision") return "decisions";
  const text = startOf(item);
  if (DECIDES.test(text)) return "decisions";
  if (PREFERS.test(text)) return "preferences";
  return BINDS.test(text) || COMMANDS.test(text) ? "rules" : "facts";
}

/** Whether it cannot be understood without its date. */
export const needsDate = (item: StoredItem) =>
  (item.observed ?? item.occurred) !== undefined || SPEAKS_OF_NOW.test(startOf(item));
