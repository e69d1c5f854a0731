import type { Standing } from "../me.js";
import type { Messages } from "./messages.js";

export interface Place extends Messages<string> {
  /** The commands whose work is done there. */
  does: RegExp;
  needs?: Standing;
}

/** The first that fits is taken. */
const places: Place[] = [
  {
    does: /^config (un)?set limits\./,
    en: "Settings › General",
    es: "Ajustes › General",
    needs: "isAdmin",
  },
  {
    does: /^config($| (un)?set (chat|embeddings)\.)/,
    en: "Settings › Models",
    es: "Ajustes › Modelos",
    needs: "isAdmin",
  },
  {
    does: /^connect /,
    en: "Settings › Connect agents",
    es: "Ajustes › Conectar agentes",
    needs: "isAdmin",
  },
  { does: /^doctor/, en: "Settings › Checks", es: "Ajustes › Diagnóstico", needs: "isAdmin" },
  { does: /^remote /, en: "Settings › Servers", es: "Ajustes › Servidores", needs: "isOwner" },
  { does: /^(sync$|index )/, en: "Indexes › Health", es: "Índices › Estado", needs: "isAdmin" },
  { does: /^folders /, en: "Indexes", es: "Índices", needs: "isAdmin" },
  { does: /^(agents|runs|lessons) /, en: "Agents", es: "Agentes", needs: "isOwner" },
  { does: /^history /, en: "Chat history", es: "Historial de chats", needs: "isOwner" },
  { does: /^(members|tokens) /, en: "Team", es: "Equipo" },
  {
    does: /^(brains (?!link|unlink)|move|memories|facts|actions|tasks)/,
    en: "Brains",
    es: "Cerebros",
  },
  { does: /^(notes|import)/, en: "Notes", es: "Notas" },
  { does: /^(kb|articles) /, en: "Knowledge bases", es: "Bases de conocimiento" },
  { does: /^graph extract/, en: "Graph › Extract", es: "Grafo › Extraer" },
  { does: /^(consolidate|proposals)/, en: "Graph › Tidy up", es: "Grafo › Ordenar" },
  { does: /^(entities|communities) /, en: "Graph", es: "Grafo" },
  { does: /^(search|conversations)/, en: "Search", es: "Buscar" },
  { does: /^review/, en: "Review", es: "Revisión" },
  { does: /^chats /, en: "Chat", es: "Chat" },
];

/** The form that failed has a field for each of these. */
const OPTION_WITH_FIELD = /\s--(brain|token|allow-http|keep|read-only)\b/;

const placeFor = (text: string) =>
  [...text.matchAll(/`acervo ([^`]+)`/g)]
    .map(([, command = ""]) => places.find(({ does }) => does.test(command)))
    .find((place) => place !== undefined);

function withoutCommands(sentence: string): string {
  const ways = sentence.split(", or ");
  const first = ways.findIndex((way) => placeFor(way) || OPTION_WITH_FIELD.test(way));
  if (first < 0) return sentence;
  return first === 0 ? "" : `${ways.slice(0, first).join(", or ")}.`;
}

/**
 * The server's advice names commands. This cuts those that the app has its own way to do, and
 * gives the `place` of that way. A command that it has none for stays in the `text`.
 */
export function adviceFor(said: string): { text: string; place: Place | undefined } {
  const sentences = said.split(/(?<=\.) (?=[A-Z`])/).map(withoutCommands);
  return { text: sentences.filter(Boolean).join(" "), place: placeFor(said) };
}
