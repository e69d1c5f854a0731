import type { NextStep, StepName } from "../../src/next-step.js";
import type { Standing } from "../me.js";
import type { Messages } from "./messages.js";

export interface Place extends Messages<string> {
  href: string;
  needs?: Standing;
}

const place = (href: string, en: string, es: string, needs?: Standing): Place => ({
  href,
  en,
  es,
  needs,
});
const settings = (tab: string, en: string, es: string, needs: Standing = "isAdmin") =>
  place(`/settings?tab=${tab}`, `Settings › ${en}`, `Ajustes › ${es}`, needs);

const models = settings("models", "Models", "Modelos");
const checks = settings("checks", "Checks", "Diagnóstico");
const servers = settings("servers", "Servers", "Servidores", "isOwner");
const health = place("/indexes?tab=health", "Indexes › Health", "Índices › Estado", "isAdmin");
const indexes = place("/indexes", "Indexes", "Índices", "isAdmin");
const agents = place("/agents", "Agents", "Agentes", "isOwner");
const brains = place("/brains", "Brains", "Cerebros");
const graph = place("/graph", "Graph", "Grafo");
const knowledge = place("/knowledge", "Knowledge bases", "Bases de conocimiento");
const notes = place("/notes", "Notes", "Notas");
const search = place("/search", "Search", "Buscar");
const team = place("/team", "Team", "Equipo", "hasAccount");
const tidy = place("/graph?tab=tidy", "Graph › Tidy up", "Grafo › Ordenar");

/** Where each kind of thing is listed. Search finds the rest. */
const lists = new Map(
  Object.entries({
    agents,
    articles: knowledge,
    brains,
    communities: place("/graph?tab=communities", "Graph › Communities", "Grafo › Comunidades"),
    entities: graph,
    folders: indexes,
    history: place("/history", "Chat history", "Historial de chats", "isOwner"),
    kb: knowledge,
    lessons: agents,
    members: team,
    notes,
    proposals: tidy,
    runs: agents,
    tokens: team,
  }),
);

/** A sentence, which ends with a link to the `place` or with the `command` to run. */
export interface Way extends Messages<string> {
  place?: Place;
  command?: string;
}

const at = (place: Place, en: string, es: string): Way => ({ place, en, es });

const inTerminal = (command: string): Way => ({
  en: "In a terminal on the machine that runs Acervo, run",
  es: "En un terminal del equipo donde corre Acervo, ejecuta",
  command: `acervo ${command}`,
});

function changeSetting(key: string): Way {
  const change = (place: Place) => at(place, "Change it in", "Cámbialo en");
  const section = key.split(".")[0];
  if (section === "chunking") return change(health);
  return change(
    section === "chat" || section === "embeddings"
      ? models
      : settings("general", "General", "General"),
  );
}

const ways: Record<StepName, (subject: string) => Way | undefined> = {
  find: (kind) => at(lists.get(kind) ?? search, "You will find them in", "Los encontrarás en"),
  "find-or-create": (kind) =>
    at(lists.get(kind) ?? search, "Choose or add one in", "Elige o añade uno en"),
  search: () => at(search, "Look for it in", "Búscalo en"),
  "name-brain": () => ({ en: "Choose a brain.", es: "Elige un cerebro." }),
  "link-brain": () =>
    at(
      brains,
      "Link a project on a brain's page in",
      "Vincula un proyecto desde la página de un cerebro, en",
    ),
  "move-brain": () =>
    at(brains, "Move a whole brain from its page in", "Mueve un cerebro entero desde su página en"),
  move: () =>
    at(brains, "Move a record to another brain in", "Mueve un registro a otro cerebro en"),
  review: () =>
    at(
      place("/review", "Review", "Revisión"),
      "What waits for a decision is in",
      "Lo que espera una decisión está en",
    ),
  consolidate: () => at(tidy, "Get fresh suggestions in", "Pide sugerencias nuevas en"),
  import: () => at(notes, "Documents are imported in", "Los documentos se importan en"),
  "rename-file": () => ({ en: "Choose another name.", es: "Elige otro nombre." }),
  "remove-folder": () => at(indexes, "Folders are removed in", "Las carpetas se quitan en"),
  "index-health": () => at(health, "The faults are listed in", "Los fallos aparecen en"),
  sync: () => at(health, "Bring the index up to date in", "Pon el índice al día en"),
  doctor: () => at(checks, "Check the models in", "Comprueba los modelos en"),
  report: () =>
    at(
      checks,
      "Please report this as a bug if no cause shows in",
      "Informa de este fallo si no aparece su causa en",
    ),
  set: changeSetting,
  settings: changeSetting,
  "set-up-chat": () => at(models, "Set one up in", "Configura uno en"),
  connect: () =>
    at(
      settings("agents", "Connect agents", "Conectar agentes"),
      "Connect it again in",
      "Vuelve a conectarlo en",
    ),
  "add-remote": () => at(servers, "Add the server in", "Añade el servidor en"),
  "agent-settings": () =>
    at(agents, "Change the agent's settings in", "Cambia los ajustes del agente en"),
  "trust-agent": () =>
    at(
      brains,
      "Trusted agents are on the brain's page in",
      "Los agentes de confianza están en la página del cerebro, en",
    ),
  "revoke-token": () => at(team, "Revoke one in", "Revoca uno en"),
  terminal(command) {
    const [, key] = /^config set (\w+\.\w+)/.exec(command) ?? [];
    if (key) return changeSetting(key);
    return command.startsWith("remote remove")
      ? at(servers, "Do that in", "Hazlo en")
      : inTerminal(command);
  },
  command: () => undefined,
  option: () => undefined,
};

/** How a step is taken in the app. Without a way, its `advice` says all. */
export const wayFor = ({ step, subject = "" }: NextStep) => ways[step](subject);
