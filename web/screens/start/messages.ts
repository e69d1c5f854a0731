import { defineMessages, plural } from "../../i18n/index.js";

export const messages = defineMessages({
  en: {
    title: "Get started",
    intro: "Acervo is a memory for you and your AI agents. Begin with any of these.",
    done: "Done",
    agent: "Connect an agent",
    agentBody:
      "Claude Code, Codex, Cursor and others start each chat with what you know, and propose what to keep.",
    connect: "Choose an agent",
    connected: (names: string) =>
      `Connected: ${names}. Restart it, and its first use will show here.`,
    inUse: (name: string) => `${name} has used Acervo.`,
    seeAgents: "See what it did",
    documents: "Bring in documents",
    documentsBody:
      "Word, PDF, spreadsheets, slides, mail and scans become notes that you can search by meaning. They stay on this computer.",
    import: "Import files",
    imported: (count: number) =>
      plural(count, "# document can be searched.", "# documents can be searched."),
    search: "Search them",
    model: "Set up a chat model",
    modelBody: "Optional. With one you can ask questions, and get answers that show their sources.",
    modelSet: (model: string) => `${model} is set up.`,
    otherModel: "Use another provider",
    chat: "Start a chat",
  },
  es: {
    title: "Primeros pasos",
    intro:
      "Acervo es una memoria para ti y tus agentes de IA. Empieza por cualquiera de estos pasos.",
    done: "Hecho",
    agent: "Conecta un agente",
    agentBody:
      "Claude Code, Codex, Cursor y otros empiezan cada chat con lo que sabes, y proponen qué guardar.",
    connect: "Elegir un agente",
    connected: (names) => `Conectado: ${names}. Reinícialo, y su primer uso aparecerá aquí.`,
    inUse: (name) => `${name} ya ha usado Acervo.`,
    seeAgents: "Ver qué hizo",
    documents: "Trae tus documentos",
    documentsBody:
      "Word, PDF, hojas de cálculo, presentaciones, correo y escaneos pasan a ser notas que puedes buscar por significado. No salen de este equipo.",
    import: "Importar archivos",
    imported: (count) =>
      plural(count, "Ya se puede buscar en # documento.", "Ya se puede buscar en # documentos."),
    search: "Buscar en ellos",
    model: "Configura un modelo de chat",
    modelBody:
      "Opcional. Con él puedes hacer preguntas y recibir respuestas que muestran sus fuentes.",
    modelSet: (model) => `${model} está configurado.`,
    otherModel: "Usar otro proveedor",
    chat: "Empezar un chat",
  },
});
